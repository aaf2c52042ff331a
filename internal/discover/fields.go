package discover

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// A structField is a field of a struct, with what encoding/json makes of it.
type structField struct {
	shape.Label
	variable *types.Var
	tag      string
}

// declaredFields returns the fields of a struct as they are written.
func declaredFields(s *types.Struct) []structField {
	fields := make([]structField, s.NumFields())
	for i := range fields {
		variable := s.Field(i)
		// Of a field's type, the rules ask only whether it is a struct.
		reflected := reflect.StructField{
			Name:      variable.Name(),
			Tag:       reflect.StructTag(s.Tag(i)),
			Anonymous: variable.Embedded(),
			Type:      reflect.TypeFor[int](),
		}
		if structOf(variable.Type()) != nil {
			reflected.Type = reflect.TypeFor[struct{}]()
		}
		if !variable.Exported() {
			reflected.PkgPath = "unexported"
		}
		fields[i] = structField{Label: shape.LabelOf(reflected), variable: variable, tag: s.Tag(i)}
	}
	return fields
}

// options returns the options in the field's tag.
func (f structField) options() []string {
	_, options, hasOptions := strings.Cut(reflect.StructTag(f.tag).Get("json"), ",")
	if !hasOptions {
		return nil
	}
	return strings.Split(options, ",")
}

// A fieldPath is a field, after the embedded fields through which it is promoted.
type fieldPath []structField

func (p fieldPath) last() structField { return p[len(p)-1] }

// dominates reports whether p keeps a key that other has too.
func (p fieldPath) dominates(other fieldPath) bool {
	return len(p) < len(other) || len(p) == len(other) && p.last().Tagged && !other.last().Tagged
}

// keyedFields has the fields of a struct, promoted ones included.
type keyedFields struct {
	// all also has the embedded and the hidden ones, and those that lose their key to another.
	all []fieldPath
	// visible has those that encoding/json reads and writes, and byKey indexes them.
	visible []fieldPath
	byKey   map[string]fieldPath
}

func (m *Module) keyedFieldsOf(s *types.Struct) *keyedFields {
	if m.keyedFields[s] != nil {
		return m.keyedFields[s]
	}
	fields := &keyedFields{all: collectFields(nil, []*types.Struct{s}), byKey: map[string]fieldPath{}}
	var keyed []fieldPath
	claims := map[string][]fieldPath{}
	for _, path := range fields.all {
		f := path.last()
		if !f.Hidden && !f.Promotes {
			keyed = append(keyed, path)
			claims[f.Key] = append(claims[f.Key], path)
		}
	}
	for _, path := range keyed {
		key := path.last().Key
		dominated := 0
		for _, other := range claims[key] {
			if path.dominates(other) {
				dominated++
			}
		}
		if dominated == len(claims[key])-1 {
			fields.visible = append(fields.visible, path)
			fields.byKey[key] = path
		}
	}
	m.keyedFields[s] = fields
	return fields
}

// collectFields lists the fields of the last struct in a chain of embedded structs, to which prefix leads.
func collectFields(prefix fieldPath, chain []*types.Struct) []fieldPath {
	var paths []fieldPath
	for _, f := range declaredFields(chain[len(chain)-1]) {
		path := append(slices.Clip(prefix), f)
		paths = append(paths, path)
		if !f.Promotes {
			continue
		}
		// Two instances of a generic struct are not the same struct, so the variables are compared too.
		embedded := structOf(f.variable.Type())
		isCycle := slices.Contains(chain, embedded) ||
			slices.ContainsFunc(prefix, func(outer structField) bool { return outer.variable.Pos() == f.variable.Pos() })
		if !isCycle {
			paths = append(paths, collectFields(path, append(chain, embedded))...)
		}
	}
	return paths
}

// lookup returns the field into which encoding/json decodes a key, or nil.
func (k *keyedFields) lookup(key string) fieldPath {
	if k.byKey[key] != nil {
		return k.byKey[key]
	}
	for _, path := range k.visible {
		if strings.EqualFold(path.last().Key, key) {
			return path
		}
	}
	return nil
}

// lookupAny returns the least deeply embedded field with a Go name or a key, even if
// encoding/json ignores it. It returns nil if there is none.
func (k *keyedFields) lookupAny(name string) fieldPath {
	var found fieldPath
	for _, path := range k.all {
		matches := path.last().variable.Name() == name || path.last().Key == name
		if matches && (found == nil || len(path) < len(found)) {
			found = path
		}
	}
	return found
}
