package rawjson

import (
	"iter"
	"strings"
)

// A Value is the text of one valid JSON value, without white space around it.
// Its methods do not check the syntax again, and may panic on other text.
type Value struct {
	Raw []byte
	// Offset is where Raw starts in the text that was parsed.
	Offset int
}

// A Kind is one of JSON's six kinds of value.
type Kind string

// The kinds of value. Each is spelled as messages name it.
const (
	Null   Kind = "null"
	Bool   Kind = "bool"
	Number Kind = "number"
	String Kind = "string"
	Array  Kind = "array"
	Object Kind = "object"
)

// Kind returns the value's kind.
func (v Value) Kind() Kind {
	switch v.Raw[0] {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Object
	}
	return Number
}

// End returns the offset just past the value.
func (v Value) End() int { return v.Offset + len(v.Raw) }

// Items yields an array's elements, or an object's keys and values alternately.
// For other kinds it yields nothing.
func (v Value) Items() iter.Seq[Value] { return v.items(nil) }

// items is like Items, and is quicker if it has an index.
func (v Value) items(index *Index) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if kind := v.Kind(); kind != Array && kind != Object {
			return
		}
		closingBracket := len(v.Raw) - 1
		start := SkipSpace(v.Raw, 1)
		for start < closingBracket {
			end := index.endOfItem(v, start)
			if !yield(Value{Raw: v.Raw[start:end:end], Offset: v.Offset + start}) {
				return
			}
			separator := SkipSpace(v.Raw, end)
			start = SkipSpace(v.Raw, separator+1)
		}
	}
}

// Members yields an object's keys, each with its value, in the order written
// and including repeated keys. For other kinds it yields nothing.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		if v.Kind() != Object {
			return
		}
		var key Value
		for item := range v.Items() {
			if key.Raw == nil {
				key = item
				continue
			}
			if !yield(key, item) {
				return
			}
			key = Value{}
		}
	}
}

// endOfItem returns the end of the value that starts at an offset inside a valid object or array.
func endOfItem(data []byte, start int) int {
	if c := data[start]; c != '"' && c != '{' && c != '[' {
		return endOfLiteral(data, start)
	}
	depth := 0
	for i := start; ; i++ {
		switch data[i] {
		case '"':
			i = closingQuote(data, i)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
}

// endOfLiteral is endOfItem for a number, true, false or null.
func endOfLiteral(data []byte, start int) int {
	end := start + 1
	for data[end] != ',' && data[end] != ']' && data[end] != '}' && !isSpace(data[end]) {
		end++
	}
	return end
}

// closingQuote returns the offset of the quote that ends a valid string.
func closingQuote(data []byte, openingQuote int) int {
	i := openingQuote + 1
	for data[i] != '"' {
		if data[i] == '\\' {
			i++
		}
		i++
	}
	return i
}

// IsEmpty reports whether v is null, false, zero, or an empty string, array or object.
func (v Value) IsEmpty() bool {
	switch v.Kind() {
	case Number:
		return strings.TrimPrefix(v.Exact(), "-") == "0"
	case String:
		return len(v.Raw) == 2
	case Array, Object:
		return SkipSpace(v.Raw, 1) == len(v.Raw)-1
	default:
		return v.Raw[0] != 't'
	}
}
