package worker

import (
	"runtime"
	"runtime/debug"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// These are GOGC during a call on a large input. Most of the heap then holds no pointers,
// so a collection takes less time than the system needs to hand out more memory.
const (
	// percentWhileDecoding lets a library copy its input without a collection, before it turns to its pools.
	percentWhileDecoding = 40
	percentWhileEncoding = 20
)

// A collector decides when garbage is collected while a large input is observed. Left to itself,
// Go would let the garbage of several calls add up, each as large as the value.
//
// It collects exactly once between two calls of the library. A second collection would empty
// every sync.Pool, and so hide a library that hands out the memory of a pool.
// For a small input it does nothing.
type collector struct {
	isLarge bool
	// callPercent is GOGC during a call, and usualPercent the one to restore.
	callPercent, usualPercent int
}

// takeOverCollection returns the collector for an input of some bytes. The caller releases it.
func takeOverCollection(size, callPercent int) collector {
	if size < wire.LargeDocument {
		return collector{}
	}
	return collector{isLarge: true, callPercent: callPercent, usualPercent: debug.SetGCPercent(-1)}
}

// call makes one call of the library.
func (c collector) call(f func() error) error {
	if c.isLarge {
		runtime.GC()
		debug.SetGCPercent(c.callPercent)
		defer debug.SetGCPercent(-1)
	}
	return f()
}

func (c collector) release() {
	if c.isLarge {
		debug.SetGCPercent(c.usualPercent)
	}
}
