package message

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/marshalbench/marshalbench/internal/kit/dump"
)

// The well-known types whose JSON is that of their one field.
const (
	structType = "google.protobuf.Struct"
	listType   = "google.protobuf.ListValue"
	valueType  = "google.protobuf.Value"
)

// nullType is the enum for JSON's null. null stands for it, since nil is a field that is not set.
const nullType = "google.protobuf.NullValue"

type null string

// unknownFieldsKey cannot be the key of a field, which has no spaces.
const unknownFieldsKey = "(unknown fields)"

// contentOf returns what a message holds, as plain Go values that are nested and named as in its
// JSON. So the place of a difference is a JSON Pointer into the document. A field that is not set is nil,
// unless it is a scalar that cannot tell that from its zero value.
func contentOf(m protoreflect.Message) any {
	descriptor := m.Descriptor()
	if len(m.GetUnknown()) == 0 {
		switch descriptor.FullName() {
		case structType, listType:
			field := descriptor.Fields().Get(0)
			return fieldContent(field, m.Get(field))
		case valueType:
			if field := m.WhichOneof(descriptor.Oneofs().Get(0)); field != nil {
				return fieldContent(field, m.Get(field))
			}
		}
	}

	fields := make(dump.Fields, descriptor.Fields().Len())
	for i := range fields {
		field := descriptor.Fields().Get(i)
		fields[i].Key = field.JSONName()
		if m.Has(field) || !field.HasPresence() && field.Cardinality() != protoreflect.Repeated {
			fields[i].Value = fieldContent(field, m.Get(field))
		}
	}
	fields = append(fields, extensionsOf(m)...)
	if unknown := m.GetUnknown(); len(unknown) > 0 {
		fields = append(fields, dump.Field{Key: unknownFieldsKey, Value: []byte(unknown)})
	}
	return fields
}

// extensionsOf returns those that are set, sorted by key.
func extensionsOf(m protoreflect.Message) dump.Fields {
	if m.Descriptor().ExtensionRanges().Len() == 0 {
		return nil
	}
	var extensions dump.Fields
	for field, value := range m.Range {
		if field.IsExtension() {
			extensions = append(extensions, dump.Field{Key: field.JSONName(), Value: fieldContent(field, value)})
		}
	}
	slices.SortFunc(extensions, func(a, b dump.Field) int { return strings.Compare(a.Key, b.Key) })
	return extensions
}

func fieldContent(field protoreflect.FieldDescriptor, v protoreflect.Value) any {
	switch {
	case field.IsList():
		list := make([]any, v.List().Len())
		for i := range list {
			list[i] = singleContent(field, v.List().Get(i))
		}
		return list
	case field.IsMap():
		entries := make(map[string]any, v.Map().Len())
		for key, value := range v.Map().Range {
			entries[key.String()] = singleContent(field.MapValue(), value)
		}
		return entries
	}
	return singleContent(field, v)
}

func singleContent(field protoreflect.FieldDescriptor, v protoreflect.Value) any {
	switch {
	case field.Message() != nil:
		return contentOf(v.Message())
	case field.Enum() != nil && field.Enum().FullName() == nullType:
		return null("null")
	}
	return v.Interface()
}
