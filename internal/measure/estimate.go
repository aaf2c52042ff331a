package measure

import (
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// A fork's time is the sum of its slices, less two things that are not the library's doing. One is
// what cold caches usually add to the start of a slice. The other is stalls: times in which the machine
// did something else. One stall can be longer than all the slices together. Most are reported by the
// system, as [wire.Slice.Stalled]. A virtual machine may hide others, which then show only as spikes.
//
// A spike is a slice that takes far longer than usual although no garbage collection is under way.
// It may be the code's own doing, as when it flushes a buffer. Every fork makes the same calls, so
// such a cost recurs in each, and a stall does not. So spikes count as far as they recur.
// That needs slices of whole passes. Any others differ by their documents, and have no spikes.

const (
	// spikeFactor is how many times as long as the usual slice a spike takes. It is more than a
	// machine's speed changes by, since that affects all workers and cancels out.
	spikeFactor = 2
	// mostOverhead is the most processor time that a worker needs to answer one request and read the next.
	mostOverhead = 500 * time.Microsecond
	// Cold caches and noise explain a lead-in that is up to so much shorter or longer than
	// other calls. In any other turn, something else has happened.
	leastColdStart, mostColdStart = -leadInTime / 2, 2 * leadInTime
)

// A forkTime is the time per call in one fork.
type forkTime struct {
	// ns leaves the spikes out, and spikes is what they would add to it, as a fraction.
	ns, spikes float64
}

// Forks returns the nanoseconds per document in each finished fork.
func (s *Series) Forks() []float64 {
	if len(s.forks) == 0 {
		return nil
	}
	return scaleToSumOfParts(s.forksWithOwnSpikes(), s.parts)
}

// forksWithOwnSpikes returns the time in each fork, with as much of its spikes as recurs.
func (s *Series) forksWithOwnSpikes() []float64 {
	recurring := 2 * stats.Median(lists.Map(s.forks, func(f forkTime) float64 { return f.spikes }))
	// A cost that is in about every second slice is a spike in some forks, and usual in
	// others. So leaving spikes out never makes a fork faster than the fastest is with them.
	fastest := slices.Min(lists.Map(s.forks, func(f forkTime) float64 { return f.ns * (1 + f.spikes) }))
	return lists.Map(s.forks, func(f forkTime) float64 { return max(f.ns*(1+min(f.spikes, recurring)), fastest) })
}

// A timedTurn is a turn with its slice.
type timedTurn struct {
	wire.Slice
	leadInCalls int
}

// estimateFork returns the time per call from a fork's turns.
func estimateFork(turns []timedTurn, processors int, areWholePasses bool) forkTime {
	coldStart := usualColdStart(turns)
	overhead := usualBetween(turns)
	nsOf := func(t timedTurn) float64 {
		own := t.Elapsed - t.Stalled + workBefore(t.Slice, overhead, processors)
		if t.leadInCalls > 0 {
			own -= min(coldStart, own/2) // in a fork of one short slice, it is a poor estimate
		}
		return float64(own)
	}
	mayBeSpike := func(t timedTurn) bool { return areWholePasses && !t.Collecting }
	usualNs := medianOf(lists.Filter(turns, mayBeSpike), func(t timedTurn) float64 { return nsOf(t) / float64(t.Calls) })

	var total, spikes float64
	calls := 0
	for _, t := range turns {
		ns := nsOf(t)
		usual := usualNs * float64(t.Calls)
		if mayBeSpike(t) && usual > 0 && ns > spikeFactor*usual {
			spikes += ns - usual
			ns = usual
		}
		total += ns
		calls += t.Calls
	}
	// A clock can be too coarse to see a very short fork, and a time of zero has no ratio.
	total = max(total, 1)
	return forkTime{ns: total / float64(calls), spikes: spikes / total}
}

// coldStart returns how much longer a turn's lead-in took than as many of the calls after it.
func (t timedTurn) coldStart() time.Duration {
	later := t.Elapsed - t.LeadIn
	return t.LeadIn - later*time.Duration(t.leadInCalls)/time.Duration(t.Calls-t.leadInCalls)
}

// usualColdStart returns what cold caches add to a turn with a lead-in, or 0 if no turn shows that.
func usualColdStart(turns []timedTurn) time.Duration {
	plain := lists.Filter(turns, func(t timedTurn) bool {
		isUndisturbed := t.leadInCalls > 0 && !t.Collecting && t.Stalled == 0
		return isUndisturbed && leastColdStart <= t.coldStart() && t.coldStart() <= mostColdStart
	})
	return max(time.Duration(medianOf(plain, func(t timedTurn) float64 { return float64(t.coldStart()) })), 0)
}

// usualBetween returns the processor time that a worker needs from one slice to the next.
// The bound is for a fork in which most slices start with work for the collector.
func usualBetween(turns []timedTurn) time.Duration {
	return min(time.Duration(medianOf(turns, func(t timedTurn) float64 { return float64(t.Between) })), mostOverhead)
}

// workBefore returns the work that a worker did between waking up and the start of a slice.
// That is where the collector runs if the worker was suspended in the middle of a collection.
func workBefore(s wire.Slice, overhead time.Duration, processors int) time.Duration {
	work := (s.Between - overhead) / time.Duration(processors)
	if work > mostOverhead || work > 0 && s.Collecting {
		return work
	}
	return 0
}

// medianOf returns the median of a figure of the turns, or 0 if there are none.
func medianOf(turns []timedTurn, figure func(timedTurn) float64) float64 {
	if len(turns) == 0 {
		return 0
	}
	return stats.Median(lists.Map(turns, figure))
}
