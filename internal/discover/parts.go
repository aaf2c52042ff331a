package discover

import (
	"go/types"
	"slices"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// maxElements is how many elements of each list or map are searched for parts.
const maxElements = 3

// A Part is a value within a document that is a document for another type.
type Part struct {
	Type *Type
	// Pointer is its JSON Pointer, and Data a slice of the whole document.
	Pointer string
	Data    []byte
}

// Parts returns the values within a document for t that belong to other types of the
// module, an outer one before those within it. It leaves out null, and does not look into
// a value whose type has marshalers. A document that is not JSON has no parts.
func (m *Module) Parts(t *Type, document []byte) []Part {
	value, err := rawjson.Parse(document)
	if err != nil {
		return nil
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	search := partSearch{module: m, whole: t}
	search.visit(t.typ, value, "", 0)
	return search.parts
}

type partSearch struct {
	module *Module
	whole  *Type
	parts  []Part
}

func (s *partSearch) visit(t types.Type, value rawjson.Value, at string, depth int) {
	t = pointee(t)
	_, isBasic := t.(*types.Basic)
	if isBasic || value.Kind() == rawjson.Null || depth > maxNesting {
		return
	}
	owner := s.module.types[s.module.name(t)]
	if owner != nil && owner != s.whole {
		s.parts = append(s.parts, Part{Type: owner, Pointer: at, Data: value.Raw})
	}
	if s.module.hasMarshalers(t) {
		return
	}

	count := 0
	switch t := t.Underlying().(type) {
	case *types.Struct:
		fields := s.module.keyedFieldsOf(t)
		for key, member := range value.Members() {
			path := fields.lookup(key.Text())
			if path != nil && !isQuoted(path.last()) {
				s.visit(path.last().variable.Type(), member, pointer.Append(at, key.Text()), depth+1)
			}
		}
	case *types.Map:
		for key, member := range value.Members() {
			if count == maxElements {
				break
			}
			s.visit(t.Elem(), member, pointer.Append(at, key.Text()), depth+1)
			count++
		}
	case container:
		for element := range value.Items() {
			if count == maxElements || value.Kind() != rawjson.Array {
				break
			}
			s.visit(t.Elem(), element, pointer.Append(at, strconv.Itoa(count)), depth+1)
			count++
		}
	}
}

// isQuoted reports whether the tag option string puts a field's JSON into a string.
func isQuoted(f structField) bool {
	_, isScalar := pointee(f.variable.Type()).Underlying().(*types.Basic)
	return isScalar && slices.Contains(f.options(), stringOption)
}
