package shape

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// A Label is what a struct field is called in JSON.
type Label struct {
	// Key is the JSON key, or the Go name of a field that has none.
	Key string
	// Tagged is set if the key comes from the tag.
	Tagged bool
	// Options is what follows the key in the tag.
	Options string
	// Hidden is set when encoding/json leaves the field out.
	Hidden bool
	// Promotes is set for an embedded struct, whose fields count as the parent's.
	Promotes bool
}

// LabelOf applies the rules of encoding/json to one field.
func LabelOf(f reflect.StructField) Label {
	embedsStruct := f.Anonymous && indirect(f.Type).Kind() == reflect.Struct
	tag := f.Tag.Get("json")
	if tag == "-" || !f.IsExported() && !embedsStruct {
		return Label{Key: f.Name, Hidden: true}
	}
	key, options, _ := strings.Cut(tag, ",")
	if validKey(key) {
		return Label{Key: key, Tagged: true, Options: options}
	}
	return Label{Key: f.Name, Options: options, Promotes: embedsStruct}
}

// validKey reports whether encoding/json accepts a key in a tag.
func validKey(key string) bool {
	return key != "" && !strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

type field struct {
	Label
	typ   reflect.Type
	index []int // as in [reflect.StructField]: one for a struct's own field, and one more for each embedding
}

// KeyedFields returns the index, as in [reflect.Type.FieldByIndex], of each field that JSON has a
// key for. A field has none if it is hidden, or if another field takes its key.
func KeyedFields(t reflect.Type) [][]int {
	var indexes [][]int
	for _, f := range fieldsOf(t) {
		indexes = append(indexes, f.index)
	}
	return indexes
}

// fieldsOf returns the fields of a struct that have a key, promoted ones
// included, in the order in which they are declared.
func fieldsOf(t reflect.Type) []field {
	all := collect([]reflect.Type{t}, nil)
	byKey := map[string][]int{}
	for i, f := range all {
		byKey[f.Key] = append(byKey[f.Key], i)
	}
	var fields []field
	for i, f := range all {
		keepsKey := true
		for _, other := range byKey[f.Key] {
			if other != i && !f.dominates(all[other]) {
				keepsKey = false
			}
		}
		if keepsKey {
			fields = append(fields, f)
		}
	}
	return fields
}

// nearKeys returns what a library might take for a key of a struct, though
// encoding/json does not: Go names, hidden fields, and keys in conflict.
// hidden counts those that come before the Go names of tagged fields.
func nearKeys(t reflect.Type, keyed []field) (near []string, hidden int) {
	taken := map[string]bool{}
	for _, f := range keyed {
		taken[strings.ToLower(f.Key)] = true
	}
	consider := func(key string) {
		lower := strings.ToLower(key)
		if key != "" && !taken[lower] {
			near = append(near, key)
			taken[lower] = true
		}
	}
	for _, f := range collect([]reflect.Type{t}, nil) {
		consider(f.Key)
	}
	// The Go name of a tagged field is the least likely to be read, so those come last.
	for _, tagged := range []bool{false, true} {
		hidden = len(near)
		for f := range t.Fields() {
			if LabelOf(f).Tagged == tagged {
				key, _, _ := strings.Cut(f.Tag.Get("json"), ",")
				consider(f.Name)
				consider(key)
			}
		}
	}
	const maxNearKeys = 20
	return near[:min(len(near), maxNearKeys)], min(hidden, maxNearKeys)
}

// dominates reports whether f keeps a key that other has too. If neither of two
// fields dominates, encoding/json ignores both.
func (f field) dominates(other field) bool {
	return len(f.index) < len(other.index) || len(f.index) == len(other.index) && f.Tagged && !other.Tagged
}

// collect lists the fields of the last struct in a chain of embedded structs, which is at the index outer.
func collect(chain []reflect.Type, outer []int) []field {
	var fields []field
	for f := range chain[len(chain)-1].Fields() {
		index := slices.Concat(outer, f.Index)
		switch label := LabelOf(f); {
		case label.Hidden:
		case !label.Promotes:
			fields = append(fields, field{label, f.Type, index})
		case !slices.Contains(chain, indirect(f.Type)):
			fields = append(fields, collect(append(chain, indirect(f.Type)), index)...)
		}
	}
	return fields
}
