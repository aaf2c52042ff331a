package discover

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// A structID is the same for a struct, its instances, and its copy in a package's test
// variant. It is the position of the first field.
type structID token.Pos

// idOf takes a struct that has fields.
func idOf(s *types.Struct) structID { return structID(s.Field(0).Pos()) }

// A typeWalk visits each type once.
type typeWalk struct {
	seen map[types.Type]bool
	// next is called with each type, and returns those that it leads to.
	next func(types.Type) []types.Type
}

func newTypeWalk(next func(types.Type) []types.Type) typeWalk {
	return typeWalk{seen: map[types.Type]bool{}, next: next}
}

// visit accepts nil.
func (w typeWalk) visit(t types.Type) {
	t = types.Unalias(t)
	if t == nil || w.seen[t] {
		return
	}
	w.seen[t] = true
	// A generic type may contain ever larger instances of itself. Its declaration has the same structs.
	if named, ok := t.(*types.Named); ok && named.TypeArgs().Len() > 0 {
		for argument := range named.TypeArgs().Types() {
			w.visit(argument)
		}
		w.visit(named.Origin())
		return
	}
	for _, next := range w.next(t) {
		w.visit(next)
	}
}

// A structUse says how JSON gets to a struct. A greater one includes the lesser.
type structUse int

const (
	// unread is for a struct that JSON does not get to, or only through its marshalers.
	unread structUse = iota
	// readOneWay is for the struct of a type that has marshalers for decoding or for encoding, and not for both.
	readOneWay
	readBothWays
)

// structUses returns the structs whose fields JSON reads, in the module's types and in some others.
func (m *Module) structUses(others ...types.Type) map[structID]structUse {
	uses := map[structID]structUse{}
	walk := newTypeWalk(func(t types.Type) []types.Type {
		switch underlying := t.Underlying().(type) {
		case *types.Struct:
			use := useOfStruct(t)
			if use == unread || underlying.NumFields() == 0 {
				return nil
			}
			uses[idOf(underlying)] = max(uses[idOf(underlying)], use)
			return visibleFieldTypes(underlying)
		case *types.Interface:
			if hasMethodsToImplement(t) && m.declarations.of(t) != nil {
				return m.implementationsOf(t)
			}
		case *types.Chan: // JSON has no form for it
		case container:
			return []types.Type{underlying.Elem()}
		}
		return nil
	})
	for _, t := range m.types {
		walk.visit(t.typ)
	}
	for _, d := range m.declarations.all {
		if hasTag(d.typ.Underlying()) {
			walk.visit(d.typ.Underlying())
		}
	}
	for _, t := range others {
		walk.visit(t)
	}
	return uses
}

func useOfStruct(t types.Type) structUse {
	switch {
	case !isType[*types.Named](t):
		return readBothWays
	case encodesItself(t) && decodesItself(t):
		return unread
	case encodesItself(t) || decodesItself(t):
		return readOneWay
	}
	return readBothWays
}

func visibleFieldTypes(s *types.Struct) []types.Type {
	var visible []types.Type
	for _, f := range declaredFields(s) {
		if !f.Hidden {
			visible = append(visible, f.variable.Type())
		}
	}
	return visible
}

// fieldsInAPI returns the positions of all the fields of the structs that code in other modules can get to.
func (m *Module) fieldsInAPI() map[token.Pos]bool {
	inAPI := map[token.Pos]bool{}
	walk := newTypeWalk(func(t types.Type) []types.Type {
		var next []types.Type
		if named, ok := t.(*types.Named); ok {
			for method := range named.Methods() {
				if method.Exported() {
					next = append(next, method.Type())
				}
			}
		}
		structType, ok := t.Underlying().(*types.Struct)
		if !ok {
			return append(next, components(t.Underlying())...)
		}
		for field := range structType.Fields() {
			inAPI[field.Pos()] = true
			if field.Exported() || field.Embedded() {
				next = append(next, field.Type())
			}
		}
		return next
	})
	for _, pkg := range m.packages.own {
		if !isImportable(pkg.Types) {
			continue
		}
		for _, name := range pkg.Types.Scope().Names() {
			if token.IsExported(name) {
				walk.visit(pkg.Types.Scope().Lookup(name).Type())
			}
		}
	}
	return inAPI
}

// mentionsOmitEmpty reports whether the code outside tests has omitempty in a string that is no
// tag. It then probably looks for that option by reflection, as a schema generator does.
func (m *Module) mentionsOmitEmpty() bool {
	tags := map[*ast.BasicLit]bool{}
	for _, pkg := range m.packages.own {
		for _, file := range pkg.Syntax {
			for node := range ast.Preorder(file) {
				switch node := node.(type) {
				case *ast.Field:
					tags[node.Tag] = true
				case *ast.BasicLit:
					if !tags[node] && strings.Contains(node.Value, omitEmpty) {
						return true
					}
				}
			}
		}
	}
	return false
}

// foreignStructs returns the structs that the user's code meets in its dependencies.
func (s *TagSearch) foreignStructs() []*writtenStruct {
	var foreign []*writtenStruct
	walk := newTypeWalk(func(t types.Type) []types.Type {
		structType, ok := t.Underlying().(*types.Struct)
		if ok && structType.NumFields() > 0 {
			if _, isOwn := s.module.declarations.fields[structType.Field(0).Pos()]; !isOwn {
				foreign = append(foreign, &writtenStruct{typ: structType, isAnonymous: t == structType})
			}
		}
		return components(t.Underlying())
	})
	for _, pkg := range s.module.scope.Program.Packages() {
		if isOwn(pkg) {
			for _, value := range pkg.Info.Types {
				walk.visit(value.Type)
			}
		}
	}
	return foreign
}
