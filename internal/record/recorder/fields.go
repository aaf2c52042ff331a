package recorder

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// A jsonField is a field that encoding/json writes, perhaps from an embedded struct.
type jsonField struct {
	key    string
	index  []int
	tagged bool
}

// jsonFields returns the fields that encoding/json writes for a struct type, in their order.
func jsonFields(t reflect.Type) []jsonField {
	all := collectFields(t, nil, nil)
	var written []jsonField
	for _, field := range all {
		if !slices.ContainsFunc(all, field.isHiddenBy) {
			written = append(written, field)
		}
	}
	return written
}

// isHiddenBy applies the rule for fields with one key: the least deeply embedded
// wins, and then the one with a tag. If there is no winner, none is written.
func (f jsonField) isHiddenBy(other jsonField) bool {
	if other.key != f.key || slices.Equal(other.index, f.index) {
		return false
	}
	if len(other.index) != len(f.index) {
		return len(other.index) < len(f.index)
	}
	return other.tagged || !f.tagged
}

// collectFields lists the fields of t, which is embedded at index within the enclosing types.
func collectFields(t reflect.Type, index []int, enclosing []reflect.Type) []jsonField {
	if slices.Contains(enclosing, t) {
		return nil
	}
	var fields []jsonField
	for field := range t.Fields() {
		fieldType := field.Type
		if fieldType.Kind() == reflect.Pointer {
			fieldType = fieldType.Elem()
		}
		isEmbeddedStruct := field.Anonymous && fieldType.Kind() == reflect.Struct
		tag := field.Tag.Get("json")
		if tag == "-" || !field.IsExported() && !isEmbeddedStruct {
			continue
		}
		fieldIndex := slices.Concat(index, field.Index)
		key, _, _ := strings.Cut(tag, ",")
		switch {
		case key != "" && !strings.ContainsFunc(key, isBarredFromKeys):
			fields = append(fields, jsonField{key: key, index: fieldIndex, tagged: true})
		case isEmbeddedStruct:
			fields = append(fields, collectFields(fieldType, fieldIndex, append(enclosing, t))...)
		default:
			fields = append(fields, jsonField{key: field.Name, index: fieldIndex})
		}
	}
	return fields
}

// isBarredFromKeys reports whether encoding/json ignores the name in a tag that has this character.
func isBarredFromKeys(c rune) bool {
	return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", c)
}
