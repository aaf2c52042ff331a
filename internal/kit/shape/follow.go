package shape

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
)

// Follow returns the struct field that a JSON Pointer ends in, or nil if it ends
// elsewhere. It also returns the pointer with * for each index and map key.
func (s Shape) Follow(path string) (field *Field, pattern string) {
	t := s[0]
	steps := strings.Split(path, "/")
	for n := 1; n < len(steps); n++ {
		field = t.field(pointer.Unescape(steps[n]))
		switch {
		case field != nil:
			t = s[field.Type]
		case t.Kind == List || t.Kind == Map:
			t = s[t.Elem]
			steps[n] = "*"
		default: // the rest of the pointer is not in the type
			return nil, strings.Join(steps, "/")
		}
	}
	return field, strings.Join(steps, "/")
}

// field returns the field with a key, or nil.
func (t Type) field(key string) *Field {
	for i := range t.Fields {
		if t.Fields[i].Key == key {
			return &t.Fields[i]
		}
	}
	return nil
}

// IsPlainAt reports whether no marshaler of the user's has a say in the value at a
// JSON Pointer. It is false if the pointer leads out of the shape.
func (s Shape) IsPlainAt(path string) bool {
	types, isInShape := s.typesAlong(path)
	return isInShape && !slices.ContainsFunc(types, func(t Type) bool {
		return t.HasMarshalers || t.Kind == Map && s[t.Key].HasMarshalers
	})
}

// typesAlong returns the root and each type that a JSON Pointer leads to, as far as that is in the shape.
func (s Shape) typesAlong(path string) (types []Type, isInShape bool) {
	t := s[0]
	types = []Type{t}
	for _, step := range pointer.Steps(path) {
		field := t.field(step)
		switch {
		case field != nil:
			t = s[field.Type]
		case t.Kind == List || t.Kind == Map:
			t = s[t.Elem]
		default:
			return types, false
		}
		types = append(types, t)
	}
	return types, true
}
