package discover

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Field is a struct field in the user's code, or a whole type if the place names no field.
//
// The place's Type is the type in whose declaration the field is written, without type
// arguments. A field of an anonymous struct within it has a name such as Meta.ID.
type Field struct {
	result.Place
	// Options is what follows the key in its json tag.
	Options string
}

// Locate returns the innermost of the user's fields on a JSON Pointer into t, or the
// place of t if there is none. A step may be * for any index or map key, and the last
// may be the Go name of a field that has no key.
func (m *Module) Locate(t *Type, jsonPointer string) Field {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.lastOwnField(t, m.fieldsOn(t.typ, jsonPointer))
}

// fieldsOn returns the fields that a JSON Pointer leads through, as far as it fits the type.
func (m *Module) fieldsOn(t types.Type, jsonPointer string) []structField {
	var fields []structField
	steps := pointer.Steps(jsonPointer)
	for i, step := range steps {
		switch current := pointee(t).Underlying().(type) {
		case *types.Struct:
			path := m.keyedFieldsOf(current).lookup(step)
			if path == nil && i == len(steps)-1 {
				path = m.keyedFieldsOf(current).lookupAny(step)
			}
			if path == nil {
				return fields
			}
			fields = append(fields, path...)
			t = path.last().variable.Type()
		case *types.Map:
			t = current.Elem()
		case container:
			if step != "*" && strings.Trim(step, "0123456789") != "" {
				return fields
			}
			t = current.Elem()
		default:
			return fields
		}
	}
	return fields
}

// lastOwnField returns the last of the fields that the user declares, or else the place of t.
func (m *Module) lastOwnField(t *Type, fields []structField) Field {
	for _, f := range slices.Backward(fields) {
		if place, ok := m.placeOfField(f.variable); ok {
			return Field{Place: place, Options: strings.Join(f.options(), ",")}
		}
	}
	return Field{Place: t.Place}
}

// placeOfField returns false for a field that the user does not declare.
func (m *Module) placeOfField(field *types.Var) (place result.Place, ok bool) {
	declared, ok := m.declarations.fields[field.Pos()]
	if !ok {
		return result.Place{}, false
	}
	place = m.placeAt(declared.owner.pkg, field.Pos())
	// A declaration in a test file has no unique name.
	place.Type = place.Package + "." + cmp.Or(declared.owner.name, declared.owner.label, "struct")
	place.Field = declared.name
	return place, true
}
