// Package sites records which swapped call sites run. A call site is a place in the
// user's code whose call of encoding/json was rewritten to use another library.
//
// In a build that is made for this purpose, each such call goes through [Wrap].
// The build that is timed has no calls of this package.
package sites

import (
	"maps"
	"reflect"
	"slices"
	"sync"
)

// record is global because the user's code has no other way to reach the worker.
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
	replaceRecord(map[int]bool{})
	f()
	return slices.Sorted(maps.Keys(replaceRecord(nil)))
}

// replaceRecord starts a new record, or stops recording with nil, and returns the last.
func replaceRecord(next map[int]bool) (last map[int]bool) {
	record.Lock()
	defer record.Unlock()
	last = record.ran
	record.ran = next
	return last
}
