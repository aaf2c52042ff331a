package recorder

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// The limits on the search for held values.
const (
	// After maxHeld values, only those of a new type are listed, up to twice as many in all.
	maxHeld = 32
	// A value that was encoded has no cycle, except in a field that its IsZero method left out.
	maxDepth  = 1000
	maxVisits = 2 * MaxDocumentSize
)

// findHeld lists the values in v's interfaces that decoding would bring back as another
// type. It reads only what encoding/json reads. If v is too large or too deep to search, the
// list has at least an empty entry.
func findHeld(v any, mainPackage string) []Held {
	f := heldFinder{mainPackage: mainPackage, fields: map[reflect.Type][]jsonField{}}
	// The interfaces that lead to the value itself are not part of the recorded type.
	root := reflect.ValueOf(v)
	for range maxPointers {
		if root.Kind() == reflect.Pointer || root.Kind() == reflect.Interface {
			root = root.Elem()
		}
	}
	f.visit(root, 0)
	if f.gaveUp && len(f.held) == 0 {
		return []Held{{}}
	}
	return f.held
}

type heldFinder struct {
	mainPackage string
	fields      map[reflect.Type][]jsonField
	// path leads to the value that is being visited.
	path   []step
	visits int
	gaveUp bool
	held   []Held
	// heldTypes has the types in held.
	heldTypes []reflect.Type
}

// A step is a key of an object or an index of an array.
type step struct {
	text string
	// unknown is set for a map's key that one of its methods spells.
	unknown bool
}

func (f *heldFinder) visit(v reflect.Value, depth int) {
	f.visits++
	if depth > maxDepth || f.visits > maxVisits {
		f.gaveUp = true
		return
	}
	if !v.IsValid() {
		return
	}
	if v.Kind() == reflect.Interface {
		// Decoding cannot choose a type for an interface that has methods.
		if !v.IsNil() && (v.NumMethod() > 0 || !survivesDecoding(v.Elem())) {
			f.add(withoutPointers(v.Elem().Type()))
		}
		f.visit(v.Elem(), depth+1)
		return
	}
	if !canHold(v.Type()) || isMarshaler(v.Type()) || v.CanAddr() && isMarshaler(reflect.PointerTo(v.Type())) {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		f.visit(v.Elem(), depth+1)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			f.visitAt(step{text: strconv.Itoa(i)}, v.Index(i), depth)
		}
	case reflect.Map:
		f.visitMap(v, depth)
	case reflect.Struct:
		f.visitStruct(v, depth)
	}
}

func (f *heldFinder) visitAt(at step, v reflect.Value, depth int) {
	f.path = append(f.path, at)
	f.visit(v, depth+1)
	f.path = f.path[:len(f.path)-1]
}

func (f *heldFinder) visitMap(v reflect.Value, depth int) {
	type member struct {
		key   step
		value reflect.Value
	}
	var members []member
	for key, value := range v.Seq2() {
		members = append(members, member{stepFor(key), value})
	}
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.key.text, b.key.text) })
	for _, m := range members {
		f.visitAt(m.key, m.value, depth)
	}
}

func (f *heldFinder) visitStruct(v reflect.Value, depth int) {
	fields, ok := f.fields[v.Type()]
	if !ok {
		fields = jsonFields(v.Type())
		f.fields[v.Type()] = fields
	}
	for _, field := range fields {
		// The error is for a nil pointer to an embedded struct, whose fields are not written.
		if value, err := v.FieldByIndexErr(field.index); err == nil {
			f.visitAt(step{text: field.key}, value, depth)
		}
	}
}

// add lists a value of this type at the current path.
func (f *heldFinder) add(t reflect.Type) {
	if len(f.held) >= 2*maxHeld || len(f.held) >= maxHeld && slices.Contains(f.heldTypes, t) {
		return
	}
	held := Held{Pointer: pointerTo(f.path)}
	if !isScalar(t) || isMarshaler(reflect.PointerTo(t)) {
		held.Type = describe(t, f.mainPackage)
	}
	f.held = append(f.held, held)
	f.heldTypes = append(f.heldTypes, t)
}

func stepFor(key reflect.Value) step {
	switch {
	case key.Kind() == reflect.String:
		return step{text: key.String()}
	case key.CanInt() && !isMarshaler(key.Type()):
		return step{text: strconv.FormatInt(key.Int(), 10)}
	case key.CanUint() && !isMarshaler(key.Type()):
		return step{text: strconv.FormatUint(key.Uint(), 10)}
	default:
		return step{unknown: true}
	}
}

// pointerTo returns a path as a JSON Pointer, or "" if a step is unknown.
func pointerTo(path []step) string {
	escaper := strings.NewReplacer("~", "~0", "/", "~1")
	var pointer strings.Builder
	for _, s := range path {
		if s.unknown {
			return ""
		}
		pointer.WriteString("/" + escaper.Replace(s.text))
	}
	return pointer.String()
}
