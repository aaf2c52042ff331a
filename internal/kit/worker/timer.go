package worker

import (
	"runtime"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A timer measures slices of calls.
type timer struct {
	before, after runtime.MemStats
	stoppedAt     time.Duration // processor time at the end of the last slice
}

func (t *timer) reset() wire.Heap {
	// The first collection may find one under way, and has garbage to sweep.
	runtime.GC()
	start := time.Now()
	runtime.GC()
	collection := time.Since(start)
	runtime.ReadMemStats(&t.after)
	t.stoppedAt = processorTime()
	return wire.Heap{Runway: runway(&t.after), Collection: collection}
}

func (t *timer) run(c *crew, n int, do work) wire.Reply {
	var slice wire.Slice
	collections := t.after.NumGC
	// Like the testing package, count exactly, at the price of a pause on
	// either side of the clock.
	runtime.ReadMemStats(&t.before)
	slice.Between = processorTime() - t.stoppedAt
	start := time.Now()
	failure := c.run(n, do)
	slice.Elapsed = time.Since(start)
	t.stoppedAt = processorTime()
	runtime.ReadMemStats(&t.after)
	if failure != nil {
		return wire.Reply{Failure: failure}
	}
	slice.Bytes = t.after.TotalAlloc - t.before.TotalAlloc
	slice.Allocs = t.after.Mallocs - t.before.Mallocs
	slice.Collections = int(t.after.NumGC - collections)
	return wire.Reply{Slice: &slice}
}
