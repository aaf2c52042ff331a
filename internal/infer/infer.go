// Package infer makes a Go type for documents that have none.
//
// It prefers a type that keeps all data to one that looks good, since skipping
// a key is far quicker than decoding it. Within that, it writes what a person would.
package infer

import (
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// The names in the source of a [Type].
const (
	Package = "inferred"
	Root    = "Document"
)

// The bounds keep the type small enough to compile and to probe. Past them
// objects become maps, and what lies deeper is not typed.
const (
	mostKeys   = 500
	mostFields = 5000
	mostDepth  = 40
)

// A Type is what was inferred.
type Type struct {
	// Source is a Go file that declares it.
	Source string
	// Untyped is set if the documents have so little in common that it is just any.
	Untyped bool
}

// Of returns a type for all the documents.
func Of(documents []sample.Document) Type {
	var l learner
	root, batches := new(node), hasBatches(documents)
	for _, d := range documents {
		if v := d.Value(); batches && v.Kind() == rawjson.Array {
			for item := range v.Items() {
				l.add(root, item, 0)
			}
		} else {
			l.add(root, v, 0)
		}
	}
	return write(root)
}

// hasBatches reports whether the documents are objects, some of which were saved
// together in arrays. The type is then that of one, and the arrays are read as their elements.
func hasBatches(documents []sample.Document) (objects bool) {
	for _, d := range documents {
		switch v := d.Value(); v.Kind() {
		case rawjson.Object:
			objects = true
		case rawjson.Array:
			for item := range v.Items() {
				if item.Kind() != rawjson.Object {
					return false
				}
			}
		default:
			return false
		}
	}
	return objects
}

// A node sums up the values that were seen at one place.
type node struct {
	// seen counts the values, and objects those of them that are objects.
	seen, objects int
	kinds         kindSet
	null          bool
	// empty is set if there was a value that omitempty leaves out.
	empty   bool
	numbers numbers
	// deep is set if it lies too deep to have its parts looked at apart.
	deep bool

	elements *node
	// An object has fields until it turns out to be a map, which has values.
	keys   []string
	fields map[string]*node
	values *node
}

// A kindSet holds the kinds of value other than null.
type kindSet uint8

const (
	bools kindSet = 1 << iota
	nums
	texts
	arrays
	objects
)

type learner struct{ fields int }

func (l *learner) add(n *node, v rawjson.Value, depth int) {
	n.seen++
	kind := v.Kind()
	if kind == rawjson.Null {
		n.null = true
		return
	}
	n.empty = n.empty || v.IsEmpty()
	switch {
	case kind == rawjson.Bool:
		n.kinds |= bools
	case kind == rawjson.String:
		n.kinds |= texts
	case kind == rawjson.Number:
		n.kinds |= nums
		n.numbers |= classify(v)
	case depth >= mostDepth:
		n.deep = true
		for item := range v.Items() {
			l.add(n, item, depth)
			n.seen--
		}
	case kind == rawjson.Array:
		if n.kinds |= arrays; n.elements == nil {
			n.elements = new(node)
		}
		for item := range v.Items() {
			l.add(n.elements, item, depth+1)
		}
	default:
		n.kinds, n.objects = n.kinds|objects, n.objects+1
		for key, value := range v.Members() {
			l.add(l.member(n, key.Text()), value, depth+1)
		}
	}
}

// member returns the node for a key's values.
func (l *learner) member(n *node, key string) *node {
	if n.values == nil && n.fields[key] == nil {
		if l.fields++; len(n.keys) == mostKeys || l.fields > mostFields || !fitsTag(key) {
			l.fields -= len(n.keys) + 1
			n.becomeMap()
		} else {
			n.addField(key, new(node))
		}
	}
	if n.values != nil {
		return n.values
	}
	return n.fields[key]
}

func (n *node) addField(key string, field *node) {
	if n.fields == nil {
		n.fields = map[string]*node{}
	}
	n.keys, n.fields[key] = append(n.keys, key), field
}

func (n *node) becomeMap() {
	if n.values == nil {
		n.values = new(node)
	}
	for _, key := range n.keys {
		n.values.merge(n.fields[key])
	}
	n.keys, n.fields = nil, nil
}

// merge adds what was seen at another place, which is then of no further use.
func (n *node) merge(other *node) {
	n.seen, n.objects = n.seen+other.seen, n.objects+other.objects
	n.kinds, n.numbers = n.kinds|other.kinds, n.numbers|other.numbers
	n.null, n.empty, n.deep = n.null || other.null, n.empty || other.empty, n.deep || other.deep
	if n.elements == nil {
		n.elements = other.elements
	} else if other.elements != nil {
		n.elements.merge(other.elements)
	}
	for _, key := range other.keys {
		if field := n.fields[key]; field != nil {
			field.merge(other.fields[key])
		} else {
			n.addField(key, other.fields[key])
		}
	}
	if n.values != nil || other.values != nil || len(n.keys) > mostKeys {
		n.becomeMap()
	}
	if other.values != nil {
		n.values.merge(other.values)
	}
}

// survivesAny reports whether the type any, whose numbers are floats, keeps all that was seen.
func (n *node) survivesAny() bool {
	if n == nil {
		return true
	}
	for _, field := range n.fields {
		if !field.survivesAny() {
			return false
		}
	}
	return n.numbers&notFloat64 == 0 && n.elements.survivesAny() && n.values.survivesAny()
}
