package measure

import (
	"math"
	"math/bits"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// minWarmUp gives a library's pools and buffers time to reach their size.
const minWarmUp = time.Millisecond

// A cycleStrategy is how the forks of a series get their fair share of garbage collections.
type cycleStrategy int

const (
	// ignoreCycles is for collections that are negligible, or too far apart to wait for.
	ignoreCycles cycleStrategy = iota
	// wholeCycles times from the end of a pass in which a collection has ended to that of a later such pass.
	wholeCycles
	// spreadPhases makes a fixed number of calls, and starts each fork at another point of a cycle.
	spreadPhases
)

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
	// startTime is about how long it takes to start a worker and warm it up.
	startTime time.Duration
	// memory is how many bytes one worker needs.
	memory int64
	pace   pace

	cycles cycleStrategy
	// bytesPerCycle is how much can be allocated between two garbage collections.
	bytesPerCycle float64
	// bytesPerCall is how much one call allocates.
	bytesPerCall float64
	// callsPerCycle is the latest estimate of the calls from one collection to the next.
	callsPerCycle int
	// collection is how long one collection takes if nothing else runs.
	collection time.Duration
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

// callsPerFork returns the number of calls in a fork, which is an estimate for [wholeCycles]. So
// that all candidates do the same work, it is a whole number of passes, or else the same subset for all.
func (p plan) callsPerFork() int {
	switch {
	case p.subsetCalls > 0:
		return p.subsetCalls
	case p.cycles == wholeCycles:
		return nearestMultiple(p.cyclesPerFork()*p.callsPerCycle, p.callsPerPass)
	}
	return nearestMultiple(p.callsIn(p.forkTime), p.callsPerPass)
}

// hasShortPasses reports whether a cycle spans so many passes that one ends soon after each collection.
func (p plan) hasShortPasses() bool { return p.callsPerCycle >= 10*p.callsPerPass }

// cyclesPerFork returns the number of collections in a fork, for [wholeCycles].
func (p plan) cyclesPerFork() int {
	return nearestMultiple(p.callsIn(p.forkTime), p.callsPerCycle) / p.callsPerCycle
}

// phase returns how far into a GC cycle a fork starts, from 0 to 1. From the first phase, the
// others are 1/2, 1/4, 3/4, 1/8 and so on away, so that any number of forks covers a cycle evenly.
func (p plan) phase(fork int) float64 {
	offset := float64(bits.Reverse32(uint32(fork))) / (1 << 32)
	_, fraction := math.Modf(p.firstPhase + offset)
	return fraction
}

// heapPreparation says how to make a fresh worker's heap like that of a long-running process.
// The first use of a memory page is slow, so the worker touches all the memory that the fork will
// reach. It then gets to its point of the cycle by allocating garbage, which is much faster than making calls.
func (p plan) heapPreparation(fork int) wire.Aging {
	const (
		// growth allows for a heap that grows, since what is allocated during a collection survives it.
		growth = 1.25
		// beforeTrigger is a little less than how far into its first cycle a worker starts to collect.
		beforeTrigger = 0.85
	)
	garbage := p.phase(fork) * p.bytesPerCycle
	switch {
	case p.cycles == ignoreCycles:
		garbage = 0
	case p.cycles == wholeCycles && p.hasShortPasses():
		garbage = beforeTrigger * p.bytesPerCycle
	}
	reached := growth * p.bytesPerCycle
	if p.cycles != wholeCycles {
		reached = min(reached, garbage+p.bytesPerCall*float64(p.warmUpCalls()+p.callsPerFork()))
	}
	return wire.Aging{Touched: int(reached), Garbage: int(garbage)}
}

// warmUpCalls returns the number of untimed calls before a fork's first slice, unless it waits for collections.
// They cover every document, because libraries compile code for the types that they meet, and fill pools.
func (p plan) warmUpCalls() int {
	return max(p.callsPerPass, p.callsIn(min(minWarmUp, p.forkTime)))
}

// warmUpCollections returns how many collections must have ended before the first slice, for [wholeCycles].
// The runtime sets the start of each collection by how the last ones went, and long ones need a few to settle.
func (p plan) warmUpCollections() int {
	const mostlyCollecting = 0.25
	switch {
	case p.collection < longCollection:
		return 1
	case float64(p.collection) < mostlyCollecting*float64(p.timeFor(p.callsPerCycle)):
		return 2
	}
	return 4
}

// nearestMultiple returns the positive multiple of unit that is nearest to n.
func nearestMultiple(n, unit int) int { return max((n+unit/2)/unit, 1) * unit }
