// Package shape describes a Go type as encoding/json sees it, in a form that a
// worker can send to the host. The host cannot import the user's types, so a shape
// is all that it knows of them when it makes probes and explains findings.
package shape

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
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
	// HasMarshalers is as in the function [HasMarshalers].
	HasMarshalers bool `json:"has_marshalers,omitempty"`
	// MarshalsItself is like HasMarshalers, but a method IsZero does not count.
	MarshalsItself bool `json:"marshals_itself,omitempty"`
	// Protojson is set for a target that is a generated message, with documents in protojson.
	Protojson bool `json:"protojson,omitempty"`
	// MarshaledMessage is set for a generated message in any other target, if it has marshalers.
	MarshaledMessage bool `json:"marshaled_message,omitempty"`
	// Separate is set for a struct that is a target of its own. See [Separate].
	Separate bool `json:"separate,omitempty"`
	// Name is the Go type's name, and Package its import path. They are set only if the type has methods.
	Name    string `json:"name,omitempty"`
	Package string `json:"package,omitempty"`
	// Scalar says what a leaf is, and Bits how large a number.
	Scalar Scalar `json:"scalar,omitempty"`
	Bits   int    `json:"bits,omitempty"`
	// Len is set for an array.
	Len *int `json:"len,omitempty"`
	// Key is the index of a map's key type.
	Key int `json:"key,omitempty"`
	// NearKeys are not keys of the struct, though they might be taken for some.
	NearKeys []string `json:"near_keys,omitempty"`
	// HiddenKeys counts the first NearKeys, which belong to fields that JSON leaves out.
	HiddenKeys int `json:"hidden_keys,omitempty"`
	// Elem is the index of the element type of a map or a list.
	Elem   int     `json:"elem,omitempty"`
	Fields []Field `json:"fields,omitempty"`
}

// A Field is a struct field that has a JSON key.
type Field struct {
	Key string `json:"key"`
	// OtherKey is read too. It is a message's field under its name in the schema.
	OtherKey string `json:"other_key,omitempty"`
	// Tagged and Options are as in [Label].
	Tagged  bool   `json:"tagged,omitempty"`
	Options string `json:"options,omitempty"`
	Pointer bool   `json:"pointer,omitempty"`
	// Type is an index into the shape.
	Type int `json:"type"`
}

// Of returns the shape of t.
func Of(t reflect.Type) Shape { return Separate(nil).Of(t) }

type builder struct {
	shape Shape
	index map[reflect.Type]int
	// unexplored are the separate types that were added without their fields.
	separate   Separate
	unexplored []reflect.Type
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
	if i > 0 && b.separate[t] {
		b.shape = append(b.shape, Type{Kind: Struct, Separate: true, HasMarshalers: HasMarshalers(t)})
		b.unexplored = append(b.unexplored, t)
		return i
	}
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
	typ.HasMarshalers = HasMarshalers(t)
	typ.MarshalsItself = typ.HasMarshalers && MarshalsItself(t)
	typ.MarshaledMessage = typ.MarshalsItself && IsMessage(t)
	if methods.NumMethod() > 0 {
		typ.Name = t.String()
		typ.Package = t.PkgPath()
	}
	switch kind := t.Kind(); {
	case IsRawMessage(t):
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
		typ.NearKeys, typ.HiddenKeys = nearKeys(t, fields)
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

// HasMarshalers reports whether a library may call methods of the user's to encode or decode a type.
func HasMarshalers(t reflect.Type) bool {
	if t == reflect.TypeFor[time.Time]() || t == reflect.TypeFor[json.RawMessage]() {
		return false
	}
	return MarshalsItself(t) || reflect.PointerTo(t).Implements(reflect.TypeFor[interface{ IsZero() bool }]())
}

// MarshalsItself reports whether a type has a method that reads or writes its JSON or its text.
func MarshalsItself(t reflect.Type) bool {
	methods := reflect.PointerTo(t)
	// With names that are not constants, the linker would have to keep every method in the worker.
	_, marshalsTo := methods.MethodByName("MarshalJSONTo")
	_, unmarshalsFrom := methods.MethodByName("UnmarshalJSONFrom")
	interfaces := []reflect.Type{
		reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](),
		reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[encoding.TextUnmarshaler](),
		reflect.TypeFor[encoding.TextAppender](),
	}
	return marshalsTo || unmarshalsFrom || slices.ContainsFunc(interfaces, methods.Implements)
}

func scalarOf(t reflect.Type) (scalar Scalar, bits int) {
	switch zero := reflect.Zero(t); {
	case IsNumber(t):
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
