// Package sites records which swapped call sites run. Only a build that is made
// for that purpose has calls to it; the one that is timed has none.
package sites

import (
	"maps"
	"reflect"
	"slices"
	"sync"
)

// The user's code has no other way to reach the worker than through a global.
var record struct {
	sync.Mutex
	ran map[int]bool // nil while nothing is recorded
}

// Wrap returns a function that notes the site whenever it calls f.
func Wrap[Function any](site int, f Function) Function {
	inner := reflect.ValueOf(f)
	return reflect.MakeFunc(inner.Type(), func(args []reflect.Value) []reflect.Value {
		record.Lock()
		if record.ran != nil {
			record.ran[site] = true
		}
		record.Unlock()
		if inner.Type().IsVariadic() {
			return inner.CallSlice(args)
		}
		return inner.Call(args)
	}).Interface().(Function)
}

// During returns the sites that run while f does.
func During(f func()) []int {
	exchange(map[int]bool{})
	f()
	return slices.Sorted(maps.Keys(exchange(nil)))
}

func exchange(next map[int]bool) (last map[int]bool) {
	record.Lock()
	defer record.Unlock()
	last, record.ran = record.ran, next
	return last
}
