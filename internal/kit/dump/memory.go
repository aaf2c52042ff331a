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
	// earlier is the memory of a value that this one is dumped beside, or nil.
	earlier *memory
	// numbers counts the references in the order in which they were met.
	numbers map[reference]int
	arrays  []array
}

type reference struct {
	address unsafe.Pointer
	typ     *typeInfo
	length  int
}

// An array is a slice's memory: its elements lie from start to end, and its
// spare capacity from there to limit.
type array struct {
	start, end, limit uintptr
	node              int // the offset of the slice in the dump
}

// another returns an empty memory with room for as much as m has.
func (m *memory) another() *memory {
	return &memory{numbers: make(map[reference]int, len(m.numbers)), arrays: make([]array, 0, len(m.arrays))}
}

// shared writes a Shared node if what v refers to has occurred before. That ends
// cycles, and shows a decoder that hands out the same memory twice.
func (d *Dumper) shared(v reflect.Value) bool {
	ref := reference{address: v.UnsafePointer(), typ: d.info(v.Type())}
	size := v.Type().Elem().Size()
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
	if v.Kind() == reflect.Slice {
		start := uintptr(ref.address)
		m.arrays = append(m.arrays, array{
			start: start,
			end:   start + size*uintptr(v.Len()),
			limit: start + size*uintptr(v.Cap()),
			node:  len(d.out.bytes()),
		})
	}
	return false
}

// Overlapping finds the slices in the last value on which an append would overwrite
// another slice. It returns the dump with those marked as Shared, or nil if there are none.
func (d *Dumper) Overlapping() Node {
	arrays := d.memory.arrays
	slices.SortFunc(arrays, func(a, b array) int { return cmp.Compare(a.start, b.start) })
	var marked Node
	for i := 1; i < len(arrays); i++ {
		a := arrays[i-1]
		nextStart := arrays[i].start
		if a.end <= nextStart && nextStart < a.limit {
			if marked == nil {
				marked = slices.Clone(d.out.bytes())
			}
			marked[a.node] = byte(Shared)
		}
	}
	return marked
}
