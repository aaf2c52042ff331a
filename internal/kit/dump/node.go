// Package dump records Go values in a canonical form, so that values from
// different processes, library versions and toolchains can be compared.
//
// Two values that a program could not tell apart have the same dump. It covers
// unexported fields, nil against empty, the sign of zero, and pointers that are
// shared. It leaves out capacities, addresses, and the names of types, except
// for what an interface holds, where a type switch would see the difference.
// Of a protobuf message it has the content, and not the state of the runtime.
package dump

import (
	"encoding/binary"
	"iter"
	"strconv"
	"strings"
)

// A Kind says what a node is.
type Kind byte

// The kinds of node. The payload of a leaf is its text.
const (
	Nil    Kind = 'n'
	Scalar Kind = 's' // a number, a bool, or a value shown by its meaning
	String Kind = 't'
	Bytes  Kind = 'b'
	// Shared is a pointer or map that occurred earlier in the value.
	Shared Kind = 'r'
	// Opaque is a function, channel or unsafe pointer, whose content cannot be seen.
	Opaque Kind = 'x'

	List    Kind = 'l' // its elements
	Struct  Kind = 'o' // a name and a value for each field
	Map     Kind = 'm' // a key and a value for each entry, sorted by key
	Pointer Kind = 'p' // what it points at
	Dynamic Kind = 'i' // the name of an interface's type, and its value

	// Embedded is the name of a field whose own fields are promoted in JSON.
	Embedded Kind = 'e'

	// repeated is a count and an element of a list. [Node.Children] yields the element that many times.
	repeated Kind = '*'
)

// A Node is the dump of one value: its kind, the length of its payload in 32
// bits, little-endian, and the payload. Equal values have equal bytes.
type Node []byte

const headerSize = 5

// Kind returns the node's kind.
func (n Node) Kind() Kind { return Kind(n[0]) }

// payloadSize returns the length that the node's header gives.
func (n Node) payloadSize() int { return int(binary.LittleEndian.Uint32(n[1:])) }

// Text returns a leaf's text.
func (n Node) Text() string { return string(n[headerSize:]) }

// IsBare reports whether the node has no text and no children.
func (n Node) IsBare() bool { return len(n) == headerSize }

// Children yields the nodes in the payload of a node that is not a leaf.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for rest := n[headerSize:]; len(rest) > 0; {
			var child Node
			child, rest = cut(rest)
			times := 1
			if child.Kind() == repeated {
				var count Node
				count, child = cut(child[headerSize:])
				times, _ = strconv.Atoi(count.Text()) // the dumper wrote a number
			}
			for range times {
				if !yield(child) {
					return
				}
			}
		}
	}
}

// Pairs yields the children of a Struct, Map or Dynamic two at a time.
func (n Node) Pairs() iter.Seq2[Node, Node] {
	return func(yield func(Node, Node) bool) {
		for rest := n[headerSize:]; len(rest) > 0; {
			var key, value Node
			key, rest = cut(rest)
			value, rest = cut(rest)
			if !yield(key, value) {
				return
			}
		}
	}
}

// Elem returns what a Pointer points at or a Dynamic holds.
func (n Node) Elem() Node {
	first, rest := cut(n[headerSize:])
	if n.Kind() == Dynamic {
		return rest
	}
	return first
}

// TypeName returns the name of the type that a Dynamic holds.
func (n Node) TypeName() string {
	name, _ := cut(n[headerSize:])
	return name.Text()
}

// cut splits a sequence of nodes after the first.
func cut(b Node) (first, rest Node) {
	end := headerSize + b.payloadSize()
	return b[:end], b[end:]
}

// Show returns the value as a person would write it. It stops soon after limit
// bytes. Strings are quoted only inside other values, and never escaped.
func (n Node) Show(limit int) string {
	for n.Kind() == Pointer || n.Kind() == Dynamic {
		n = n.Elem()
		if n.Kind() == Nil {
			return "a pointer or interface that holds nil"
		}
	}
	if n.Kind() == String || n.Kind() == Bytes {
		return n.Text()
	}
	var b strings.Builder
	n.show(&b, limit)
	return b.String()
}

func (n Node) show(b *strings.Builder, limit int) {
	separator := ""
	switch n.Kind() {
	case Nil:
		b.WriteString("nil")
	case Shared:
		b.WriteString("(memory shared with another value)")
	case String, Bytes:
		b.WriteString(`"` + n.Text() + `"`)
	case Pointer, Dynamic:
		n.Elem().show(b, limit)
	case List:
		b.WriteByte('[')
		for child := range n.Children() {
			b.WriteString(separator)
			if b.Len() > limit {
				break
			}
			child.show(b, limit)
			separator = ", "
		}
		b.WriteByte(']')
	case Struct, Map:
		b.WriteByte('{')
		for key, value := range n.Pairs() {
			b.WriteString(separator)
			if b.Len() > limit {
				break
			}
			b.WriteString(key.Show(limit) + ": ")
			value.show(b, limit)
			separator = ", "
		}
		b.WriteByte('}')
	default:
		b.WriteString(n.Text())
	}
}
