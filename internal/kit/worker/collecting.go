package worker

import (
	"runtime"
	"runtime/debug"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// percentDuringCall is GOGC during a call on a large input. Most of the heap then holds no
// pointers, so a collection takes less time than the system needs to hand out more memory.
const percentDuringCall = 40

// A collector decides when garbage is collected while a large input is observed. Left to itself,
// Go would let the garbage of several calls add up, each as large as the value.
//
// It collects exactly once between two calls of the library. A second collection would empty
// every sync.Pool, and so hide a library that hands out the memory of a pool.
// For a small input it does nothing.
type collector struct {
	isLarge bool
	// usualPercent is the GOGC to restore.
	usualPercent int
}

// takeOverCollection returns the collector for an input of some bytes. The caller releases it.
func takeOverCollection(size int) collector {
	if size < wire.LargeDocument {
		return collector{}
	}
	return collector{isLarge: true, usualPercent: debug.SetGCPercent(-1)}
}

// call makes one call of the library.
func (c collector) call(f func() error) error {
	if c.isLarge {
		runtime.GC()
		debug.SetGCPercent(percentDuringCall)
		defer debug.SetGCPercent(-1)
	}
	return f()
}

func (c collector) release() {
	if c.isLarge {
		debug.SetGCPercent(c.usualPercent)
	}
}
