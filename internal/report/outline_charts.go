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

// timed returns the timings of an operation under the main condition, fastest first.
func (v view) timed(op result.Op) []result.Timing {
	timings := where(v.Timings, func(t result.Timing) bool { return t.Op == op && t.Condition == v.Main() })
	slices.SortStableFunc(timings, func(a, b result.Timing) int { return cmp.Compare(a.NsPerOp, b.NsPerOp) })
	return timings
}

func (v view) timedWithoutControl(op result.Op) []result.Timing {
	return where(v.timed(op), func(t result.Timing) bool { return t.Candidate != candidate.Control() })
}

func (v view) forks() outline.Section {
	deviations := func(t result.Timing) []float64 {
		return collect(t.Forks, func(ns float64) float64 { return ns/t.NsPerOp - 1 })
	}
	var all []float64
	for _, op := range v.Ops {
		all = append(all, slices.Concat(collect(v.timed(op), deviations)...)...)
	}
	if len(all) == 0 {
		return outline.Section{}
	}
	scale := chart.Linear(rise, all...)
	var tables outline.Tables
	for _, op := range v.Ops {
		t := outline.Table{Title: string(op), Columns: slices.Concat(textColumns("candidate"), stripColumn(scale), figureColumns("fastest", "slowest"))}
		t.Add("", collect(v.timed(op), func(timing result.Timing) outline.Row {
			return v.row(timing.Candidate.String(), outline.Cell{Strip: scale.Dots(deviations(timing), 0)},
				figureCell(slices.Min(timing.Forks), units.Time), figureCell(slices.Max(timing.Forks), units.Time))
		})...)
		if len(t.Groups) > 0 {
			tables = append(tables, t)
		}
	}
	return v.section("forks", "Spread across forks", outline.Pictures, []outline.Block{tables},
		"Each dot is one fork, a set of fresh processes, placed by its time against the candidate's own mean.",
		"Ratios are taken within a fork, so what slows all candidates alike cancels out.")
}

func (v view) allocation() outline.Section {
	var plots outline.Plots
	for _, op := range v.Ops {
		timings := v.timedWithoutControl(op)
		if len(timings) < 2 {
			continue
		}
		x := axis(units.Time, collect(timings, func(t result.Timing) float64 { return t.NsPerOp }))
		y := axis(units.Size, collect(timings, func(t result.Timing) float64 { return t.BytesPerOp }))
		plot := chart.Scatter(x, y, collect(timings, func(t result.Timing) chart.Series {
			return v.series(t.Candidate.String(), chart.Point{X: t.NsPerOp, Y: t.BytesPerOp, Text: units.Time(t.NsPerOp) + ", " + units.Size(t.BytesPerOp)})
		}))
		plot.Title, plot.XTitle, plot.YTitle = string(op), axisTitle("time for a document", x), axisTitle("allocated for a document", y)
		plots = append(plots, plot)
	}
	if len(plots) == 0 {
		return outline.Section{}
	}
	return v.section("allocation", "Time against allocation", outline.Pictures, []outline.Block{plots},
		"Lower and further left is better. Allocation is work for the collector, and not memory in use.")
}

func (v view) sizes() outline.Section {
	op := first(v.Ops, func(op result.Op) bool { return !op.Decodes() && v.Timing(candidate.Std(), op) != nil })
	if op == nil {
		return outline.Section{}
	}
	timings, base := v.timedWithoutControl(*op), float64(v.Timing(candidate.Std(), *op).EncodedBytes)
	slices.SortStableFunc(timings, func(a, b result.Timing) int { return cmp.Compare(a.EncodedBytes, b.EncodedBytes) })
	scale := chart.Linear(round(units.Size), float64(timings[len(timings)-1].EncodedBytes))
	t := outline.Table{Columns: slices.Concat(textColumns("candidate"), figureColumns("size"), stripColumn(scale), figureColumns("vs std"), textColumns("format"))}
	t.Add("", collect(timings, func(timing result.Timing) outline.Row {
		size, format := float64(timing.EncodedBytes), ""
		if c := v.Check(timing.Candidate); c != nil && c.Class == result.Binary {
			format = "binary"
		}
		change := figureCell(size/max(base, 1)-1, func(x float64) string { return fmt.Sprintf("%+.1f%%", 100*x) })
		if size == base {
			change.Text = "same"
		}
		return v.row(timing.Candidate.String(), figureCell(size, units.Size), outline.Cell{Strip: scale.Bar(size, base)}, change, outline.Cell{Text: format})
	})...)
	return v.section("size", "Encoded size", outline.Detail, []outline.Block{t}, "What one call writes, averaged over the documents and not compressed.")
}
