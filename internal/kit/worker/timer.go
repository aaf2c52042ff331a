package worker

import (
	"runtime"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A timer measures slices of calls.
type timer struct {
	// before and after are read around a series of turns.
	before, after runtime.MemStats
	// inSeries is set from the first turn of a series until its last.
	inSeries bool
	// stoppedAt is the processor time at the end of the last slice.
	stoppedAt time.Duration
}

// reset collects all garbage, and describes the heap that the first slice starts with.
func (t *timer) reset() wire.Heap {
	// The second collection is the one that is timed. The first may find one
	// under way, and has garbage to sweep.
	runtime.GC()
	start := clock()
	runtime.GC()
	collection := clock() - start
	runtime.ReadMemStats(&t.after)
	t.stoppedAt = processorTime()
	return wire.Heap{BytesPerCycle: bytesPerCycle(&t.after), Collection: collection}
}

// run times n calls as a series of one turn.
func (t *timer) run(pool *goroutinePool, n int, calls loop) wire.Reply {
	slice, failure := t.turn(pool, wire.Turn{Calls: n, Last: true}, calls)
	if failure != nil {
		return wire.Reply{Failure: failure}
	}
	return wire.Reply{Slice: &slice}
}

// turn times one slice. Allocations are counted exactly, as the testing package
// does. That empties the allocator's caches, so it is done only before the first
// turn of a series and after the last.
func (t *timer) turn(pool *goroutinePool, turn wire.Turn, calls loop) (slice wire.Slice, failure *wire.Outcome) {
	if !t.inSeries {
		runtime.ReadMemStats(&t.before)
	}
	slice.Between = processorTime() - t.stoppedAt

	start := clock()
	failure = pool.run(turn.Calls, calls)
	slice.Elapsed = clock() - start

	t.stoppedAt = processorTime()
	t.inSeries = !turn.Last
	if turn.Last {
		collections := t.after.NumGC
		runtime.ReadMemStats(&t.after)
		slice.Bytes = t.after.TotalAlloc - t.before.TotalAlloc
		slice.Allocs = t.after.Mallocs - t.before.Mallocs
		slice.Collections = int(t.after.NumGC - collections)
	}
	return slice, failure
}
