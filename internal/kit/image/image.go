// Package image copies a value from one process to another process of the same
// binary. A worker needs that to time a library's very first encoding: building
// the value with encoding/json would fill the caches that this call must find empty.
//
// An image is a value's memory, written out by reflection. It has unexported fields,
// the types in interfaces, and shared pointers. It lacks functions, channels and
// unsafe pointers, and a pointer to a global becomes one to a copy. That is close
// enough to time an encoding, but not to check one.
package image

import (
	"encoding/binary"
	"iter"
	"reflect"
	"unsafe"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// Of returns the image of the value that ptr points at.
func Of(ptr any) []byte {
	w := writer{seen: map[reference]int{}}
	w.value(reflect.ValueOf(ptr).Elem())
	return w.out
}

// A reference is a pointer or a map, either of which can close a cycle.
type reference struct {
	at  unsafe.Pointer
	typ reflect.Type
}

type writer struct {
	out  []byte
	seen map[reference]int
}

func (w *writer) number(n int) { w.out = binary.AppendVarint(w.out, int64(n)) }

// value writes an addressable value.
func (w *writer) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
	case reflect.String:
		w.number(v.Len())
		w.out = append(w.out, v.String()...)
	case reflect.Struct:
		for f := range fieldsOf(v) {
			w.value(f)
		}
	case reflect.Array:
		w.elements(v)
	case reflect.Slice, reflect.Interface, reflect.Pointer, reflect.Map:
		if v.IsNil() {
			w.number(isNil)
		} else {
			w.content(v)
		}
	default:
		w.out = append(w.out, memoryOf(v)...)
	}
}

// A value that can be nil starts with one of these, or with the number of an earlier reference.
const (
	isNil = -1
	isNew = -2
)

// content writes a slice, interface, pointer or map that is not nil.
func (w *writer) content(v reflect.Value) {
	if kind := v.Kind(); kind == reflect.Pointer || kind == reflect.Map {
		ref := reference{v.UnsafePointer(), v.Type()}
		if n, ok := w.seen[ref]; ok {
			w.number(n)
			return
		}
		w.seen[ref] = len(w.seen)
	}
	w.number(isNew)
	switch v.Kind() {
	case reflect.Slice:
		w.number(v.Len())
		w.elements(v)
	case reflect.Interface:
		w.number(offsetOf(v.Elem().Type()))
		w.value(addressable(v.Elem()))
	case reflect.Pointer:
		w.value(v.Elem())
	default:
		w.number(v.Len())
		for key, value := range v.Seq2() {
			w.value(addressable(key))
			w.value(addressable(value))
		}
	}
}

func (w *writer) elements(v reflect.Value) {
	for i := range v.Len() {
		w.value(v.Index(i))
	}
}

// fieldsOf yields a struct's fields by their addresses, since reflect does not hand out unexported
// fields otherwise. It leaves out those of a protobuf message that point into the runtime's tables.
func fieldsOf(v reflect.Value) iter.Seq[reflect.Value] {
	return func(yield func(reflect.Value) bool) {
		for field, value := range v.Fields() {
			if shape.IsMessageState(v.Type(), field) || shape.IsMessageExtensions(field.Type) {
				continue
			}
			if !yield(reflect.NewAt(field.Type, unsafe.Pointer(value.UnsafeAddr())).Elem()) {
				return
			}
		}
	}
}

func addressable(v reflect.Value) reflect.Value {
	a := reflect.New(v.Type()).Elem()
	a.Set(v)
	return a
}

// memoryOf returns the bytes of an addressable value, without a copy.
func memoryOf(v reflect.Value) []byte {
	return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}

// offsetOf names a type by its distance from int, which is the same in every
// process of a program, for all types that the compiler made.
func offsetOf(t reflect.Type) int {
	return int(reflect.ValueOf(t).Pointer() - reflect.ValueOf(reflect.TypeFor[int]()).Pointer())
}

// typeAt is the reverse of offsetOf.
func typeAt(offset int) reflect.Type {
	known := reflect.ValueOf(reflect.TypeFor[int]())
	return reflect.NewAt(known.Type().Elem(), unsafe.Add(known.UnsafePointer(), offset)).Interface().(reflect.Type)
}
