package fit

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// unknownType takes the place of an index into the shape, for a value whose type the shape
// does not give, such as that of a key that only an UnmarshalJSON method knows.
const unknownType = -1

// maxUnmatched limits the unmatched keys that are recorded. Without it, samples that hold
// a large map where the target has a struct could fill the memory.
const maxUnmatched = 1000

// A walker goes through documents together with the shape, and records what matches.
type walker struct {
	shape shape.Shape
	// document is the one that is being walked.
	document []byte

	// filled has the fields, and reached the types, that got a value other than null.
	filled  map[fieldID]bool
	reached map[int]bool
	// unmatched lists the keys that have no field, in the order in which they first occurred.
	unmatched     []*unmatchedKey
	unmatchedByID map[keyID]*unmatchedKey
}

// A fieldID identifies a field by the index of its struct in the shape, and its own index in the struct.
type fieldID struct{ typeIndex, fieldIndex int }

// A keyID identifies an unmatched key by its struct and its name. If the type is
// unknown, key is the whole pattern and not just the name.
type keyID struct {
	typeIndex int
	key       string
}

// An unmatchedKey is a key in the samples that has no field.
type unmatchedKey struct {
	// pattern, document, key and value describe its first occurrence.
	pattern    string
	document   []byte
	key, value rawjson.Value
	// underUnmarshaler is set if an UnmarshalJSON method gets the key, and so may still read it.
	underUnmarshaler bool
	// bytes is the size of all its occurrences, with their values.
	bytes int
}

// A position is where the walker is, in both the document and the shape.
type position struct {
	// typeIndex is the index of the value's type in the shape, or unknownType.
	typeIndex int
	// pattern is the value's JSON Pointer, with * for array indexes and map keys.
	pattern string
	// underUnmarshaler is set if the value is passed to an UnmarshalJSON method.
	underUnmarshaler bool
}

// element returns the position of the elements of the array or map at p.
func (p position) element(typeIndex int) position {
	p.typeIndex = typeIndex
	p.pattern += "/*"
	return p
}

// member returns the position of a key's value in the object at p.
func (p position) member(name string, typeIndex int) position {
	p.typeIndex = typeIndex
	p.pattern = pointer.Append(p.pattern, name)
	return p
}

func newWalker(s shape.Shape) *walker {
	return &walker{
		shape:         s,
		filled:        map[fieldID]bool{},
		reached:       map[int]bool{},
		unmatchedByID: map[keyID]*unmatchedKey{},
	}
}

func (w *walker) walkDocument(d sample.Document) {
	w.document = d.Data
	w.walk(d.Value(), position{typeIndex: rootType})
}

// typeAt returns a type of the shape. An unknown type is treated as one with an
// unmarshaler, since it may read anything.
func (w *walker) typeAt(typeIndex int) shape.Type {
	if typeIndex == unknownType {
		return shape.Type{Custom: true}
	}
	return w.shape[typeIndex]
}

func (w *walker) walk(v rawjson.Value, at position) {
	if v.Kind() != rawjson.Null {
		w.reached[at.typeIndex] = true
	}
	t := w.typeAt(at.typeIndex)
	if t.Custom {
		at.underUnmarshaler = true
	} else if t.Kind == shape.Leaf {
		// A leaf such as any or json.RawMessage takes the whole value, so no key in it is ignored.
		return
	}

	switch {
	case v.Kind() == rawjson.Array:
		elementType := unknownType
		if t.Kind == shape.List {
			elementType = t.Elem
		}
		elementAt := at.element(elementType)
		for item := range v.Items() {
			w.walk(item, elementAt)
		}
	case v.Kind() == rawjson.Object && t.Kind == shape.Map:
		elementAt := at.element(t.Elem)
		for _, value := range v.Members() {
			w.walk(value, elementAt)
		}
	case v.Kind() == rawjson.Object:
		for key, value := range v.Members() {
			w.walkMember(key, value, t.Fields, at)
		}
	}
}

// walkMember matches one member of an object with the fields of the object's type.
func (w *walker) walkMember(key, value rawjson.Value, fields []shape.Field, object position) {
	name := key.Text()
	i := findField(fields, name)
	if i < 0 {
		w.recordUnmatched(key, value, object)
		return
	}
	if value.Kind() != rawjson.Null {
		w.filled[fieldID{object.typeIndex, i}] = true
	}
	w.walk(value, object.member(name, fields[i].Type))
}

// findField returns the index of the field for a key, or -1. Like encoding/json, it prefers
// an exact match, and otherwise ignores case.
func findField(fields []shape.Field, key string) int {
	exact := slices.IndexFunc(fields, func(f shape.Field) bool { return f.Key == key || f.OtherKey != "" && f.OtherKey == key })
	if exact >= 0 {
		return exact
	}
	return slices.IndexFunc(fields, func(f shape.Field) bool { return strings.EqualFold(f.Key, key) })
}

// recordUnmatched records one occurrence of a key that has no field.
func (w *walker) recordUnmatched(key, value rawjson.Value, object position) {
	name := key.Text()
	at := object.member(name, unknownType)
	id := keyID{object.typeIndex, name}
	if object.typeIndex == unknownType {
		id.key = at.pattern
	}

	unmatched := w.unmatchedByID[id]
	if unmatched == nil {
		if len(w.unmatched) == maxUnmatched {
			return
		}
		unmatched = &unmatchedKey{
			pattern:          at.pattern,
			document:         w.document,
			key:              key,
			value:            value,
			underUnmarshaler: at.underUnmarshaler,
		}
		w.unmatched = append(w.unmatched, unmatched)
		w.unmatchedByID[id] = unmatched
	}
	unmatched.bytes += value.End() - key.Offset

	// An unmarshaler may read this key and still ignore some of the keys inside its value.
	if at.underUnmarshaler {
		w.walk(value, at)
	}
}

// unfilledFields returns the patterns of the fields within a type that got no value from
// any document. It does not list the fields inside such a field. visited has the types
// that were already searched, so that each is reported once and recursive types end.
func (w *walker) unfilledFields(typeIndex int, pattern string, visited map[int]bool) []string {
	if visited[typeIndex] {
		return nil
	}
	visited[typeIndex] = true

	t := w.shape[typeIndex]
	if t.Kind == shape.List || t.Kind == shape.Map {
		if w.reached[t.Elem] {
			return w.unfilledFields(t.Elem, pattern+"/*", visited)
		}
		// It was always empty. That matters only if its elements have fields.
		if !t.Custom && len(w.shape[t.Elem].Fields) > 0 {
			return []string{pattern + "/*"}
		}
	}

	var patterns []string
	anyFilled := false
	for i, field := range t.Fields {
		fieldPattern := pointer.Append(pattern, field.Key)
		switch {
		case w.filled[fieldID{typeIndex, i}]:
			anyFilled = true
			patterns = append(patterns, w.unfilledFields(field.Type, fieldPattern, visited)...)
		case t.Custom && !field.Tagged:
			// The unmarshaler may well fill an untagged field from some other key.
		default:
			patterns = append(patterns, diff.EscapeInvalidUTF8(fieldPattern))
		}
	}
	// If none of the keys matches a field, the unmarshaler reads a format of its own,
	// and the fields say nothing about it.
	if t.Custom && !anyFilled {
		return nil
	}
	return patterns
}
