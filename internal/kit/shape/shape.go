// Package shape describes a Go type as encoding/json sees it, in a form that a
// worker can send to the host.
package shape

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"
)

// A Shape is a graph of types that refer to each other by index. The first is
// the root. Pointers are left out: JSON does not see them.
type Shape []Type

// A Kind is what a type reads from JSON.
type Kind string

// The kinds of type.
const (
	Struct Kind = "struct"
	Map    Kind = "map"
	List   Kind = "list"
	// Leaf takes a value whole: a scalar, an interface, text, or raw JSON.
	Leaf Kind = "leaf"
)

// A Scalar is a kind of leaf. One that JSON has no form for has none.
type Scalar string

// The kinds of leaf.
const (
	Bool   Scalar = "bool"
	Int    Scalar = "int"
	Uint   Scalar = "uint"
	Float  Scalar = "float"
	String Scalar = "string"
	Bytes  Scalar = "bytes"
	Time   Scalar = "time"
	Number Scalar = "number"
	// Text is read by an UnmarshalText method.
	Text Scalar = "text"
	// Any is the empty interface, and Raw a json.RawMessage.
	Any Scalar = "any"
	Raw Scalar = "raw"
)

// A Type is one node of a shape.
type Type struct {
	Kind Kind `json:"kind"`
	// Custom is set when the type has an UnmarshalJSON method, so that its kind
	// and fields are only a hint of what it reads.
	Custom bool `json:"custom,omitempty"`
	// Generated is set when that method is likely to be easyjson's.
	Generated bool `json:"generated,omitempty"`
	// Name is the Go type's, if it has methods.
	Name string `json:"name,omitempty"`
	// Scalar says what a leaf is, and Bits how large a number.
	Scalar Scalar `json:"scalar,omitempty"`
	Bits   int    `json:"bits,omitempty"`
	// Len is set for an array.
	Len *int `json:"len,omitempty"`
	Key int  `json:"key,omitempty"`
	// NearKeys are not keys of the struct, though they might be taken for some.
	NearKeys []string `json:"near_keys,omitempty"`
	Elem     int      `json:"elem,omitempty"`
	Fields   []Field  `json:"fields,omitempty"`
}

// A Field is a struct field that has a JSON key.
type Field struct {
	Key     string `json:"key"`
	Tagged  bool   `json:"tagged,omitempty"`
	Options string `json:"options,omitempty"`
	Pointer bool   `json:"pointer,omitempty"`
	Type    int    `json:"type"`
}

// Of returns the shape of t.
func Of(t reflect.Type) Shape {
	b := builder{index: map[reflect.Type]int{}}
	b.add(t)
	return b.shape
}

type builder struct {
	shape Shape
	index map[reflect.Type]int
}

func (b *builder) add(t reflect.Type) int {
	// The bound ends "type P *P".
	for n := 0; t.Kind() == reflect.Pointer && n < 100; n++ {
		t = t.Elem()
	}
	if i, ok := b.index[t]; ok {
		return i
	}
	i := len(b.shape)
	b.index[t] = i
	b.shape = append(b.shape, Type{})
	described := b.describe(t)
	b.shape[i] = described
	return i
}

func (b *builder) describe(t reflect.Type) Type {
	methods := reflect.PointerTo(t)
	typ := Type{Kind: Leaf, Custom: methods.Implements(reflect.TypeFor[json.Unmarshaler]())}
	_, easy := methods.MethodByName("UnmarshalEasyJSON")
	typ.Generated = typ.Custom && easy
	if methods.NumMethod() > 0 {
		typ.Name = t.String()
	}
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[json.RawMessage]():
		typ.Scalar, typ.Custom = Raw, false
	case t == reflect.TypeFor[time.Time]():
		typ.Scalar, typ.Custom = Time, false
	case !typ.Custom && methods.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		typ.Scalar = Text
	case kind == reflect.Struct:
		fields := fieldsOf(t)
		typ.Kind, typ.NearKeys = Struct, nearKeys(t, fields)
		for _, f := range fields {
			typ.Fields = append(typ.Fields, Field{
				Key: f.Key, Tagged: f.Tagged, Options: f.Options, Pointer: f.typ.Kind() == reflect.Pointer, Type: b.add(f.typ),
			})
		}
	case kind == reflect.Map:
		typ.Kind, typ.Key, typ.Elem = Map, b.add(t.Key()), b.add(t.Elem())
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && t.Elem().Name() == "uint8":
		typ.Scalar = Bytes
	case kind == reflect.Slice:
		typ.Kind, typ.Elem = List, b.add(t.Elem())
	case kind == reflect.Array:
		typ.Kind, typ.Elem, typ.Len = List, b.add(t.Elem()), new(t.Len())
	default:
		typ.Scalar, typ.Bits = scalarOf(t)
	}
	return typ
}

func scalarOf(t reflect.Type) (scalar Scalar, bits int) {
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[json.Number]():
		return Number, 0
	case t.Kind() == reflect.Bool:
		return Bool, 0
	case t.Kind() == reflect.String:
		return String, 0
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		return Any, 0
	case zero.CanInt():
		return Int, t.Bits()
	case zero.CanUint():
		return Uint, t.Bits()
	case zero.CanFloat():
		return Float, t.Bits()
	}
	return "", 0
}

// Follow returns the field that a JSON Pointer ends in, or nil, and the pointer
// with * for each index and map key.
func (s Shape) Follow(path string) (field *Field, pattern string) {
	t, steps := s[0], strings.Split(path, "/")
	for n := 1; n < len(steps); n++ {
		key := strings.ReplaceAll(strings.ReplaceAll(steps[n], "~1", "/"), "~0", "~")
		if i := slices.IndexFunc(t.Fields, func(f Field) bool { return f.Key == key }); i >= 0 {
			field, t = &t.Fields[i], s[t.Fields[i].Type]
		} else if field = nil; t.Kind == List || t.Kind == Map {
			t, steps[n] = s[t.Elem], "*"
		} else {
			break
		}
	}
	return field, strings.Join(steps, "/")
}
