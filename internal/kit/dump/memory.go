package dump

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"unsafe"
)

// A memory is what a value's pointers, maps and slices refer to.
type memory struct {
	earlier *memory
	numbers map[reference]int
	arrays  []array
}

type reference struct {
	address unsafe.Pointer
	typ     reflect.Type
	length  int
}

// An array is where a slice's elements are, and its capacity beyond them.
type array struct {
	start, end, limit uintptr
	node              int // the offset of the slice in the dump
}

// shared writes a Shared node if what v refers to has occurred before. That ends
// cycles, and shows a decoder that hands out the same memory twice.
func (d *Dumper) shared(v reflect.Value) bool {
	ref, size := reference{address: v.UnsafePointer(), typ: v.Type()}, v.Type().Elem().Size()
	if v.Kind() == reflect.Slice {
		ref.length = v.Len()
	}
	// Whether things of no size have the same address is an accident.
	if v.Kind() != reflect.Map && size == 0 || v.Kind() == reflect.Slice && v.Len() == 0 {
		return false
	}
	for m := d.memory; m != nil; m = m.earlier {
		if number, ok := m.numbers[ref]; ok {
			d.leaf(Shared, strconv.Itoa(number))
			return true
		}
	}

	m := d.memory
	if m.numbers == nil {
		m.numbers = map[reference]int{}
	}
	m.numbers[ref] = len(m.numbers)
	if start := uintptr(ref.address); v.Kind() == reflect.Slice {
		m.arrays = append(m.arrays, array{start, start + size*uintptr(v.Len()), start + size*uintptr(v.Cap()), len(d.out)})
	}
	return false
}

// Crowded returns the last dump with those slices marked as Shared that an
// append would extend into another one, or nil if there are none.
func (d *Dumper) Crowded() Node {
	arrays := d.memory.arrays
	slices.SortFunc(arrays, func(a, b array) int { return cmp.Compare(a.start, b.start) })
	var marked Node
	for i := 1; i < len(arrays); i++ {
		if a, next := arrays[i-1], arrays[i].start; a.end <= next && next < a.limit {
			if marked == nil {
				marked = slices.Clone(d.out)
			}
			marked[a.node] = byte(Shared)
		}
	}
	return marked
}
