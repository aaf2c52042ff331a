package swap

import (
	"go/ast"
	"go/types"
	"slices"
)

// This file has the part of [errorSearch] for errors that come from code which cannot be read.

// addDependency adds a function or a field of a dependency, if its error may be one of JSON.
func (s *errorSearch) addDependency(obj types.Object, mention value) {
	if signature, ok := obj.Type().(*types.Signature); ok && holdsError(signature.Params()) {
		return // it wraps the error that it is given
	}
	pkg := s.program.packages[obj.Pkg().Path()]
	if s.mayUseJSON(obj.Pkg().Path()) {
		s.staying = append(s.staying, errorSource{pos: mention.expr.Pos(), name: qualifiedName(obj)})
	} else if pkg != nil && !pkg.Standard {
		s.isIncomplete = true // it may hand back one of the program's errors, as errgroup does
	}
}

// visitUnmarshalers visits the program's unmarshalers that a call may run, if it is given a value to fill.
func (s *errorSearch) visitUnmarshalers(f *file, c *ast.CallExpr) {
	if !s.throughUnmarshalers {
		return
	}
	for i, argument := range c.Args {
		wanted, isInterface := underlying(parameterType(f.info, c, i)).(*types.Interface)
		if !isInterface || !wanted.Empty() || !isPointer(f.info.TypeOf(argument)) {
			continue
		}
		for _, typ := range reachable([]types.Type{f.info.TypeOf(argument)}, partsOf) {
			method, _, _ := types.LookupFieldOrMethod(typ, true, nil, "UnmarshalJSON")
			if isMethod(method) && s.program.declares(method) {
				s.visitFunction(method.(*types.Func), value{file: f, expr: argument})
			}
		}
	}
}

// partsOf returns the types of a type's fields or elements.
func partsOf(t types.Type) []types.Type {
	if element := elementType(t); element != nil {
		return []types.Type{element}
	}
	var parts []types.Type
	if structType := structOf(t); structType != nil {
		for field := range structType.Fields() {
			parts = append(parts, field.Type())
		}
	}
	return parts
}

// mayUseJSON reports whether a package imports a JSON library, itself or through packages
// outside the standard library.
func (t *errorTracer) mayUseJSON(path string) bool {
	if known, ok := t.usesJSON[path]; ok {
		return known
	}
	t.usesJSON[path] = path == encodingJSON || t.libraries.NameOf(path) != ""
	pkg := t.program.packages[path]
	switch {
	case pkg == nil || t.usesJSON[path]:
	case pkg.Standard:
		t.usesJSON[path] = slices.Contains(pkg.Imports, encodingJSON)
	default:
		t.usesJSON[path] = slices.ContainsFunc(pkg.Imports, t.mayUseJSON)
	}
	return t.usesJSON[path]
}

// addImplementations adds what may implement a method of one of the program's interfaces, besides
// the program's own types: a stream, or a dependency's type that the program uses.
func (s *errorSearch) addImplementations(method *types.Func, mention value) {
	streams := s.program.streams
	for _, required := range streams.requirements {
		if required.interfaceMethod == nil || required.interfaceMethod.Pos() != method.Pos() {
			continue
		}
		for _, u := range s.program.allUses() {
			node, isStream := streams.nodeByUse[u.expr.End()]
			if isStream && u.isFunction && streams.root(node) == streams.root(required.node) {
				s.addUse(*u, required.method)
			}
		}
	}

	wanted, _ := underlying(receiverType(method)).(*types.Interface)
	for _, typ := range s.dependencyTypes() {
		found, _, _ := types.LookupFieldOrMethod(typ, false, method.Pkg(), method.Name())
		if found != nil && types.Implements(typ, wanted) {
			s.addDependency(found, mention)
		}
	}
}

// dependencyTypes returns a pointer to each type of a dependency that the program has a value of.
// The types of JSON libraries are left out.
func (t *errorTracer) dependencyTypes() []types.Type {
	if t.foreignTypes != nil {
		return t.foreignTypes
	}
	t.foreignTypes = []types.Type{}
	isFound := map[*types.Named]bool{}
	for _, f := range t.program.files {
		for n := range ast.Preorder(f.syntax) {
			expr, _ := n.(ast.Expr)
			typ := f.info.TypeOf(expr)
			if isPointer(typ) {
				typ = elementType(typ)
			}
			named, isNamed := types.Unalias(typ).(*types.Named)
			if !isNamed || isFound[named] || named.Obj().Pkg() == nil {
				continue
			}
			isFound[named] = true
			isLibrary := inEncodingJSON(named.Obj()) || t.libraries.NameOf(named.Obj().Pkg().Path()) != ""
			if !isLibrary && !t.program.declares(named.Obj()) {
				t.foreignTypes = append(t.foreignTypes, types.NewPointer(named))
			}
		}
	}
	return t.foreignTypes
}
