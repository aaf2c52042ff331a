package report

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A figure is one column of memory, with a line on what it means.
type figure struct {
	title, meaning string
	// of returns false where the figure is left out.
	of   func(result.Footprint) (float64, bool)
	show func(float64) string
	// isSize is set for those that have their range beside them. That of a small count says nothing.
	isSize bool
}

// in returns the median and its spread. ok is false where the figure is left out.
func (f figure) in(m result.Memory) (median float64, spread string, ok bool) {
	if median, ok = f.of(m.Footprint); ok && f.isSize {
		low, _ := f.of(m.Low)
		high, _ := f.of(m.High)
		spread = spreadOf(low, median, high)
	}
	return median, spread, ok
}

func memoryFigures() []figure {
	return []figure{
		{"allocated", "summed over the pass; work for the collector, and not memory in use",
			func(f result.Footprint) (float64, bool) { return float64(f.AllocatedBytes), true }, units.Size, true},
		{"retained", "still alive after a collection: the results, and what the library added",
			func(f result.Footprint) (float64, bool) { return float64(f.RetainedBytes), true }, units.Size, true},
		{"peak heap", "the most that the heap grew at any time, garbage included",
			func(f result.Footprint) (float64, bool) { return float64(f.PeakHeapBytes), true }, units.Size, true},
		{"peak RSS", "the most that the whole process had, with the program and the loaded samples",
			func(f result.Footprint) (float64, bool) { return optional(f.PeakRSSBytes) }, units.Size, true},
		{"held", "left in the library's pools and caches once the results are dropped",
			func(f result.Footprint) (float64, bool) { return float64(f.HeldBytes), true }, units.Size, true},
		{"GCs", "collections that ended during the pass; C++ has none",
			func(f result.Footprint) (float64, bool) { return optional(f.Collections) }, decimal, false},
		{"GC CPU", "their share of the pass's processor time",
			func(f result.Footprint) (float64, bool) { return optional(f.GCShare) }, percent, false},
	}
}

func optional[T int | int64 | float64](n *T) (float64, bool) {
	if n == nil {
		return 0, false
	}
	return float64(*n), true
}

func memoryMeaning(w *result.Workload) string {
	return "Memory is for one pass over " + units.Count(w.Documents, "document") + " that keeps its results: the median of fresh processes, ± their range."
}

func hasIdleGoroutines(w *result.Workload) bool {
	return slices.ContainsFunc(w.Memory, func(m result.Memory) bool { return m.Goroutines > w.Documents })
}

const idleGoroutines = "With fewer documents than goroutines, some have nothing to do in that pass; give more samples."
