package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// Imports returns the files that declare the messages which the schema refers to, sorted by path.
func (s *Schema) Imports() []protoreflect.FileDescriptor {
	byPath := map[string]protoreflect.FileDescriptor{}
	for _, v := range s.Values() {
		if v.Imported != nil {
			file := v.Imported.ParentFile()
			byPath[file.Path()] = file
		}
	}
	var files []protoreflect.FileDescriptor
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		files = append(files, byPath[path])
	}
	return files
}

// Text returns the schema as a .proto file.
func (s *Schema) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "syntax = \"proto3\";\n\npackage %s;\n", s.Package)
	for i, file := range s.Imports() {
		if i == 0 {
			text.WriteString("\n")
		}
		fmt.Fprintf(&text, "import %q;\n", file.Path())
	}
	for _, m := range s.Messages {
		fmt.Fprintf(&text, "\nmessage %s {\n", m.Name)
		for i, f := range m.Fields {
			fmt.Fprintf(&text, "  %s %s = %d;%s\n", fieldType(f), f.Name, i+1, comment(f))
		}
		text.WriteString("}\n")
	}
	return text.String()
}

func fieldType(f *Field) string {
	value := valueType(f.Value)
	switch {
	case f.Label == Repeated:
		return "repeated " + value
	case f.Label == Map || f.Label == Set:
		return fmt.Sprintf("map<%s, %s>", valueType(f.Key), value)
	case f.IsOptional():
		return "optional " + value
	}
	return value
}

func valueType(v Value) string {
	switch {
	case v.Form == Nested:
		return v.Message.Name
	case v.Form == Generated:
		return "." + string(v.Imported.FullName()) // without the dot, the schema's own package could hide it
	case v.Imported != nil:
		return string(v.Imported.FullName())
	}
	return v.Kind.String()
}

// comment says what a field holds, if its type does not.
func comment(f *Field) string {
	switch {
	case f.Value.Form == Marshaled:
		return " // from Marshal" + f.Value.Encoding
	case f.Label == Set:
		return " // a set"
	}
	return ""
}
