package discover

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

// AddUndeclaredTypes adds the types that the code gives to JSON, and that the user does not declare: unnamed
// ones such as []Order or map[string]int, those without tags such as time.Duration, and error.
// Each is added only for those of the operations that the code does with it, unless the tests recorded it.
func (m *Module) AddUndeclaredTypes(ops []result.Op) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, op := range ops {
		flow := m.flow.restarted(func(value expression) { m.addUndeclaredValue(value, op) })
		for _, argument := range flow.arguments {
			if argument.decodes() == op.Decodes() {
				flow.follow(argument.expression)
			}
		}
		if op.Decodes() {
			continue
		}
		for _, field := range m.interfaceFields {
			flow.followVariable(field)
			m.addErrorField(field, op)
		}
	}
}

func (m *Module) addUndeclaredValue(value expression, op result.Op) {
	if !m.scope.Selected[value.pkg.Types.Path()] {
		return
	}
	_, isLiteral := ast.Unparen(value.expr).(*ast.CompositeLit)
	for _, t := range m.generics.instances(value.typ()) {
		if isLiteral {
			t = withoutContainer(t)
		}
		t = pointee(t)
		// Nothing is decoded into an error.
		isWanted := m.hasJSONForm(t) && !isPlain(t) || isErrorInterface(t) && !op.Decodes()
		if isWanted && m.declarations.of(t) == nil {
			m.addUndeclared(t, m.placeAt(value.pkg, value.expr.Pos()), op)
		}
	}
}

// addErrorField adds the type error for a field that holds one. Other modules may be the only ones to set it.
func (m *Module) addErrorField(field *types.Var, op result.Op) {
	element := innermostElement(field.Type())
	if pkg := m.packages.byPath[field.Pkg().Path()]; isErrorInterface(element) && isOwn(pkg) {
		m.addUndeclared(element, m.placeAt(pkg, field.Pos()), op)
	}
}

func (m *Module) addUndeclared(t types.Type, use result.Place, op result.Op) {
	isNew := m.types[m.name(t)] == nil
	added := m.add(t, use)
	if (isNew || added.OnlyOps != nil) && !slices.Contains(added.OnlyOps, op) {
		added.OnlyOps = append(added.OnlyOps, op)
	}
}

// withoutContainer returns the element of the type of a slice or map literal. Such a literal is
// never nil, so only its elements can be written differently, unless they are bytes or have other keys than strings.
func withoutContainer(t types.Type) types.Type {
	switch t := types.Unalias(t).(type) {
	case *types.Slice:
		if !types.Identical(t.Elem().Underlying(), types.Typ[types.Byte]) {
			return t.Elem()
		}
	case *types.Map:
		if types.Identical(t.Key(), types.Typ[types.String]) {
			return t.Elem()
		}
	}
	return t
}

func isErrorInterface(t types.Type) bool {
	return types.Identical(t, types.Universe.Lookup("error").Type())
}
