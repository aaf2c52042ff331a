package generate

import (
	"reflect"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf/schema"
)

// This file writes the statements that fill a Go value from a message. In all its functions, to is
// an addressable expression in the Go value, which is still zero, and from is an expression in the message.

func (c *converter) writeFromFunction(m *schema.Message) {
	message := c.messageType(schema.Value{Form: schema.Nested, Message: m})
	c.line("\nfunc %s(m *%s, v *%s) error {", c.functionName("From", m), message, c.goTypeOf(m))
	c.setGoFields("(*v)", "m", m)
	c.line("return nil\n}")
}

func (c *converter) setGoFields(to, from string, m *schema.Message) {
	c.line("if %s != nil {", from)
	for i, f := range m.Fields {
		c.setGoField(c.selector(to, f.GoPath), from+"."+c.generated[m].Fields[i].GoName, f)
	}
	c.line("}")
}

func (c *converter) setGoField(to, from string, f *schema.Field) {
	switch {
	case isShared(f):
		c.line("%s = %s", to, from)
	case f.Label == schema.Singular && f.Value.Form == schema.Marshaled && !f.Value.ByPointer:
		c.line("if len(%s) > 0 {", from)
		c.setGo(to, from, f.Value)
		c.line("}")
	case f.Label == schema.Singular:
		c.setGo(to, from, f.Value)
	case f.Label == schema.Repeated:
		if f.GoType.Kind() == reflect.Slice {
			c.line("%s(&%s, len(%s))", c.helper("MakeSlice"), to, from)
		}
		index := c.variable("i")
		c.line("for %s := range %s {", index, from)
		c.setGo(to+"["+index+"]", from+"["+index+"]", f.Value)
		c.line("}")
	default:
		c.setGoMap(to, from, f)
	}
}

func (c *converter) setGoMap(to, from string, f *schema.Field) {
	key, element := c.variable("key"), c.variable("element")
	goKey, goElement := c.variable("key"), c.variable("element")
	if f.Label == schema.Set {
		element = "_"
	}
	c.line("%s(&%s, len(%s))", c.helper("MakeMap"), to, from)
	c.line("for %s, %s := range %s {", key, element, from)
	c.line("%s, %s := %s(%s)", goKey, goElement, c.helper("ZeroEntry"), to)
	c.setGo(goKey, key, f.Key)
	if f.Label == schema.Map {
		c.setGo(goElement, element, f.Value)
	}
	c.line("%s[%s] = %s\n}", to, goKey, goElement)
}

// setGo sets one value.
func (c *converter) setGo(to, from string, v schema.Value) {
	if v.ByPointer {
		c.setGoPointer(to, from, v)
		return
	}
	switch v.Form {
	case schema.Scalar:
		// The variable's own type may have no usable name, so it is set through a pointer to its underlying type.
		c.line("*(*%s)(&%s) = %[1]s(%[3]s)", underlyingType(v.GoType), to, from)
	case schema.ByteArray:
		c.line("%s(%s[:], %s)", c.helper("CopyBytes"), to, from)
	case schema.Marshaled:
		c.checked(to + ".Unmarshal" + v.Encoding + "([]byte(" + from + "))")
	case schema.Timestamp:
		c.line("*(*%s)(&%s) = %s(%s)", c.qualified("time", "Time"), to, c.helper("Time"), from)
	case schema.Duration:
		c.line("%s = %s.AsDuration()", to, from)
	case schema.Any:
		c.line("%s = %s.AsInterface()", to, from)
	case schema.Generated:
		c.line("%s(&%s, %s)", c.helper("Move"), to, from)
	default:
		c.setGoNested(to, from, v.Message)
	}
}

func (c *converter) setGoPointer(to, from string, v schema.Value) {
	if hasSameType(v) && v.Form == schema.Generated {
		c.line("%s = %s", to, from)
		return
	}
	c.line("if %s != nil {", from)
	c.line("%s(&%s)", c.helper("New"), to)
	// An optional field is a pointer in generated code too, unless it is bytes.
	if v.Kind != protoreflect.MessageKind && v.Kind != protoreflect.BytesKind {
		from = "*" + from
	}
	to, v = pointee(to, v)
	c.setGo(to, from, v)
	c.line("}")
}

func (c *converter) setGoNested(to, from string, m *schema.Message) {
	if c.hasFunctions(m) {
		c.checked(c.functionName("From", m) + "(" + from + ", &" + to + ")")
		return
	}
	c.setGoFields(to, from, m)
}

// checked writes a call that returns only an error.
func (c *converter) checked(call string) { c.line("if err := %s; err != nil {\nreturn err\n}", call) }

// underlyingType returns the name of a scalar's underlying type.
func underlyingType(t reflect.Type) string {
	if t.Kind() == reflect.Slice {
		return "[]byte"
	}
	return t.Kind().String()
}
