package measure

import (
	"math"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// minWarmUp gives a library's pools and buffers time to reach their size.
const minWarmUp = 2 * time.Millisecond

// A plan says what one series does in every fork.
type plan struct {
	// nsPerCall is the latest estimate of a call's time. It is updated after each fork, so that
	// a run takes the time that was asked for even if the machine's speed changes.
	nsPerCall float64
	// forkTime is how long the series should be timed in one fork.
	forkTime time.Duration
	// callsPerPass is the number of documents that the worker has loaded.
	callsPerPass int
	// subsetCalls is the number of calls in a fork if forced collections make a whole pass too
	// long, and otherwise 0. The documents are then shuffled, so that the subset is a fair one.
	subsetCalls int
	// memory is how many bytes one worker needs.
	memory int64

	// bytesPerCycle is how much can be allocated between two garbage collections.
	bytesPerCycle float64
	// bytesPerCall is how much one call allocates.
	bytesPerCall float64
	// callsPerCycle is the number of calls from one collection to the next. It is 0 if
	// collections are negligible, or too far apart to wait for.
	callsPerCycle int
	// wholeCycles is set if a fork spans so few cycles that a partial one would distort it.
	wholeCycles bool
	// reachPhaseWithGarbage is set, instead of callsPerCycle, if a collection is short compared
	// with a fork. The worker then gets to the fork's phase by allocating garbage, which is much
	// faster than making calls.
	reachPhaseWithGarbage bool
	// missedCycle is the time between collections if they are too far apart to wait for. The
	// user is warned of that.
	missedCycle time.Duration
	// firstPhase is the phase of the first fork.
	firstPhase float64
}

// timeFor returns how long a number of calls should take.
func (p plan) timeFor(calls int) time.Duration { return time.Duration(p.nsPerCall * float64(calls)) }

// callsIn returns how many calls fit into a duration, but at least one.
func (p plan) callsIn(d time.Duration) int { return max(int(float64(d)/p.nsPerCall), 1) }

// callsPerFork returns the number of timed calls in a fork. So that all candidates do the same
// work, it is a whole number of passes, or else the same subset for all.
func (p plan) callsPerFork() int {
	if p.subsetCalls > 0 {
		return p.subsetCalls
	}
	calls := float64(p.callsIn(p.forkTime))
	if p.wholeCycles {
		calls = nearestMultiple(calls, p.callsPerCycle)
	}
	return int(nearestMultiple(calls, p.callsPerPass))
}

// phase returns how far into a GC cycle a fork starts, from 0 to 1. The phases of the forks are
// evenly spaced, so that together they cover all parts of a cycle equally.
func (p plan) phase(fork int) float64 {
	_, fraction := math.Modf(p.firstPhase + float64(fork)/Forks)
	return fraction
}

// heapPreparation says how to make a fresh worker's heap like that of a long-running process.
// The first use of a memory page is slow, so the worker touches all the memory that the fork
// will reach. That is not needed if the warm-up covers a whole cycle.
func (p plan) heapPreparation(fork int) wire.Aging {
	if p.callsPerCycle > 0 {
		return wire.Aging{}
	}
	var garbage float64
	if p.reachPhaseWithGarbage {
		garbage = p.phase(fork) * p.bytesPerCycle
	}
	calls := p.warmUpCalls(fork) + p.callsPerFork()
	reached := min(p.bytesPerCycle, garbage+p.bytesPerCall*float64(calls))
	return wire.Aging{Touched: int(reached), Garbage: int(garbage)}
}

// warmUpCalls returns the number of untimed calls before a fork's first slice. They cover every
// document, because libraries compile code for the types that they meet. They cover a whole GC
// cycle, because a heap is slower while it grows. Then they continue to the fork's phase.
func (p plan) warmUpCalls(fork int) int {
	if p.subsetCalls > 0 {
		return p.callsPerPass
	}
	toFillPools := p.callsIn(min(minWarmUp, p.forkTime))
	toReachPhase := int(p.phase(fork) * float64(p.callsPerCycle))
	return max(p.callsPerPass, toFillPools, p.callsPerCycle) + toReachPhase
}

// nearestMultiple returns the positive multiple of unit that is nearest to x.
func nearestMultiple(x float64, unit int) float64 {
	return max(math.Round(x/float64(unit)), 1) * float64(unit)
}
