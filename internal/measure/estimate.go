package measure

import (
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// A fork's time is the sum of its slices, less the stalls: times in which the machine did something
// else. One stall can be longer than all the slices together. Most are reported by the system, as
// [wire.Slice.Stalled]. A virtual machine may hide others, which then show only as spikes.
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
	recurring := 2 * stats.Median(lists.Map(s.forks, func(f forkTime) float64 { return f.spikes }))
	return lists.Map(s.forks, func(f forkTime) float64 { return f.ns * (1 + min(f.spikes, recurring)) })
}

// estimateFork returns the time per call from a fork's slices. allCalls includes their lead-ins.
func estimateFork(all []wire.Slice, allCalls, processors int, areWholePasses bool) forkTime {
	var total, spikes float64
	var quietNs, quietCalls float64 // of the slices without a collection
	timedCalls := 0
	usual := usualNsPerCall(all)
	overhead := usualBetween(all)
	for _, s := range all {
		ns := float64(s.Elapsed-s.Stalled) + workBefore(s, overhead, processors)
		calls := float64(s.Calls)
		if !s.Collecting {
			if areWholePasses && ns > spikeFactor*usual*calls {
				spikes += ns - usual*calls
				ns = usual * calls
			}
			quietNs += ns
			quietCalls += calls
		}
		total += ns
		timedCalls += s.Calls
	}

	// The lead-ins have brought collections nearer too. So those are spread over
	// all calls, and a call in a lead-in counts as much as one outside a collection.
	leadInNs := total / float64(timedCalls)
	if quietCalls > 0 {
		leadInNs = quietNs / quietCalls
	}
	// A clock can be too coarse to see a very short fork, and a time of zero has no ratio.
	total = max(total+leadInNs*float64(allCalls-timedCalls), 1)
	return forkTime{ns: total / float64(allCalls), spikes: spikes / total}
}

// usualNsPerCall returns the median time per call of the slices without a collection, or 0 if there are none.
func usualNsPerCall(all []wire.Slice) float64 {
	var times []float64
	for _, s := range all {
		if !s.Collecting {
			times = append(times, float64(s.Elapsed-s.Stalled)/float64(s.Calls))
		}
	}
	if len(times) == 0 {
		return 0
	}
	return stats.Median(times)
}

// usualBetween returns the processor time that a worker needs from one slice to the next.
// The bound is for a fork in which most slices start with work for the collector.
func usualBetween(all []wire.Slice) time.Duration {
	const longestLeadIn = longSliceTime / leastPassesPerSlice
	median := stats.Median(lists.Map(all, func(s wire.Slice) float64 { return float64(s.Between) }))
	return min(time.Duration(median), mostOverhead+longestLeadIn)
}

// workBefore returns the nanoseconds of work that a worker did between waking up and the start of a slice.
// That is where the collector runs if the worker was suspended in the middle of a collection.
func workBefore(s wire.Slice, overhead time.Duration, processors int) float64 {
	work := (s.Between - overhead) / time.Duration(processors)
	if work > mostOverhead || work > 0 && s.Collecting {
		return float64(work)
	}
	return 0
}
