// Package schema derives a protobuf schema from a Go type.
//
// A struct becomes a [Message], and each of its fields a [Field] that holds one [Value], a list
// of them or a map. Where protobuf cannot nest two things directly, as with a list of lists, the
// inner one gets a wrapper: a message with a single field. So
//
//	type Track struct {
//		Name   *string     `json:"name"`
//		Points [][]float64 `json:"points"`
//	}
//
// becomes
//
//	message Track {
//	  optional string name = 1;
//	  repeated DoubleList points = 2;
//	}
//
//	message DoubleList {
//	  repeated double values = 1;
//	}
//
// Every part remembers its Go type, from which package generate writes the conversions.
package schema

import (
	"reflect"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// A Schema is one file of proto3 messages.
type Schema struct {
	// Package is the name of the file's protobuf package.
	Package string
	// Root is the target. Its form is [Nested] or [Generated].
	Root Value
	// Messages starts with the root's. It is empty if the root is a generated message.
	Messages []*Message
}

// A Message stands for a struct, or wraps a value of another type.
type Message struct {
	Name   string
	GoType reflect.Type
	// Fields are numbered from 1, in this order.
	Fields []*Field
}

// A Field is a field of a message.
type Field struct {
	Name string
	// GoPath leads from the message's struct to the Go field, through any embedded structs. It is empty in a wrapper.
	GoPath []reflect.StructField
	GoType reflect.Type
	Label  Label
	// Key is set for a [Map] and a [Set]. Value is the field's value, or each of them.
	Key, Value Value
}

// A Label says how many values a field has.
type Label int

// The labels.
const (
	Singular Label = iota
	// Repeated is a slice or an array.
	Repeated
	Map
	// Set is a Go map whose values are empty structs. In the message, each key has the value true.
	Set
)

// IsOptional reports whether the field needs the keyword optional, to tell nil from zero.
func (f *Field) IsOptional() bool {
	return f.Label == Singular && f.Value.ByPointer && f.Value.Kind != protoreflect.MessageKind
}

// A Value is what protobuf can hold in a singular field, in a list or in a map.
type Value struct {
	Form Form
	Kind protoreflect.Kind
	// ByPointer is set if the Go value is a pointer to GoType.
	ByPointer bool
	GoType    reflect.Type
	// Encoding is set for the form [Marshaled]. It is Binary, Text or JSON, as in the names of the methods.
	Encoding string
	// Message is set for the form [Nested].
	Message *Message
	// Imported is set for any other message.
	Imported protoreflect.MessageDescriptor
}

// A Form says how a Go value is carried.
type Form int

// The forms.
const (
	// Scalar is a bool, a number, a string or a byte slice.
	Scalar Form = iota
	// ByteArray is an array of bytes, carried as bytes.
	ByteArray
	// Marshaled is a struct whose fields cannot be reached, or whose JSON is its text.
	// It is carried as what a method of its own returns.
	Marshaled
	// Timestamp, Duration and Any are carried as the well-known types Timestamp, Duration and Value.
	Timestamp
	Duration
	Any
	// Nested is carried as one of the schema's own messages.
	Nested
	// Generated is a message that protoc-gen-go has generated, and is carried as it is.
	Generated
)

// Values returns the root and the value of every field.
func (s *Schema) Values() []Value {
	values := []Value{s.Root}
	for _, m := range s.Messages {
		for _, f := range m.Fields {
			values = append(values, f.Value)
		}
	}
	return values
}
