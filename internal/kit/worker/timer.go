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
	inSeries  bool
	collector collectorWatch
	// stoppedAt is the processor time at the end of the last slice.
	stoppedAt time.Duration
}

// reset keeps what has happened so far from being charged to the next slice.
func (t *timer) reset() {
	t.collector.sinceLastLook()
	t.stoppedAt = processorTime()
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

	waitsBefore := currentWaits()
	startedAt := processorTime()
	slice, failure = timeCalls(pool, turn, calls)
	stoppedAt := processorTime()

	if isFine(startedAt) {
		slice.Between = startedAt - t.stoppedAt
		if currentWaits().neverWaitedSince(waitsBefore) {
			slice.Stalled = max(slice.Elapsed-(stoppedAt-startedAt), 0)
		}
	}
	slice.Collections, slice.Collecting = t.collector.sinceLastLook()
	t.stoppedAt = stoppedAt
	t.inSeries = !turn.Last
	if turn.Last {
		runtime.ReadMemStats(&t.after)
		slice.Bytes = t.after.TotalAlloc - t.before.TotalAlloc
		slice.Allocs = t.after.Mallocs - t.before.Mallocs
	}
	return slice, failure
}

// isFine reports whether a reading of the processor time is from a clock that can see a slice. Some
// sandboxes count in steps of 10 ms. A fine clock seldom reads whole milliseconds, and that does no harm.
func isFine(reading time.Duration) bool { return reading%time.Millisecond != 0 }

// timeCalls makes a turn's calls, and as much of its overrun as a collection needs to end.
func timeCalls(pool *goroutinePool, turn wire.Turn, calls loop) (slice wire.Slice, failure *wire.Outcome) {
	start := clock()
	if turn.LeadIn > 0 {
		failure = pool.run(turn.LeadIn, calls)
		slice.LeadIn = clock() - start
	}
	if failure == nil {
		failure = pool.run(turn.Calls-turn.LeadIn, calls)
	}
	slice.Calls = turn.Calls
	most := turn.Calls + turn.Overrun
	for failure == nil && slice.Calls < most && isCollecting() {
		batch := min(turn.Calls, most-slice.Calls)
		failure = pool.run(batch, calls)
		slice.Calls += batch
	}
	slice.Elapsed = clock() - start
	return slice, failure
}
