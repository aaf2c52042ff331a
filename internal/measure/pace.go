package measure

import (
	"time"

	"github.com/marshalbench/marshalbench/internal/lists"
)

const (
	// shortSliceTime follows a machine's changes of speed closely. It includes the lead-in.
	shortSliceTime = 500 * time.Microsecond
	// leadInTime is how long calls stay slower after another process has had the core.
	leadInTime = 100 * time.Microsecond
	// leastPassesPerSlice is how many passes must fit into a slice for it to have a lead-in. That
	// is whole passes, so that it can be compared with the calls after it.
	leastPassesPerSlice = 4
	// longSliceTime is for slices without a lead-in. Those slower calls then add about 1%, for all candidates alike.
	longSliceTime = 3 * time.Millisecond
	// parallelSliceTime is long enough that waking other cores matters little too.
	parallelSliceTime = 20 * time.Millisecond
	// enoughSlices is the number of slices in a fork beyond which they get longer, to save switches.
	enoughSlices = 200

	// longCollection is how long a garbage collection must take for a pause in it to matter.
	longCollection = 3 * time.Millisecond
)

// A pace is how the series of one operation and condition take turns. It is the same for all of
// them, since each choice shifts the times a little.
type pace struct {
	// slice is how long one turn should take.
	slice time.Duration
	// hasLeadIn is set if the first passes of each turn are timed apart, to see what cold caches cost.
	hasLeadIn bool
	// finishesCollections is set if a turn goes on until a collection that is under way has ended.
	// The runtime gives its collector a share of the time on the wall, which passes for a suspended
	// worker too. After a pause, a collection would run alone and end early, and so would the next cycle.
	finishesCollections bool
}

// setPaces gives every series the pace of its baseline and of all that are compared with that.
func setPaces(all []*Series) {
	running := lists.Filter(all, (*Series).isRunning)
	for _, compared := range lists.GroupBy(running, func(s *Series) *Series { return s.baseline }) {
		shared := paceOf(compared)
		for _, s := range compared {
			s.plan.pace = shared
		}
	}
}

func paceOf(compared []*Series) pace {
	var longestPass, longestFork, longestCollection time.Duration
	for _, s := range compared {
		longestPass = max(longestPass, s.plan.timeFor(s.plan.callsPerPass))
		longestFork = max(longestFork, s.plan.timeFor(s.plan.callsPerFork()))
		longestCollection = max(longestCollection, s.plan.collection)
	}

	p := pace{slice: longSliceTime, finishesCollections: longestCollection >= longCollection}
	switch {
	case compared[0].Condition.isParallel():
		p.slice = parallelSliceTime
	case compared[0].Condition.Collector.Each:
		// Every call ends with a whole collection, beside which cold caches are nothing.
	case leastPassesPerSlice*longestPass >= longSliceTime:
		// A turn is only a call or a few, whose last allocation often starts a collection.
		p.finishesCollections = true
	default:
		p.hasLeadIn = true
		p.slice = max(shortSliceTime, leastPassesPerSlice*longestPass, min(longestFork/enoughSlices, longSliceTime))
	}
	return p
}

// callsPerSlice returns the number of calls in a turn, with its lead-in. They are whole passes if one
// fits, so that slices are alike. Otherwise every goroutine gets as many, so that none is idle.
func (p plan) callsPerSlice(goroutines int) int {
	calls := p.callsIn(p.pace.slice)
	if calls >= p.callsPerPass {
		return nearestMultiple(calls, p.callsPerPass)
	}
	return nearestMultiple(calls, goroutines)
}

// leadInCalls returns how many of a turn's calls are its lead-in.
func (p plan) leadInCalls() int {
	if !p.pace.hasLeadIn {
		return 0
	}
	return nearestMultiple(p.callsIn(leadInTime), p.callsPerPass)
}
