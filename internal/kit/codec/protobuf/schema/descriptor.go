package schema

import (
	"google.golang.org/protobuf/types/descriptorpb"
)

// Descriptor returns the schema as protoc would hand it to a plugin, for a file of
// the given path. The name of each message starts with prefix.
func (s *Schema) Descriptor(path, prefix string) *descriptorpb.FileDescriptorProto {
	file := &descriptorpb.FileDescriptorProto{Name: &path, Package: &s.Package, Syntax: new("proto3")}
	for _, imported := range s.Imports() {
		file.Dependency = append(file.Dependency, imported.Path())
	}
	d := describer{qualifier: "." + s.Package + "." + prefix}
	for _, m := range s.Messages {
		described := d.message(m)
		described.Name = new(prefix + m.Name)
		file.MessageType = append(file.MessageType, described)
	}
	return file
}

// A describer makes descriptors. qualifier turns the name of one of the schema's messages into its full name.
type describer struct{ qualifier string }

func (d describer) message(m *Message) *descriptorpb.DescriptorProto {
	message := new(descriptorpb.DescriptorProto)
	for i, f := range m.Fields {
		field := d.field(f.Name, i+1, f.Value)
		if f.Label != Singular {
			field.Label = descriptorpb.FieldDescriptorProto_LABEL_REPEATED.Enum()
		}
		switch {
		case f.Label == Map || f.Label == Set:
			message.NestedType = append(message.NestedType, d.mapEntry(f))
			field.Type = descriptorpb.FieldDescriptorProto_TYPE_MESSAGE.Enum()
			field.TypeName = new(d.qualifier + m.Name + "." + f.EntryName())
		case f.IsOptional():
			// A descriptor has each optional field in a oneof of its own.
			field.Proto3Optional = new(true)
			field.OneofIndex = new(int32(len(message.OneofDecl)))
			message.OneofDecl = append(message.OneofDecl, &descriptorpb.OneofDescriptorProto{Name: new("_" + f.Name)})
		}
		message.Field = append(message.Field, field)
	}
	return message
}

func (d describer) mapEntry(f *Field) *descriptorpb.DescriptorProto {
	return &descriptorpb.DescriptorProto{
		Name:    new(f.EntryName()),
		Field:   []*descriptorpb.FieldDescriptorProto{d.field("key", 1, f.Key), d.field("value", 2, f.Value)},
		Options: &descriptorpb.MessageOptions{MapEntry: new(true)},
	}
}

// field describes a singular field.
func (d describer) field(name string, number int, v Value) *descriptorpb.FieldDescriptorProto {
	field := &descriptorpb.FieldDescriptorProto{
		Name:   &name,
		Number: new(int32(number)),
		Label:  descriptorpb.FieldDescriptorProto_LABEL_OPTIONAL.Enum(),
		Type:   descriptorpb.FieldDescriptorProto_Type(v.Kind).Enum(),
	}
	switch {
	case v.Form == Nested:
		field.TypeName = new(d.qualifier + v.Message.Name)
	case v.Imported != nil:
		field.TypeName = new("." + string(v.Imported.FullName()))
	}
	return field
}
