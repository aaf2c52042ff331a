// Package shape describes a Go type as encoding/json sees it, in a form that a
// worker can send to the host. The host cannot import the user's types, so a shape
// is all that it knows of them when it makes probes and explains findings.
package shape

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strings"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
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

// A Scalar is a kind of leaf. It is empty for a type that JSON has no form for, such as a channel.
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
	// Name is the Go type's name. It is set only if the type has methods.
	Name string `json:"name,omitempty"`
	// Scalar says what a leaf is, and Bits how large a number.
	Scalar Scalar `json:"scalar,omitempty"`
	Bits   int    `json:"bits,omitempty"`
	// Len is set for an array.
	Len *int `json:"len,omitempty"`
	// Key is the index of a map's key type.
	Key int `json:"key,omitempty"`
	// NearKeys are not keys of the struct, though they might be taken for some.
	NearKeys []string `json:"near_keys,omitempty"`
	// Elem is the index of the element type of a map or a list.
	Elem   int     `json:"elem,omitempty"`
	Fields []Field `json:"fields,omitempty"`
}

// A Field is a struct field that has a JSON key.
type Field struct {
	Key string `json:"key"`
	// Tagged and Options are as in [Label].
	Tagged  bool   `json:"tagged,omitempty"`
	Options string `json:"options,omitempty"`
	Pointer bool   `json:"pointer,omitempty"`
	// Type is an index into the shape.
	Type int `json:"type"`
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

// add returns the index of a type, and describes it if it is new.
func (b *builder) add(t reflect.Type) int {
	// Without the bound, "type P *P" would never end.
	for n := 0; t.Kind() == reflect.Pointer && n < 100; n++ {
		t = t.Elem()
	}
	if i, ok := b.index[t]; ok {
		return i
	}
	i := len(b.shape)
	b.index[t] = i
	b.shape = append(b.shape, Type{})
	described := b.describe(t) // which may grow b.shape
	b.shape[i] = described
	return i
}

func (b *builder) describe(t reflect.Type) Type {
	methods := reflect.PointerTo(t)
	typ := Type{Kind: Leaf, Custom: methods.Implements(reflect.TypeFor[json.Unmarshaler]())}
	_, hasEasyJSON := methods.MethodByName("UnmarshalEasyJSON")
	typ.Generated = typ.Custom && hasEasyJSON
	if methods.NumMethod() > 0 {
		typ.Name = t.String()
	}
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[json.RawMessage]():
		typ.Scalar = Raw
		typ.Custom = false
	case t == reflect.TypeFor[time.Time]():
		typ.Scalar = Time
		typ.Custom = false
	case !typ.Custom && methods.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		typ.Scalar = Text
	case kind == reflect.Struct:
		fields := fieldsOf(t)
		typ.Kind = Struct
		typ.NearKeys = nearKeys(t, fields)
		for _, f := range fields {
			typ.Fields = append(typ.Fields, Field{
				Key:     f.Key,
				Tagged:  f.Tagged,
				Options: f.Options,
				Pointer: f.typ.Kind() == reflect.Pointer,
				Type:    b.add(f.typ),
			})
		}
	case kind == reflect.Map:
		typ.Kind = Map
		typ.Key = b.add(t.Key())
		typ.Elem = b.add(t.Elem())
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && t.Elem().Name() == "uint8":
		typ.Scalar = Bytes
	case kind == reflect.Slice:
		typ.Kind = List
		typ.Elem = b.add(t.Elem())
	case kind == reflect.Array:
		typ.Kind = List
		typ.Elem = b.add(t.Elem())
		typ.Len = new(t.Len())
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

// Follow returns the struct field that a JSON Pointer ends in, or nil if it ends
// elsewhere. It also returns the pointer with * for each index and map key.
func (s Shape) Follow(path string) (field *Field, pattern string) {
	t := s[0]
	steps := strings.Split(path, "/")
	for n := 1; n < len(steps); n++ {
		field = t.field(pointer.Unescape(steps[n]))
		switch {
		case field != nil:
			t = s[field.Type]
		case t.Kind == List || t.Kind == Map:
			t = s[t.Elem]
			steps[n] = "*"
		default: // the rest of the pointer is not in the type
			return nil, strings.Join(steps, "/")
		}
	}
	return field, strings.Join(steps, "/")
}

// field returns the field with a key, or nil.
func (t Type) field(key string) *Field {
	for i := range t.Fields {
		if t.Fields[i].Key == key {
			return &t.Fields[i]
		}
	}
	return nil
}
