package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

// hasLoad reports whether the run asked for conditions. An interrupted one may lack their latencies.
func hasLoad(w *result.Workload) bool {
	return len(w.Conditions) > 1 || slices.ContainsFunc(w.Timings, func(t result.Timing) bool { return t.Latency != nil })
}

func conditionName(c result.Condition) string { return cmp.Or(c.String(), "1 goroutine, GOMAXPROCS 1") }

func loadMeaning(w *result.Workload) string {
	text := "time/doc and docs/s are wall time, for all goroutines together."
	if slices.ContainsFunc(w.Timings, func(t result.Timing) bool { return t.Scaling != nil }) {
		text += " Scaling is throughput over the same candidate's with one goroutine."
	}
	if slices.ContainsFunc(w.Timings, func(t result.Timing) bool { return t.GCCost != nil }) {
		text += " gc cost is its time over its own with gc " + w.Main().GC + "."
	}
	text += " Half of all calls take less than p50, and 99 in 100 less than p99."
	forced := where(w.Timings, func(t result.Timing) bool { return slices.Contains(strings.Split(t.GC, "+"), "each") })
	if len(forced) > 0 {
		text += " With gc each, the forced collection is in time/doc, but not in p50 and p99."
	}
	if slices.ContainsFunc(forced, func(t result.Timing) bool { return t.Scaling != nil }) {
		text += " Goroutines share those collections, which adds to their scaling."
	}
	return text
}
