package generate

import (
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf/schema"
)

// This file writes the statements that make a message from a Go value. In all its functions, to is an
// expression in the message, and from is an addressable expression in the Go value.

func (c *converter) writeToFunction(m *schema.Message) {
	message := c.messageType(schema.Value{Form: schema.Nested, Message: m})
	c.line("\nfunc %s(v *%s) (*%s, error) {", c.functionName("To", m), c.goTypeOf(m), message)
	c.line("m := new(%s)", message)
	c.setMessageFields("m", "(*v)", m)
	c.line("return m, nil\n}")
}

func (c *converter) setMessageFields(to, from string, m *schema.Message) {
	for i, f := range m.Fields {
		c.setMessageField(to+"."+c.generated[m].Fields[i].GoName, c.selector(from, f.GoPath), f)
	}
}

func (c *converter) setMessageField(to, from string, f *schema.Field) {
	switch {
	case isShared(f):
		c.line("%s = %s", to, from)
	case f.Label == schema.Repeated:
		index := c.variable("i")
		c.line("%s(&%s, len(%s))", c.helper("MakeSlice"), to, from)
		c.line("for %s := range %s {", index, to)
		c.setMessage(to+"["+index+"]", from+"["+index+"]", f.Value)
		c.line("}")
	case f.Label != schema.Singular:
		c.setMessageMap(to, from, f)
	case f.IsOptional():
		c.setOptional(to, from, f.Value)
	case f.Value.ByPointer:
		c.setMessage(to, from, f.Value)

	// A singular field leaves a zero value out.
	case f.Value.Form == schema.Timestamp:
		c.line("%s = %s(%s(%s))", to, c.helper("OptionalTimestamp"), c.qualified("time", "Time"), from)
	case f.Value.Form == schema.Duration:
		c.line("%s = %s(%s)", to, c.helper("OptionalDuration"), from)
	case f.Value.Form == schema.Marshaled:
		c.line("if !%s(&%s) {", c.helper("IsZero"), from)
		c.setMessage(to, from, f.Value)
		c.line("}")
	case f.Value.Form == schema.Any:
		c.line("if %s != nil {", from)
		c.setMessage(to, from, f.Value)
		c.line("}")
	default:
		c.setMessage(to, from, f.Value)
	}
}

func (c *converter) setMessageMap(to, from string, f *schema.Field) {
	key, element := c.variable("key"), c.variable("element")
	c.line("%s(&%s, len(%s))", c.helper("MakeMap"), to, from)
	if f.Label == schema.Set {
		c.line("for %s := range %s {", key, from)
		c.line("%s[%s] = true\n}", to, c.messageValue(key, f.Key))
		return
	}
	c.line("for %s, %s := range %s {", key, element, from)
	c.line("_ = %s // a message without fields does not use it", element)
	c.setMessage(to+"["+c.messageValue(key, f.Key)+"]", element, f.Value)
	c.line("}")
}

func (c *converter) setOptional(to, from string, v schema.Value) {
	c.line("if %s != nil {", from)
	value := c.messageValue(pointee(from, v))
	if v.Kind == protoreflect.BytesKind {
		c.line("%s = %s(%s)\n}", to, c.helper("NotNil"), value)
		return
	}
	variable := c.variable("value")
	c.line("%s := %s", variable, value)
	c.line("%s = &%s\n}", to, variable)
}

// setMessage sets one value. For a nil pointer, it sets a nil message.
func (c *converter) setMessage(to, from string, v schema.Value) {
	if !v.ByPointer {
		c.line("%s = %s", to, c.messageValue(from, v))
		return
	}
	c.line("if %s == nil {\n%s = nil\n} else {", from, to)
	c.line("%s = %s\n}", to, c.messageValue(pointee(from, v)))
}

// messageValue returns the expression for a value that is not ByPointer, after the statements that it needs.
func (c *converter) messageValue(from string, v schema.Value) string {
	switch v.Form {
	case schema.Scalar:
		return scalarType(v.Kind).String() + "(" + from + ")"
	case schema.ByteArray:
		return from + "[:]"
	case schema.Marshaled:
		return scalarType(v.Kind).String() + "(" + c.resultOf(from+".Marshal"+v.Encoding+"()") + ")"
	case schema.Timestamp:
		return c.qualified(timestampPackage, "New") + "(" + c.qualified("time", "Time") + "(" + from + "))"
	case schema.Duration:
		return c.qualified(durationPackage, "New") + "(" + from + ")"
	case schema.Any:
		return c.resultOf(c.qualified(structPackage, "NewValue") + "(" + from + ")")
	case schema.Generated:
		return "&" + from
	default:
		return c.nestedMessage(from, v)
	}
}

func (c *converter) nestedMessage(from string, v schema.Value) string {
	if c.hasFunctions(v.Message) {
		return c.resultOf(c.functionName("To", v.Message) + "(&" + from + ")")
	}
	message := c.variable("m")
	c.line("%s := new(%s)", message, c.messageType(v))
	c.setMessageFields(message, from, v.Message)
	return message
}

// resultOf writes a call that returns a result and an error, and returns the variable with the result.
func (c *converter) resultOf(call string) string {
	result := c.variable("result")
	c.line("%s, err := %s", result, call)
	c.line("if err != nil {\nreturn nil, err\n}")
	return result
}
