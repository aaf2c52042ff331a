package report

import (
	"cmp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

func conditionName(c result.Condition) string { return cmp.Or(c.String(), "1 goroutine, GOMAXPROCS 1") }

func loadMeaning(w *result.Workload) string {
	text := "time/doc and docs/s are wall time, for all goroutines together."
	if slices.ContainsFunc(w.Timings, func(t result.Timing) bool { return t.Scaling != nil }) {
		text += " Scaling is throughput over the same candidate's with one goroutine."
	}
	if slices.ContainsFunc(w.Timings, func(t result.Timing) bool { return t.GCCost != nil }) {
		text += " gc cost is its time over its own with gc " + w.Main().GC + "."
	}
	return text + " Half of all calls take less than p50, and 99 in 100 less than p99."
}
