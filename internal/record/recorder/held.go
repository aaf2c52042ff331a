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
// type. It reads only what encoding/json reads. The list ends with an empty entry if v or
// one of the listed values would otherwise seem to hold nothing when it may.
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
	if f.incomplete {
		return append(f.held, Held{})
	}
	return f.held
}

type heldFinder struct {
	mainPackage string
	fields      map[reflect.Type][]jsonField
	// path leads to the value that is being visited.
	path   []step
	visits int
	// insideListed is set while the visit is within a value in held.
	insideListed bool
	// incomplete is set if the search gave up, or left out something within a listed value.
	incomplete bool
	held       []Held
	// heldTypes has the types in held.
	heldTypes []reflect.Type
}

func (f *heldFinder) visit(v reflect.Value, depth int) {
	f.visits++
	if depth > maxDepth || f.visits > maxVisits {
		f.incomplete = true
		return
	}
	if !v.IsValid() {
		return
	}
	if v.Kind() == reflect.Interface {
		f.visitInterface(v, depth)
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

func (f *heldFinder) visitInterface(v reflect.Value, depth int) {
	wasInside := f.insideListed
	// Decoding cannot choose a type for an interface that has methods.
	if !v.IsNil() && (v.NumMethod() > 0 || !survivesDecoding(v.Elem())) {
		f.add(withoutPointers(v.Elem().Type()))
	}
	f.visit(v.Elem(), depth+1)
	f.insideListed = wasInside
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
		f.incomplete = f.incomplete || f.insideListed
		return
	}
	f.insideListed = true
	held := Held{Pointer: pointerTo(f.path)}
	if !isScalar(t) || isMarshaler(reflect.PointerTo(t)) {
		held.Type = describe(t, f.mainPackage)
	}
	f.held = append(f.held, held)
	f.heldTypes = append(f.heldTypes, t)
}
