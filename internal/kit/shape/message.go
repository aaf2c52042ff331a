package shape

import (
	"reflect"
	"slices"
	"strings"
)

// protobufInternals starts the import paths of the protobuf runtime's own packages.
const protobufInternals = "google.golang.org/protobuf/internal/"

// IsMessage reports whether t is a struct that protoc-gen-go has generated for a message.
// A struct that only embeds one has the same methods, and is not a message.
func IsMessage(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() == 0 {
		return false
	}
	state := t.Field(0).Type
	return state.Name() == "MessageState" && strings.HasPrefix(state.PkgPath(), protobufInternals)
}

// IsMessageState reports whether a field of a struct is one in which the protobuf runtime keeps
// what it has worked out about a message. Any call may change it, and it is no part of the content.
func IsMessageState(parent reflect.Type, field reflect.StructField) bool {
	switch field.Name {
	case "state", "sizeCache", "XXX_lazyUnmarshalInfo":
		return IsMessage(parent)
	}
	return false
}

// IsMessageExtensions reports whether t is the map in which a message holds its extensions.
// Their values are reachable only through the protobuf runtime.
func IsMessageExtensions(t reflect.Type) bool {
	return t.Kind() == reflect.Map && t.Elem().Name() == "ExtensionField" && strings.HasPrefix(t.Elem().PkgPath(), protobufInternals)
}

// IsMarshaledMessageAt reports whether the marshaler of a message writes the value at a JSON Pointer.
func (s Shape) IsMarshaledMessageAt(path string) bool {
	types, _ := s.typesAlong(path)
	return slices.ContainsFunc(types, func(t Type) bool { return t.MarshaledMessage })
}
