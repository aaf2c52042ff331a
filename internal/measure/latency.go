package measure

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// timeCalls is the pass for latency. It follows a fork's slices, while the worker is warm.
func (r *runner) timeCalls(ctx context.Context) error {
	short := r.plan
	short.budget /= 4
	short.wholeCycles = false
	histogram, err := r.worker.Time(ctx, short.calls(), short.time(short.calls()))
	for bucket, n := range histogram {
		r.Latencies[bucket] += n
	}
	return err
}

// latencyOf returns nil for an empty histogram.
func latencyOf(h wire.Histogram) *result.Latency {
	l := new(result.Latency)
	for _, n := range h {
		l.Calls += n
	}
	if l.Calls == 0 {
		return nil
	}
	// With fewer calls, the 99th percentile is just the slowest.
	if l.P50Ns = percentile(h, l.Calls, 0.5); l.Calls >= 100 {
		l.P99Ns = percentile(h, l.Calls, 0.99)
	}
	return l
}

func percentile(h wire.Histogram, calls int, fraction float64) (ns float64) {
	left := int(math.Ceil(fraction * float64(calls)))
	for _, bucket := range slices.Sorted(maps.Keys(h)) {
		if left -= h[bucket]; left <= 0 {
			return math.Round(bucket.Nanoseconds())
		}
	}
	return 0
}
