package recorder

import (
	"math/bits"
	"reflect"
	"sync"
	"sync/atomic"
)

// A counter counts the calls that were passed one type.
type counter struct {
	// passed is that type, and typ is the same without the pointers that lead to it.
	passed, typ reflect.Type
	isInterface bool
	// A call that begins while no other is running is outermost. Such calls are counted
	// apart, so that the many from inside marshalers do not crowd them out of the samples.
	alone, overlapping [2]atomic.Int64 // by Op
}

// add counts a call, and returns how many like it came before.
func (c *counter) add(op Op, alone bool) int64 {
	if alone {
		return c.alone[op].Add(1) - 1
	}
	return c.overlapping[op].Add(1) - 1
}

// counters has a counter for each type.
type counters struct {
	all sync.Map // from reflect.Type to *counter
	// recent is a cache in front of all, by the type's address. Every call pays for this lookup.
	recent [1024]atomic.Pointer[counter]
}

func (c *counters) of(passed reflect.Type) *counter {
	const alignment = 32
	slot := &c.recent[reflect.ValueOf(passed).Pointer()/alignment%uintptr(len(c.recent))]
	found := slot.Load()
	if found != nil && found.passed == passed {
		return found
	}
	stored, ok := c.all.Load(passed)
	if !ok {
		typ := withoutPointers(passed)
		fresh := &counter{passed: passed, typ: typ, isInterface: typ.Kind() == reflect.Interface}
		stored, _ = c.all.LoadOrStore(passed, fresh)
	}
	found = stored.(*counter)
	slot.Store(found)
	return found
}

// exactCalls is the number of calls on a counter that are all sampled. It is a power of two.
const exactCalls = 1024

// sampleWeight returns how many calls the one after n others stands for, or 0 if it is not sampled.
//
// Later calls are divided into blocks, which double in length whenever the count has doubled.
// One call in each block is sampled. Its position varies, so that calls which take turns
// in a loop each get their share.
func sampleWeight(n int64) int64 {
	if n < exactCalls {
		return 1
	}
	length := uint64(1) << bits.Len64(uint64(n)/exactCalls)
	offset := uint64(n) & (length - 1)
	if offset != scramble(uint64(n)-offset)&(length-1) {
		return 0
	}
	return int64(length)
}

// scramble makes each bit of the result depend on every bit of x.
func scramble(x uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * odd
	x = (x ^ x>>29) * odd
	return x ^ x>>32
}

// maxPointers is the longest chain of pointers that is followed. A longer one is a cycle.
const maxPointers = 32

func withoutPointers(t reflect.Type) reflect.Type {
	for i := 0; i < maxPointers && t.Kind() == reflect.Pointer; i++ {
		t = t.Elem()
	}
	return t
}

// concreteType follows pointers and interfaces as far as encoding/json does. Decoding
// goes on through an interface only if that holds a pointer, and else replaces its value.
func concreteType(v reflect.Value, op Op) reflect.Type {
	for range maxPointers {
		isInterface := v.Kind() == reflect.Interface
		if !isInterface && v.Kind() != reflect.Pointer || v.IsNil() {
			break
		}
		next := v.Elem()
		if isInterface && op == Decode && (next.Kind() != reflect.Pointer || next.IsNil()) {
			break
		}
		v = next
	}
	return v.Type()
}
