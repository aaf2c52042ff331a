// Package shape describes a Go type as encoding/json sees it, in a form that a
// worker can send to the host.
package shape

import (
	"encoding"
	"encoding/json"
	"reflect"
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

// A Type is one node of a shape.
type Type struct {
	Kind Kind `json:"kind"`
	// Custom is set when the type has an UnmarshalJSON method, so that its kind
	// and fields are only a hint of what it reads.
	Custom bool `json:"custom,omitempty"`
	// Generated is set when that method is likely to be easyjson's.
	Generated bool    `json:"generated,omitempty"`
	Elem      int     `json:"elem,omitempty"`
	Fields    []Field `json:"fields,omitempty"`
}

// A Field is a struct field that has a JSON key.
type Field struct {
	Key    string `json:"key"`
	Tagged bool   `json:"tagged,omitempty"`
	Type   int    `json:"type"`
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
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[json.RawMessage]():
		typ.Custom = false
	case !typ.Custom && methods.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
	case kind == reflect.Struct:
		typ.Kind = Struct
		for _, f := range fieldsOf(t) {
			typ.Fields = append(typ.Fields, Field{Key: f.Key, Tagged: f.Tagged, Type: b.add(f.typ)})
		}
	case kind == reflect.Map:
		typ.Kind, typ.Elem = Map, b.add(t.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		typ.Kind, typ.Elem = List, b.add(t.Elem())
	}
	return typ
}
