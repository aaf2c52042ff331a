package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A figure is one column of memory, with a line on what it means.
type figure struct {
	title, meaning string
	// of returns false where the figure is left out.
	of   func(result.Footprint) (float64, bool)
	show func(float64) string
}

func memoryFigures() []figure {
	return []figure{
		{"allocated", "summed over the pass; work for the collector, and not memory in use",
			func(f result.Footprint) (float64, bool) { return float64(f.AllocatedBytes), true }, units.Size},
		{"retained", "still alive after a collection: the results, and what the library added",
			func(f result.Footprint) (float64, bool) { return float64(f.RetainedBytes), true }, units.Size},
		{"peak heap", "the most that the heap grew at any time, garbage included",
			func(f result.Footprint) (float64, bool) { return float64(f.PeakHeapBytes), true }, units.Size},
		{"peak RSS", "the most that the whole process had, with the program and the loaded samples",
			func(f result.Footprint) (float64, bool) { return optional(f.PeakRSSBytes) }, units.Size},
		{"held", "left in the library's pools and caches once the results are dropped",
			func(f result.Footprint) (float64, bool) { return float64(f.HeldBytes), true }, units.Size},
		{"GCs", "collections that ended during the pass; C++ has none",
			func(f result.Footprint) (float64, bool) { return optional(f.Collections) }, func(n float64) string { return fmt.Sprint(n) }},
		{"GC CPU", "their share of the pass's processor time",
			func(f result.Footprint) (float64, bool) { return optional(f.GCShare) }, percent},
	}
}

func optional[T int | int64 | float64](n *T) (float64, bool) {
	if n == nil {
		return 0, false
	}
	return float64(*n), true
}

// costlyStarts has a sentence for each candidate whose first call is costly.
func costlyStarts(w *result.Workload) []string {
	var sentences []string
	for _, c := range w.Checks {
		if costly := costlyStart(w, c.Candidate); costly != "" {
			sentences = append(sentences, c.Candidate+": "+costly+".")
		}
	}
	return sentences
}

func costlyStart(w *result.Workload, id string) string {
	var clauses []string
	for _, s := range w.Startup {
		if s.Candidate != id || !s.Costly {
			continue
		}
		clause := fmt.Sprintf("the first %s in a process takes %s", s.Op, units.Time(s.FirstCallNs))
		if base := startupOf(w, result.Baseline, s.Op); base != nil {
			clause += " (std: " + units.Time(base.FirstCallNs) + ")"
		}
		if s.RepaidAfter != nil {
			clause += " and is repaid after " + repaid(s)
		}
		clauses = append(clauses, clause)
	}
	return strings.Join(clauses, "; ")
}

// repaid keeps two digits, since it rests on a few calls.
func repaid(s result.Startup) string {
	switch {
	case s.Candidate == result.Baseline:
		return ""
	case s.RepaidAfter == nil:
		return "never"
	case *s.RepaidAfter == 0:
		return "at once"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(*s.RepaidAfter), 'g', 2, 64), 64)
	return units.Count(int(rounded), "document")
}

// growthOf says what becomes of a stream's memory, and why.
func growthOf(s result.Stream) string {
	switch {
	case s.Flat:
		return "flat"
	case s.Op.Decodes() && !s.Elementwise:
		return "grows: reads only whole arrays"
	}
	return "grows"
}

const streamMeaning = "The most live heap while one array is read from a reader, an element at a time where the library " +
	"can, or is written to a writer in one call."

const idleGoroutines = "With fewer documents than goroutines, some have nothing to do in that pass; give more samples."
