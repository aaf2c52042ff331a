package discover

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

// search adds the types that the code alone shows.
func (m *Module) search() {
	var named, anonymous []*declaration
	for _, d := range m.declarations.all {
		switch {
		case !m.isSelected(d) || !isMarkedForJSON(d.typ):
		case d.definition != nil:
			named = append(named, d)
		default:
			anonymous = append(anonymous, d)
		}
	}
	m.flow.followCalls()
	named = append(named, m.messagesInUntracedValues()...)
	for _, d := range named {
		m.addDeclared(d)
	}
	for _, d := range anonymous {
		if !m.isNested(d) {
			m.addDeclared(d)
		}
	}
	for _, d := range slices.Concat(named, anonymous) {
		if m.generics.isGeneric(d.typ) && !m.instantiated[d] && !m.isNested(d) {
			m.addPlaceholder(d)
		}
	}
}

// isSelected reports whether d, which may be nil, is in a package whose types are wanted.
func (m *Module) isSelected(d *declaration) bool {
	return d != nil && m.scope.Selected[d.pkg.Types.Path()]
}

// isMarkedForJSON reports whether a type has a json tag, or declares a JSON marshaler. The
// tags of a generated message do not count: every one has them, and protojson does not read them.
func isMarkedForJSON(t types.Type) bool {
	named, ok := t.(*types.Named)
	if ok {
		hasJSONMarshaler, _ := declaredMarshalers(named)
		if hasJSONMarshaler {
			return true
		}
	}
	return !isMessage(t) && hasTag(t.Underlying())
}

// hasTag looks for a json tag in a struct, and in the anonymous structs within it.
func hasTag(t types.Type) bool {
	structType, ok := elementOf(t).(*types.Struct)
	if !ok {
		return false
	}
	for _, f := range declaredFields(structType) {
		_, tagged := reflect.StructTag(f.tag).Lookup("json")
		if tagged || !f.Hidden && hasTag(f.variable.Type()) {
			return true
		}
	}
	return false
}

// isNested reports whether d is an anonymous struct that is part of a JSON type. A
// literal for such a part has to spell the struct again, which does not make another type.
func (m *Module) isNested(d *declaration) bool {
	structType, ok := d.typ.(*types.Struct)
	return ok && slices.ContainsFunc(m.nested[fieldsKey(structType)], func(other *types.Struct) bool {
		return m.declarations.of(other) == d || types.Identical(other, structType)
	})
}

// addDeclared adds a declared type, or those instances of a generic one that the code has.
func (m *Module) addDeclared(d *declaration) {
	for _, t := range m.generics.instances(d.typ) {
		m.addWithFields(t, result.Place{})
	}
}

// addFlowing adds the type of an expression whose value reaches a JSON call.
func (m *Module) addFlowing(value expression) {
	for _, t := range m.generics.instances(value.typ()) {
		element := elementOf(t)
		d := m.declarations.of(element)
		isDependencyType := d == nil && m.scope.Selected[value.pkg.Types.Path()] && hasTag(element.Underlying())
		if isDependencyType || m.isSelected(d) && m.hasJSONForm(element) {
			m.addWithFields(element, m.placeAt(value.pkg, value.expr.Pos()))
		}
		m.follow(t)
	}
}

// hasJSONForm reports whether a value of t is worth decoding and encoding by itself.
func (m *Module) hasJSONForm(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Interface:
		return false
	case *types.Signature, *types.Chan:
		return m.hasMarshalers(t)
	}
	return true
}

// addWithFields adds a type that the code or the recording shows, and the types within it.
func (m *Module) addWithFields(t types.Type, use result.Place) *Type {
	added := m.addReal(t, use)
	m.follow(t)
	return added
}

// addReal adds a type that is no placeholder, and removes the placeholder that stood for it.
func (m *Module) addReal(t types.Type, use result.Place) *Type {
	added := m.add(t, use)
	d := m.declarations.of(t)
	if d == nil {
		return added
	}
	m.instantiated[d] = true
	placeholder := m.placeholders[d]
	delete(m.placeholders, d)
	if placeholder != nil && placeholder != added {
		delete(m.types, placeholder.Name)
	}
	return added
}

// addPlaceholder adds a generic type of which the code has no instance.
func (m *Module) addPlaceholder(d *declaration) {
	t := m.generics.simpleInstance(d.typ)
	if t == nil {
		m.placeholders[d] = m.add(d.typ, result.Place{})
		return
	}
	m.placeholders[d] = m.addWithFields(t, result.Place{})
}
