package image

import (
	"encoding/binary"
	"reflect"
)

// Restore fills the zero value that ptr points at. The image must be of its
// type, and come from the same binary.
func Restore(image []byte, ptr any) {
	r := reader{rest: image}
	r.value(reflect.ValueOf(ptr).Elem())
}

type reader struct {
	rest []byte
	seen []reflect.Value // the pointers and maps so far, by their numbers
}

func (r *reader) number() int {
	n, size := binary.Varint(r.rest)
	r.rest = r.rest[size:]
	return int(n)
}

func (r *reader) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
	case reflect.String:
		n := r.number()
		v.SetString(string(r.rest[:n]))
		r.rest = r.rest[n:]
	case reflect.Struct:
		for f := range fieldsOf(v) {
			r.value(f)
		}
	case reflect.Array:
		r.elements(v)
	case reflect.Slice, reflect.Interface, reflect.Pointer, reflect.Map:
		if n := r.number(); n == isNew {
			r.content(v)
		} else if n != isNil {
			v.Set(r.seen[n])
		}
	default:
		n := copy(memoryOf(v), r.rest)
		r.rest = r.rest[n:]
	}
}

// content reads a slice, interface, pointer or map that is not nil and has not occurred before.
func (r *reader) content(v reflect.Value) {
	switch t := v.Type(); t.Kind() {
	case reflect.Slice:
		n := r.number()
		v.Set(reflect.MakeSlice(t, n, n))
		r.elements(v)
	case reflect.Interface:
		v.Set(r.newValue(typeAt(r.number())))
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		r.seen = append(r.seen, addressable(v))
		r.value(v.Elem())
	default:
		v.Set(reflect.MakeMap(t))
		r.seen = append(r.seen, addressable(v))
		for range r.number() {
			v.SetMapIndex(r.newValue(t.Key()), r.newValue(t.Elem()))
		}
	}
}

// newValue reads a value of the given type.
func (r *reader) newValue(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	r.value(v)
	return v
}

func (r *reader) elements(v reflect.Value) {
	for i := range v.Len() {
		r.value(v.Index(i))
	}
}
