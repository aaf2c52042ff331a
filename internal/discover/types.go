package discover

import (
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// maxNesting ends the loops over types such as "type List []List".
const maxNesting = 32

// A container is a pointer, slice, array, map or channel type.
type container interface{ Elem() types.Type }

// elementOf returns what t holds within any pointers and containers that have no name.
func elementOf(t types.Type) types.Type {
	for {
		t = types.Unalias(t)
		c, ok := t.(container)
		if !ok {
			return t
		}
		t = c.Elem()
	}
}

// innermostElement is like [elementOf], but also looks into named containers.
func innermostElement(t types.Type) types.Type {
	for range maxNesting {
		c, ok := t.Underlying().(container)
		if !ok {
			break
		}
		t = c.Elem()
	}
	return types.Unalias(t)
}

// pointee returns t without the pointers that lead to it.
func pointee(t types.Type) types.Type {
	for range maxNesting {
		pointer, ok := t.Underlying().(*types.Pointer)
		if !ok {
			break
		}
		t = pointer.Elem()
	}
	return types.Unalias(t)
}

// structOf returns the struct that t is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	structType, _ := pointee(t).Underlying().(*types.Struct)
	return structType
}

// holdsInterface reports whether t, which may be nil, is an interface or a container of one.
func holdsInterface(t types.Type) bool { return t != nil && types.IsInterface(innermostElement(t)) }

func isType[T types.Type](t types.Type) bool {
	_, ok := t.(T)
	return ok
}

// isLocal reports whether a function declares obj.
func isLocal(obj types.Object) bool {
	return obj.Pkg() != nil && obj.Pkg().Scope().Lookup(obj.Name()) != obj
}

// isNamed reports whether t is one of the named types, which are given with their import paths.
func isNamed(t types.Type, names ...string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && slices.Contains(names, named.Obj().Pkg().Path()+"."+named.Obj().Name())
}

// mentioned returns t and all the types that it is written with. For a type that a
// function declares, that includes those in its definition.
func mentioned(t types.Type) []types.Type {
	all := []types.Type{types.Unalias(t)}
	seen := map[types.Type]bool{all[0]: true}
	for i := 0; i < len(all); i++ {
		for _, part := range components(all[i]) {
			part = types.Unalias(part)
			if !seen[part] {
				seen[part] = true
				all = append(all, part)
			}
		}
	}
	return all
}

func components(t types.Type) []types.Type {
	var variables []*types.Var
	var parts []types.Type
	switch t := t.(type) {
	case *types.Named:
		parts = slices.Collect(t.TypeArgs().Types())
		if isLocal(t.Obj()) && t.TypeParams().Len() == 0 {
			parts = append(parts, t.Underlying())
		}
	case *types.Map:
		parts = []types.Type{t.Key(), t.Elem()}
	case container:
		parts = []types.Type{t.Elem()}
	case *types.Struct:
		variables = slices.Collect(t.Fields())
	case *types.Signature:
		variables = slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables())
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Type())
		}
	}
	for _, variable := range variables {
		parts = append(parts, variable.Type())
	}
	return parts
}

// declaredMarshalers reports which kinds of marshaler a type declares itself.
func declaredMarshalers(t *types.Named) (json, text bool) {
	for method := range t.Origin().Methods() {
		if swap.IsMarshaler(method.Name()) {
			isJSON := strings.Contains(method.Name(), "JSON")
			json = json || isJSON
			text = text || !isJSON
		}
	}
	return json, text
}

// hasMarshalers reports whether a type has JSON or text marshalers, its own or those of an embedded field.
func (m *Module) hasMarshalers(t types.Type) bool {
	has, known := m.marshalers[t]
	if !known {
		for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
			has = has || swap.IsMarshaler(method.Obj().Name())
		}
		m.marshalers[t] = has
	}
	return has
}
