package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// load shows the timings under every condition, if the run asked for any.
func (w workload) load() outline.Section {
	// Both are looked at, since an interrupted run may have conditions and no latencies yet.
	if len(w.Conditions) <= 1 && !w.anyTiming(func(t result.Timing) bool { return t.Latency != nil }) {
		return outline.Section{}
	}
	var blocks []outline.Block
	if plots := w.scalingPlots(); len(plots) > 0 {
		blocks = append(blocks, plots)
	}
	for _, op := range w.Ops {
		t := outline.Table{Title: string(op) + " under load", Columns: slices.Concat(
			textColumns("candidate"),
			figureColumns("time/doc", "docs/s", w.versus(), "scaling", "gc cost", "p50", "p99"),
		)}
		for _, c := range w.AllConditions() {
			w.addStanding(&t, w.standing(op, c), conditionName(c)+":", w.loadCells)
		}
		blocks = appendTable(blocks, t)
	}
	if len(blocks) == 0 {
		return outline.Section{}
	}
	return w.section("load", "Under load", outline.Optional, append(blocks, w.loadNote())...)
}

func (w workload) anyTiming(wanted func(result.Timing) bool) bool {
	return slices.ContainsFunc(w.Timings, wanted)
}

func conditionName(c result.Condition) string { return cmp.Or(c.String(), "1 goroutine, GOMAXPROCS 1") }

func documentsPerSecond(t result.Timing) float64 { return 1e9 / t.NsPerOp }

func (w workload) loadCells(t result.Timing) []outline.Cell {
	p50, p99 := missingFigure(), missingFigure()
	if t.Latency != nil {
		p50 = figureCell(t.Latency.P50Ns, units.Time)
		if t.Latency.P99Ns > 0 {
			p99 = figureCell(t.Latency.P99Ns, units.Time)
		}
	}
	return []outline.Cell{
		figureCell(t.NsPerOp, units.Time),
		figureCell(documentsPerSecond(t), units.Rate),
		w.speedupCell(t),
		ratioCell(t.Scaling),
		ratioCell(t.GCCost),
		p50,
		p99,
	}
}

// loadNote explains the columns that the tables have.
func (w workload) loadNote() outline.Paragraph {
	scales := func(t result.Timing) bool { return t.Scaling != nil }
	sentences := []string{"time/doc and docs/s are wall time, for all goroutines together."}
	if w.anyTiming(scales) {
		sentences = append(sentences, "Scaling is throughput over the same candidate's with one goroutine.")
	}
	if w.anyTiming(func(t result.Timing) bool { return t.GCCost != nil }) {
		sentences = append(sentences, "gc cost is its time over its own with gc "+w.MainCondition().GC+".")
	}
	sentences = append(sentences, "Half of all calls take less than p50, and 99 in 100 less than p99.")

	forced := lists.Filter(w.Timings, func(t result.Timing) bool {
		return slices.Contains(strings.Split(t.GC, "+"), "each")
	})
	if len(forced) > 0 {
		sentences = append(sentences, "With gc each, the forced collection is in time/doc, but not in p50 and p99.")
	}
	if slices.ContainsFunc(forced, scales) {
		sentences = append(sentences, "Goroutines share those collections, which adds to their scaling.")
	}
	return note(sentences...)
}

// scalingPlots has a plot for each operation and each set of conditions that differ only in their goroutines.
func (w workload) scalingPlots() outline.Plots {
	withOneGoroutine := func(c result.Condition) result.Condition {
		c.Goroutines = 1
		return c
	}
	var plots outline.Plots
	for _, base := range lists.Distinct(lists.Map(w.AllConditions(), withOneGoroutine)) {
		for _, op := range w.Ops {
			timings := lists.Filter(w.Timings, func(t result.Timing) bool {
				return t.Op == op && withOneGoroutine(t.Condition) == base && t.Candidate != candidate.Control()
			})
			slices.SortStableFunc(timings, func(a, b result.Timing) int { return a.Goroutines - b.Goroutines })
			counts := lists.Distinct(lists.Map(timings, func(t result.Timing) float64 { return float64(t.Goroutines) }))
			if len(counts) < 2 {
				continue
			}
			plot := w.scalingPlot(timings, counts)
			plot.Title = fmt.Sprintf("%s, GOMAXPROCS %d", op, base.CPU)
			if base.GC != result.DefaultGC {
				plot.Title += ", gc " + base.GC
			}
			plots = append(plots, plot)
		}
	}
	return plots
}

// scalingPlot draws throughput over the numbers of goroutines, with a line for each candidate.
func (w workload) scalingPlot(timings []result.Timing, goroutines []float64) chart.Plot {
	var ids []candidate.ID
	points := map[candidate.ID][]chart.Point{}
	for _, t := range timings {
		rate := documentsPerSecond(t)
		text := units.Rate(rate) + " docs/s with " + units.Count(t.Goroutines, "goroutine")
		ids = append(ids, t.Candidate)
		points[t.Candidate] = append(points[t.Candidate], chart.Point{X: float64(t.Goroutines), Y: rate, Text: text})
	}
	var series []chart.Series
	for _, id := range lists.Distinct(ids) {
		series = append(series, w.series(id, points[id]...))
	}
	x := chart.Log(units.Exact, goroutines...).TickedAt(goroutines...)
	y := axis(units.Rate, lists.Map(timings, documentsPerSecond))
	plot := chart.Lines(x, y, series)
	plot.XTitle = "goroutines"
	plot.YTitle = axisTitle("documents a second", y)
	return plot
}
