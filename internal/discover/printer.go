package discover

import (
	"fmt"
	"go/types"
	"strings"
)

// A printer writes types in Go's syntax. Unlike [types.TypeString], it lets its user
// choose the name of each type, and it has one spelling for identical types.
type printer struct {
	// special sees each type first. It returns false to have it printed in the ordinary way.
	special func(types.Type) (text string, ok bool)
	// embedded returns the text of an embedded field, without its tag.
	embedded func(field *types.Var) string
	// tag, if it is set, may add to the text of a field's tag. That is "", or a literal after a space.
	tag func(field *types.Var, text string) string
}

func (p *printer) print(t types.Type) string {
	text, ok := p.special(t)
	if ok {
		return text
	}
	switch t := t.(type) {
	case *types.Alias:
		return p.print(types.Unalias(t))
	case *types.Basic:
		return types.Typ[t.Kind()].Name() // uint8 for byte
	case *types.Pointer:
		return "*" + p.print(t.Elem())
	case *types.Slice:
		return "[]" + p.print(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), p.print(t.Elem()))
	case *types.Map:
		return "map[" + p.print(t.Key()) + "]" + p.print(t.Elem())
	case *types.Chan:
		keyword := map[types.ChanDir]string{types.SendRecv: "chan", types.SendOnly: "chan<-", types.RecvOnly: "<-chan"}
		return keyword[t.Dir()] + " (" + p.print(t.Elem()) + ")"
	case *types.Signature:
		return "func" + p.signature(t)
	case *types.Struct:
		return p.structType(t)
	case *types.Interface:
		return p.interfaceType(t)
	}
	return t.String() // error, or a type parameter
}

// arguments returns type arguments in brackets, or "" if there are none.
func (p *printer) arguments(arguments []types.Type) string {
	if len(arguments) == 0 {
		return ""
	}
	var texts []string
	for _, argument := range arguments {
		texts = append(texts, p.print(argument))
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func (p *printer) structType(s *types.Struct) string {
	fields := make([]string, s.NumFields())
	for i := range fields {
		field := s.Field(i)
		if field.Embedded() {
			fields[i] = p.embedded(field)
		} else {
			fields[i] = field.Name() + " " + p.print(field.Type())
		}
		tag := strings.TrimRight(" "+tagLiteral(s.Tag(i), ""), " ")
		if p.tag != nil {
			tag = p.tag(field, tag)
		}
		fields[i] += tag
	}
	return "struct{" + strings.Join(fields, "; ") + "}"
}

func (p *printer) interfaceType(t *types.Interface) string {
	var methods []string
	for method := range t.Methods() {
		methods = append(methods, method.Name()+p.signature(method.Signature()))
	}
	if len(methods) == 0 {
		return "any"
	}
	return "interface{" + strings.Join(methods, "; ") + "}"
}

func (p *printer) signature(s *types.Signature) string {
	parameters := p.tuple(s.Params())
	if s.Variadic() {
		last := len(parameters) - 1
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	return "(" + strings.Join(parameters, ", ") + ") (" + strings.Join(p.tuple(s.Results()), ", ") + ")"
}

func (p *printer) tuple(tuple *types.Tuple) []string {
	var texts []string
	for variable := range tuple.Variables() {
		texts = append(texts, p.print(variable.Type()))
	}
	return texts
}
