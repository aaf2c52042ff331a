package measure

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// minCallsForP99 is the number of calls below which the 99th percentile would just be the slowest call.
const minCallsForP99 = 100

// measureLatencies times single calls. It runs after a fork's slices, while the workers are warm.
func (m *meter) measureLatencies(ctx context.Context, runners []*runner) error {
	for _, r := range runners {
		// A baseline's repeat in a later group has no histogram.
		if !r.isRunning() || r.Latencies == nil {
			continue
		}
		if err := m.recordFault(r.Series, r.timeSingleCalls(ctx)); err != nil {
			return err
		}
	}
	return nil
}

// timeSingleCalls adds to the series' histogram, for about a quarter of a fork's time.
func (r *runner) timeSingleCalls(ctx context.Context) error {
	short := r.plan
	short.forkTime /= 4
	short.cycles = ignoreCycles
	calls := short.callsPerFork()
	histogram, err := r.worker.Time(ctx, calls, short.timeFor(calls))
	for bucket, count := range histogram {
		r.Latencies[bucket] += count
	}
	return err
}

// latencyOf returns the percentiles of a histogram, or nil if it is empty.
func latencyOf(h wire.Histogram) *result.Latency {
	calls := 0
	for _, count := range h {
		calls += count
	}
	if calls == 0 {
		return nil
	}
	latency := &result.Latency{Calls: calls, P50Ns: percentile(h, calls, 0.5)}
	if calls >= minCallsForP99 {
		latency.P99Ns = percentile(h, calls, 0.99)
	}
	return latency
}

// percentile returns the time within which a fraction of the histogram's calls finished.
func percentile(h wire.Histogram, calls int, fraction float64) (ns float64) {
	rank := int(math.Ceil(fraction * float64(calls)))
	seen := 0
	for _, bucket := range slices.Sorted(maps.Keys(h)) {
		seen += h[bucket]
		if seen >= rank {
			return math.Round(bucket.Nanoseconds())
		}
	}
	return 0
}
