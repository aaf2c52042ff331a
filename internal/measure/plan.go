package measure

import (
	"math"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// leastWarmUp is for pools and buffers to reach their size.
const leastWarmUp = 2 * time.Millisecond

// A plan says what one series does in every fork.
type plan struct {
	// ns is the latest estimate for a call. It follows the machine from fork to
	// fork, so that a run takes the time that was asked for.
	ns        float64
	budget    time.Duration // for a fork
	documents int           // in a pass
	// window is the calls in a fork, if forced collections make a pass too long
	// for one. The documents are then shuffled, so that it is a fair sample.
	window int
	memory int64 // that a worker takes
	// cycle is the number of calls from one collection to the next, or 0 if
	// collections are negligible or too far apart to wait for.
	cycle int
	// wholeCycles is set if a fork has so few cycles that a part of one matters.
	wholeCycles bool
	// runway is the bytes from one collection to the next, and allocates those of a call.
	runway, allocates float64
	// light is set in place of cycle if one collection is little beside a fork.
	// Plain garbage then takes the heap to its phase, far sooner than calls would.
	light bool
	// missedCycle is the time between collections if they are too far apart.
	missedCycle time.Duration
	// firstPhase is how far into a cycle the first fork starts, from 0 to 1.
	firstPhase float64
}

func (p plan) time(calls int) time.Duration { return time.Duration(p.ns * float64(calls)) }

func (p plan) callsIn(d time.Duration) int { return max(int(float64(d)/p.ns), 1) }

// calls returns the calls in a fork. They are a whole number of passes, so that
// all candidates do the same work, or else the same window.
func (p plan) calls() int {
	if p.window > 0 {
		return p.window
	}
	calls := float64(p.callsIn(p.budget))
	if p.wholeCycles {
		calls = wholeMultiple(calls, p.cycle)
	}
	return int(wholeMultiple(calls, p.documents))
}

// phase returns how far into a cycle a fork starts. It differs by fork, so that
// together they weigh all parts of a cycle alike.
func (p plan) phase(fork int) float64 {
	_, phase := math.Modf(p.firstPhase + float64(fork)/Forks)
	return phase
}

// aging covers all the memory that a fork gets to, unless the warm-up does.
func (p plan) aging(fork int) wire.Aging {
	if p.cycle > 0 {
		return wire.Aging{}
	}
	var garbage float64
	if p.light {
		garbage = p.phase(fork) * p.runway
	}
	return wire.Aging{Touched: int(min(p.runway, garbage+p.allocates*float64(p.warmUp(fork)+p.calls()))), Garbage: int(garbage)}
}

// warmUp returns the calls before a fork's first slice. They cover every
// document, since libraries compile what they meet, and a whole cycle, since a
// heap costs more while it grows. Then they go on to the fork's phase.
func (p plan) warmUp(fork int) int {
	if p.window > 0 {
		return p.documents
	}
	return max(p.documents, p.callsIn(min(leastWarmUp, p.budget)), p.cycle) + int(p.phase(fork)*float64(p.cycle))
}

// wholeMultiple returns the positive multiple of unit that is nearest to x.
func wholeMultiple(x float64, unit int) float64 {
	return max(math.Round(x/float64(unit)), 1) * float64(unit)
}
