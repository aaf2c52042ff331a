package discover

import (
	"go/types"

	"github.com/marshalbench/marshalbench/internal/result"
)

// maxInstanceName ends the search in a generic type that contains ever larger
// instances of itself. The compiler refuses such a type.
const maxInstanceName = 2000

// follow adds the user's structs and types with marshalers that JSON finds in t.
func (m *Module) follow(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		m.followNamed(t)
	case *types.Map:
		m.follow(t.Key())
		m.follow(t.Elem())
	case *types.Chan: // JSON has no form for it
	case container:
		m.follow(t.Elem())
	case *types.Struct:
		for _, f := range declaredFields(t) {
			if !f.Hidden {
				m.followField(f.variable)
			}
		}
	}
}

func (m *Module) followField(field *types.Var) {
	m.noteNested(field.Type())
	m.follow(field.Type())
	if holdsInterface(field.Type()) {
		m.interfaceFields = append(m.interfaceFields, field)
		m.flow.followVariable(field)
	}
}

// noteNested notes the anonymous struct that t is or holds, if any, as part of another type.
func (m *Module) noteNested(t types.Type) {
	structType, ok := elementOf(t).(*types.Struct)
	if ok {
		key := fieldsKey(structType)
		m.nested[key] = append(m.nested[key], structType)
	}
}

func (m *Module) followNamed(t *types.Named) {
	name := m.name(t)
	d := m.declarations.of(t)
	mayHoldOwnTypes := d != nil || t.TypeArgs().Len() > 0
	if !mayHoldOwnTypes || m.followed[name] || len(name) > maxInstanceName {
		return
	}
	m.followed[name] = true

	json, text := declaredMarshalers(t)
	_, isStruct := t.Underlying().(*types.Struct)
	if m.isSelected(d) && (isStruct || json || text) {
		m.addReal(t, result.Place{})
	}
	if json {
		// A type such as Optional[T] keeps its value in a field that only its marshalers see.
		for argument := range t.TypeArgs().Types() {
			m.follow(argument)
		}
	}
	if !isStruct {
		m.noteNested(t.Underlying())
	}
	if json || !text {
		m.follow(t.Underlying())
	}
}
