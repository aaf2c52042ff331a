package message

import (
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// shapeOf returns the structure of a message's protojson.
func shapeOf(root protoreflect.MessageDescriptor) shape.Shape {
	b := shapeBuilder{index: map[protoreflect.FullName]int{}}
	b.addMessage(root)
	b.shape[0].Protojson = true
	return b.shape
}

// A shapeBuilder adds types to a shape. Its methods that add one return its index.
type shapeBuilder struct {
	shape shape.Shape
	index map[protoreflect.FullName]int
}

func (b *shapeBuilder) add(t shape.Type) int {
	b.shape = append(b.shape, t)
	return len(b.shape) - 1
}

func (b *shapeBuilder) addMessage(m protoreflect.MessageDescriptor) int {
	if i, ok := b.index[m.FullName()]; ok {
		return i
	}
	i := b.add(shape.Type{})
	b.index[m.FullName()] = i
	described := b.message(m) // which may grow b.shape
	b.shape[i] = described
	return i
}

func (b *shapeBuilder) message(m protoreflect.MessageDescriptor) shape.Type {
	switch m.FullName() {
	case structType, listType:
		return b.shape[b.addField(m.Fields().Get(0))]
	case valueType:
		return leaf(shape.Any, 0)
	case "google.protobuf.Timestamp":
		return leaf(shape.Time, 0)
	case "google.protobuf.Duration", "google.protobuf.FieldMask":
		return leaf(shape.Text, 0)
	case "google.protobuf.Any":
		return shape.Type{Kind: shape.Leaf, Custom: true}
	}
	if m.ParentFile().Path() == "google/protobuf/wrappers.proto" {
		return scalar(m.Fields().Get(0).Kind())
	}

	// The keys of extensions are not among the fields.
	t := shape.Type{Kind: shape.Struct, Custom: m.ExtensionRanges().Len() > 0}
	for i := range m.Fields().Len() {
		field := m.Fields().Get(i)
		t.Fields = append(t.Fields, shape.Field{
			Key:      field.JSONName(),
			OtherKey: field.TextName(),
			Tagged:   true,
			Pointer:  field.HasPresence(),
			Type:     b.addField(field),
		})
	}
	return t
}

func (b *shapeBuilder) addField(field protoreflect.FieldDescriptor) int {
	switch {
	case field.IsList():
		return b.add(shape.Type{Kind: shape.List, Elem: b.addSingle(field)})
	case field.IsMap():
		return b.add(shape.Type{Kind: shape.Map, Key: b.addSingle(field.MapKey()), Elem: b.addSingle(field.MapValue())})
	}
	return b.addSingle(field)
}

// addSingle adds the type of one of a field's values.
func (b *shapeBuilder) addSingle(field protoreflect.FieldDescriptor) int {
	if field.Message() != nil {
		return b.addMessage(field.Message())
	}
	return b.add(scalar(field.Kind()))
}

func scalar(kind protoreflect.Kind) shape.Type {
	switch kind {
	case protoreflect.BoolKind:
		return leaf(shape.Bool, 0)
	case protoreflect.StringKind:
		return leaf(shape.String, 0)
	case protoreflect.BytesKind:
		return leaf(shape.Bytes, 0)
	case protoreflect.FloatKind:
		return leaf(shape.Float, 32)
	case protoreflect.DoubleKind:
		return leaf(shape.Float, 64)
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		return leaf(shape.Uint, 32)
	case protoreflect.Uint64Kind, protoreflect.Fixed64Kind:
		return leaf(shape.Uint, 64)
	case protoreflect.Int64Kind, protoreflect.Sint64Kind, protoreflect.Sfixed64Kind:
		return leaf(shape.Int, 64)
	default:
		return leaf(shape.Int, 32) // also for an enum, which protojson takes by number too
	}
}

func leaf(scalar shape.Scalar, bits int) shape.Type {
	return shape.Type{Kind: shape.Leaf, Scalar: scalar, Bits: bits}
}
