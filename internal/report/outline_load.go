package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// load shows every condition, if the run asked for any.
func (v view) load() outline.Section {
	if !hasLoad(v.Workload) {
		return outline.Section{}
	}
	var blocks []outline.Block
	if plots := v.scalingPlots(); len(plots) > 0 {
		blocks = append(blocks, plots)
	}
	for _, op := range v.Ops {
		t := outline.Table{Title: string(op), Columns: slices.Concat(
			textColumns("candidate"), figureColumns("vs std", "time/doc", "docs/s", "scaling", "gc cost", "p50", "p99"),
		)}
		for _, c := range v.TimedUnder() {
			v.addStanding(&t, op, c, conditionName(c)+":", loadCells)
		}
		blocks = withTable(blocks, t)
	}
	return v.section("load", "Under load", outline.Detail, blocks, loadMeaning(v.Workload))
}

func loadCells(t result.Timing) []outline.Cell {
	var p50, p99 outline.Cell
	if l := t.Latency; l != nil {
		if p50 = figureCell(l.P50Ns, units.Time); l.P99Ns > 0 {
			p99 = figureCell(l.P99Ns, units.Time)
		}
	}
	return []outline.Cell{
		speedupCell(t), figureCell(t.NsPerOp, units.Time), figureCell(1e9/t.NsPerOp, units.Rate), ratioCell(t.Scaling), ratioCell(t.GCCost), p50, p99,
	}
}

// scalingPlots has one for each set of conditions that differ only in their goroutines.
func (v view) scalingPlots() outline.Plots {
	alone := func(c result.Condition) result.Condition {
		return result.Condition{CPU: c.CPU, Goroutines: 1, GC: c.GC}
	}
	var plots outline.Plots
	for _, base := range distinct(collect(v.TimedUnder(), alone)) {
		for _, op := range v.Ops {
			timings := where(v.Timings, func(t result.Timing) bool {
				return t.Op == op && alone(t.Condition) == base && t.Candidate != candidate.Control()
			})
			slices.SortStableFunc(timings, func(a, b result.Timing) int { return cmp.Compare(a.Goroutines, b.Goroutines) })
			if levels := distinct(collect(timings, func(t result.Timing) float64 { return float64(t.Goroutines) })); len(levels) > 1 {
				plot := v.scalingPlot(timings, levels)
				if plot.Title = fmt.Sprintf("%s, GOMAXPROCS %d", op, base.CPU); base.GC != result.DefaultGC {
					plot.Title += ", gc " + base.GC
				}
				plots = append(plots, plot)
			}
		}
	}
	return plots
}

func (v view) scalingPlot(timings []result.Timing, levels []float64) chart.Plot {
	rate := func(t result.Timing) float64 { return 1e9 / t.NsPerOp }
	var series []chart.Series
	for _, id := range distinct(collect(timings, func(t result.Timing) string { return t.Candidate.String() })) {
		own := where(timings, func(t result.Timing) bool { return t.Candidate.String() == id })
		series = append(series, v.series(id, collect(own, func(t result.Timing) chart.Point {
			return chart.Point{X: float64(t.Goroutines), Y: rate(t), Text: units.Rate(rate(t)) + " docs/s with " + units.Count(t.Goroutines, "goroutine")}
		})...))
	}
	y := axis(units.Rate, collect(timings, rate))
	plot := chart.Lines(chart.Log(decimal, levels...).TickedAt(levels...), y, series)
	plot.XTitle, plot.YTitle = "goroutines", axisTitle("documents a second", y)
	return plot
}
