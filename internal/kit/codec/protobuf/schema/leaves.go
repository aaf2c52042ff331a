package schema

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// leafOf returns the value for a type that needs no message in the schema.
//
// It goes by what a type holds, and not by its marshalers for JSON: a hash that
// JSON has in hex is carried as bytes, and an enum that JSON has by name as a number.
func leafOf(t reflect.Type) (_ Value, ok bool) {
	imported := func(form Form, m proto.Message) (Value, bool) {
		return Value{Form: form, Kind: protoreflect.MessageKind, GoType: t, Imported: m.ProtoReflect().Descriptor()}, true
	}
	isStruct := t.Kind() == reflect.Struct
	switch {
	case shape.IsMessage(t):
		m, isMessage := reflect.TypeAssert[proto.Message](reflect.New(t))
		if !isMessage {
			return Value{}, false // it is declared as "type T Message", and so has only the fields
		}
		return imported(Generated, m)
	case isStruct && t.ConvertibleTo(reflect.TypeFor[time.Time]()):
		return imported(Timestamp, new(timestamppb.Timestamp))
	case t == reflect.TypeFor[time.Duration]():
		return imported(Duration, new(durationpb.Duration))
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		return imported(Any, new(structpb.Value))
	case t.Kind() == reflect.Array && t.Elem() == reflect.TypeFor[byte]():
		return Value{Form: ByteArray, Kind: protoreflect.BytesKind, GoType: t}, true
	case isStruct && !hasExportedFields(t) && hasBinaryForm(t):
		return marshaled(t, "Binary", protoreflect.BytesKind), true
	// If its JSON is the text, that has all its data, also any that is in the unexported fields of its parts.
	case isStruct && hasTextForm(t) && (!hasExportedFields(t) || !hasJSONForm(t)):
		return marshaled(t, "Text", protoreflect.StringKind), true
	}
	kind, ok := scalarKind(t)
	return Value{Form: Scalar, Kind: kind, GoType: t}, ok
}

func marshaled(t reflect.Type, encoding string, kind protoreflect.Kind) Value {
	return Value{Form: Marshaled, Encoding: encoding, Kind: kind, GoType: t}
}

func scalarKind(t reflect.Type) (_ protoreflect.Kind, ok bool) {
	switch t.Kind() {
	case reflect.Bool:
		return protoreflect.BoolKind, true
	case reflect.Int8, reflect.Int16, reflect.Int32:
		return protoreflect.Int32Kind, true
	case reflect.Int, reflect.Int64:
		return protoreflect.Int64Kind, true
	case reflect.Uint8, reflect.Uint16, reflect.Uint32:
		return protoreflect.Uint32Kind, true
	case reflect.Uint, reflect.Uint64, reflect.Uintptr:
		return protoreflect.Uint64Kind, true
	case reflect.Float32:
		return protoreflect.FloatKind, true
	case reflect.Float64:
		return protoreflect.DoubleKind, true
	case reflect.String:
		return protoreflect.StringKind, true
	case reflect.Slice:
		return protoreflect.BytesKind, t.Elem() == reflect.TypeFor[byte]()
	default:
		return 0, false
	}
}

// mapKeyOf returns the value for the key of a map, which protobuf limits to strings, integers and bools.
func mapKeyOf(t reflect.Type) (_ Value, ok bool) {
	kind, isScalar := scalarKind(t)
	if isScalar && kind != protoreflect.FloatKind && kind != protoreflect.DoubleKind {
		return Value{Form: Scalar, Kind: kind, GoType: t}, true
	}
	return marshaled(t, "Text", protoreflect.StringKind), hasTextForm(t)
}

// hasExportedFields reports whether a struct has such a field, of its own or in an embedded struct.
func hasExportedFields(t reflect.Type) bool {
	for f := range t.Fields() {
		embedsStruct := f.Anonymous && f.Type.Kind() == reflect.Struct
		if f.IsExported() || embedsStruct && hasExportedFields(f.Type) {
			return true
		}
	}
	return false
}

func hasBinaryForm(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[interface {
		encoding.BinaryMarshaler
		encoding.BinaryUnmarshaler
	}]())
}

func hasTextForm(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[interface {
		encoding.TextMarshaler
		encoding.TextUnmarshaler
	}]())
}

func hasJSONForm(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[interface {
		json.Marshaler
		json.Unmarshaler
	}]())
}
