package generate

import (
	"fmt"
	"reflect"
	"slices"

	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf/schema"
)

// The import paths of the well-known types.
const (
	timestampPackage = "google.golang.org/protobuf/types/known/timestamppb"
	durationPackage  = "google.golang.org/protobuf/types/known/durationpb"
	structPackage    = "google.golang.org/protobuf/types/known/structpb"
)

// A converter writes the code that a project would need if it kept its own types. Its cost is
// measured, so it is written as one would by hand: field by field, and sharing slices and
// maps where both sides have the same type.
//
// A message whose Go type has a usable name gets two functions:
//
//	func to(v *Order) (*pb.Order, error)
//	func from(m *pb.Order, v *Order) error
//
// For any other, the same statements stand wherever the type occurs.
type converter struct {
	source
	job *Job
	// generated has each of the schema's messages as protoc-gen-go sees it.
	generated map[*schema.Message]*protogen.Message
}

// conversions returns the file that declares the job's function Form.
func conversions(job *Job) (string, error) {
	c := &converter{source: source{home: job.Home}, job: job, generated: map[*schema.Message]*protogen.Message{}}
	for i, m := range job.Schema.Messages {
		c.generated[m] = job.file.Messages[i]
		if !c.hasFunctions(m) && m.GoType.Name() != "" && c.containsInline(m, m, map[*schema.Message]bool{}) {
			return "", fmt.Errorf("%s is recursive and cannot be named outside its package, so no conversion can be written for it", m.GoType)
		}
	}
	c.writeForm()
	for _, m := range job.Schema.Messages {
		if c.hasFunctions(m) {
			c.writeToFunction(m)
			c.writeFromFunction(m)
		}
	}
	return c.text(job.HomeName), nil
}

func (c *converter) hasFunctions(m *schema.Message) bool { return c.isTarget(m) || c.canName(m.GoType) }

func (c *converter) isTarget(m *schema.Message) bool {
	root := c.job.Schema.Root
	return m == root.Message && !root.ByPointer
}

// containsInline reports whether the statements for outer would have those for inner among them.
func (c *converter) containsInline(outer, inner *schema.Message, seen map[*schema.Message]bool) bool {
	seen[outer] = true
	return slices.ContainsFunc(outer.Fields, func(f *schema.Field) bool {
		m := f.Value.Message
		return m == inner || m != nil && !seen[m] && !c.hasFunctions(m) && c.containsInline(m, inner, seen)
	})
}

// goTypeOf returns the name of the Go type of a message that has functions.
func (c *converter) goTypeOf(m *schema.Message) string {
	if c.isTarget(m) {
		return c.job.Alias
	}
	return c.typeName(m.GoType)
}

// functionName returns the name of one of a message's functions. direction is To or From.
func (c *converter) functionName(direction string, m *schema.Message) string {
	return fmt.Sprint("marshalbench", c.job.Index, direction, m.Name)
}

// messageType returns the name of the generated struct for a value that is a message.
func (c *converter) messageType(v schema.Value) string {
	if v.Form == schema.Generated {
		return c.typeName(v.GoType)
	}
	name := c.generated[v.Message].GoIdent
	return c.qualified(ImportPath(name.GoImportPath), name.GoName)
}

// kit returns the expression for a name in a package beneath the kit's package codec, or in that itself.
func (c *converter) kit(folder, name string) string {
	return c.qualified(reflect.TypeFor[codec.Form]().PkgPath()+folder, name)
}

// helper returns the expression for a function in package convert.
func (c *converter) helper(name string) string { return c.kit("/protobuf/convert", name) }

func (c *converter) writeForm() {
	root := c.job.Schema.Root
	message := c.messageType(root)
	c.line("\nfunc %s() *%s {", c.job.Form, c.kit("", "Form"))
	c.line("return &%s{", c.kit("", "Form"))
	c.line("New: func(interface{}) func() interface{} { return func() interface{} { return new(%s) } },", message)

	c.line("From: func(target interface{}) (interface{}, error) {")
	c.line("v := target.(*%s)", c.job.Alias)
	c.line("var m *%s", message)
	c.setMessage("m", "(*v)", root)
	c.line("return m, nil\n},")

	c.line("To: func(native, target interface{}) error {")
	c.line("m := native.(*%s)", message)
	c.line("v := target.(*%s)", c.job.Alias)
	c.setGo("(*v)", "m", root)
	c.line("return nil\n},")
	c.line("}\n}")
}

// scalarType returns the Go type that generated code has for a kind.
func scalarType(kind protoreflect.Kind) reflect.Type {
	switch kind {
	case protoreflect.BoolKind:
		return reflect.TypeFor[bool]()
	case protoreflect.Int32Kind, protoreflect.Sint32Kind:
		return reflect.TypeFor[int32]()
	case protoreflect.Int64Kind, protoreflect.Sint64Kind:
		return reflect.TypeFor[int64]()
	case protoreflect.Uint32Kind:
		return reflect.TypeFor[uint32]()
	case protoreflect.Uint64Kind:
		return reflect.TypeFor[uint64]()
	case protoreflect.FloatKind:
		return reflect.TypeFor[float32]()
	case protoreflect.DoubleKind:
		return reflect.TypeFor[float64]()
	case protoreflect.StringKind:
		return reflect.TypeFor[string]()
	default:
		return reflect.TypeFor[[]byte]()
	}
}

// hasSameType reports whether a value has the same Go type in the target as in generated code.
func hasSameType(v schema.Value) bool {
	if v.Form == schema.Generated {
		return v.ByPointer
	}
	return v.Form == schema.Scalar && v.GoType == scalarType(v.Kind)
}

// isShared reports whether a field is converted by assigning it.
func isShared(f *schema.Field) bool {
	switch f.Label {
	case schema.Repeated:
		return f.GoType.Kind() == reflect.Slice && hasSameType(f.Value)
	case schema.Map:
		return hasSameType(f.Key) && hasSameType(f.Value)
	case schema.Set:
		return false
	default:
		// Generated code has no pointer for optional bytes.
		isOptionalBytes := f.IsOptional() && f.Value.Kind == protoreflect.BytesKind
		return hasSameType(f.Value) && !isOptionalBytes
	}
}

// pointee returns the expression for what a pointer points at, and the value for that.
func pointee(pointer string, v schema.Value) (string, schema.Value) {
	v.ByPointer = false
	return "(*" + pointer + ")", v
}
