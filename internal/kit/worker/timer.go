package worker

import (
	"runtime"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A timer measures slices of calls.
type timer struct {
	before, after runtime.MemStats
	counting      bool          // from the first turn to the last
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

// run times a slice that stands alone.
func (t *timer) run(c *crew, n int, do work) wire.Reply {
	slice, failure := t.turn(c, wire.Turn{Calls: n, Last: true}, do)
	if failure != nil {
		return wire.Reply{Failure: failure}
	}
	return wire.Reply{Slice: &slice}
}

// turn counts allocations exactly, like the testing package. That empties the
// allocator's caches, so it is done only before the first turn and after the last.
func (t *timer) turn(c *crew, turn wire.Turn, do work) (slice wire.Slice, failure *wire.Outcome) {
	if !t.counting {
		runtime.ReadMemStats(&t.before)
	}
	slice.Between = processorTime() - t.stoppedAt
	start := time.Now()
	failure = c.run(turn.Calls, do)
	slice.Elapsed = time.Since(start)
	t.stoppedAt = processorTime()
	if t.counting = !turn.Last; turn.Last {
		collections := t.after.NumGC
		runtime.ReadMemStats(&t.after)
		slice.Bytes = t.after.TotalAlloc - t.before.TotalAlloc
		slice.Allocs = t.after.Mallocs - t.before.Mallocs
		slice.Collections = int(t.after.NumGC - collections)
	}
	return slice, failure
}
