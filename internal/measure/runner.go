package measure

import (
	"context"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

const (
	// mostCyclesPlanned is how many times the planned calls a runner makes while it waits for collections to end.
	mostCyclesPlanned = 4
	// mostSpeedupPerFork is how many times as fast as before a fork can make the plan expect the calls to be.
	mostSpeedupPerFork = 4
)

// A runner is one series during one fork.
type runner struct {
	*Series
	worker Worker
	// toVerify has the first few of the documents that the worker has loaded, or none.
	toVerify [][]byte
	// turns are those so far. calls is the number of their calls, and collections that of those that ended in them.
	turns              []timedTurn
	calls, collections int
	// bytes and allocs are what all the turns have allocated. Some workers tell that only after the last.
	bytes, allocs uint64
}

// startAndWarmUp starts the runner's worker and gets it ready for its first slice.
func (r *runner) startAndWarmUp(ctx context.Context, documents [][]byte, fork int) (err error) {
	started := time.Now()
	defer func() { r.spent += time.Since(started) }()

	r.plan.callsPerPass = len(documents)
	r.worker, err = r.start(ctx, fork)
	if err != nil {
		return err
	}
	if err := r.worker.Load(ctx, r.Op, documents); err != nil {
		return err
	}
	if r.plan.cycles == wholeCycles && r.plan.hasShortPasses() {
		// Whatever the library builds at first must not count as one of the warm-up's cycles.
		if _, err := r.warmUp(ctx, len(documents)); err != nil {
			return err
		}
	}
	preparation := r.plan.heapPreparation(fork)
	if preparation.Touched > 0 {
		if _, err := r.worker.Age(ctx, preparation); err != nil {
			return err
		}
	}
	if r.plan.cycles == wholeCycles {
		return r.warmUpToEndOfCollection(ctx)
	}
	_, err = r.warmUp(ctx, r.plan.warmUpCalls())
	return err
}

// warmUp makes a number of untimed calls, a few at a time so that a hang shows. It returns how many collections have ended.
func (r *runner) warmUp(ctx context.Context, calls int) (collections int, err error) {
	const batchTime = 20 * time.Millisecond
	batch := max(r.plan.callsIn(batchTime), r.Condition.Goroutines)
	for left := calls; left > 0; left -= batch {
		next := min(left, batch)
		slice, err := r.worker.Warm(ctx, next, r.plan.timeFor(next))
		if err != nil {
			return 0, err
		}
		collections += slice.Collections
	}
	return collections, nil
}

// warmUpToEndOfCollection makes untimed passes until the plan's collections have ended.
func (r *runner) warmUpToEndOfCollection(ctx context.Context) error {
	// A fork ends up to a slice or a pass after its last collection, so it starts as late after the one before.
	step := max(r.plan.callsPerSlice(r.Condition.Goroutines), r.plan.callsPerPass)
	wanted := r.plan.warmUpCollections()
	mostCalls := mostCyclesPlanned * wanted * r.plan.callsPerCycle
	ended := 0
	for calls := 0; ended < wanted && calls < mostCalls; calls += step {
		collections, err := r.warmUp(ctx, step)
		if err != nil {
			return err
		}
		ended += collections
	}
	return nil
}

// plannedSlices returns how many turns the runner should need.
func (r *runner) plannedSlices() int {
	return max(r.plan.callsPerFork()/r.plan.callsPerSlice(r.Condition.Goroutines), 1)
}

// callsLeft returns the most calls that the runner still has to make. It is 0 once its fork is over.
func (r *runner) callsLeft() int {
	planned := r.plan.callsPerFork()
	switch {
	case r.plan.cycles != wholeCycles:
		return planned - r.calls
	case r.collections < r.plan.cyclesPerFork():
		return mostCyclesPlanned*planned - r.calls
	}
	pass := r.plan.callsPerPass
	return (pass - r.calls%pass) % pass
}

// nextTurn returns the runner's turn in a round, counted from 1. It has none if it is
// ahead of its plan, so that all runners are measured over the same stretch of time.
func (r *runner) nextTurn(round, rounds int) (turn wire.Turn, ok bool) {
	calls := r.plan.callsPerSlice(r.Condition.Goroutines)
	left := r.callsLeft()
	// A short slice at the end would be slower than the others.
	if left < calls+calls/2 {
		calls = left
	}
	behind := r.plan.callsPerFork()*round/rounds - r.calls
	if calls == 0 || 2*behind < calls {
		return wire.Turn{}, false
	}

	if r.plan.leadInCalls() < calls {
		turn.LeadIn = r.plan.leadInCalls()
	}
	turn.Calls = calls
	if r.plan.pace.finishesCollections {
		// One collection may follow another without a gap, and the others must still get their turns.
		turn.Overrun = min(left-calls, mostCyclesPlanned*r.plan.callsPerCycle)
	}
	return turn, true
}

// takeTurn times one slice.
func (r *runner) takeTurn(ctx context.Context, turn wire.Turn) error {
	slice, err := r.worker.Run(ctx, turn, r.plan.timeFor(turn.Calls+turn.Overrun))
	if err != nil {
		return err
	}
	r.turns = append(r.turns, timedTurn{slice, turn.LeadIn})
	r.calls += slice.Calls
	r.collections += slice.Collections
	r.bytes += slice.Bytes
	r.allocs += slice.Allocs
	return nil
}

// endTurns asks the worker what its turns have allocated.
func (r *runner) endTurns(ctx context.Context) error {
	slice, err := r.worker.Run(ctx, wire.Turn{Last: true}, 0)
	r.bytes += slice.Bytes
	r.allocs += slice.Allocs
	return err
}

// recordFork adds the fork's time and allocations to the series, and updates its plan.
func (r *runner) recordFork(p part) {
	areWholePasses := r.plan.callsPerSlice(r.Condition.Goroutines)%r.plan.callsPerPass == 0
	measured := estimateFork(r.turns, r.Condition.CPU, areWholePasses)
	measured.ns *= p.scale
	r.forks = append(r.forks, measured)

	nsPerCall := r.forksWithOwnSpikes()[len(r.forks)-1] / p.scale
	r.spent += time.Duration(nsPerCall * float64(r.calls))
	// One reading that is far too low must not give the next fork so many calls that it seems to hang.
	r.plan.nsPerCall = max(nsPerCall, r.plan.nsPerCall/mostSpeedupPerFork)
	if r.plan.cycles == wholeCycles && r.collections > 0 {
		r.plan.callsPerCycle = nearestMultiple(r.calls, r.collections) / r.collections
	}

	r.Documents += len(p.documents)
	passes := float64(r.calls) / float64(len(p.documents))
	r.Bytes += float64(r.bytes) / passes
	r.Allocs += float64(r.allocs) / passes
	r.Collections += r.collections
}
