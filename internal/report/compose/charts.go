package compose

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// This file has the sections that only pages show, since they are mostly charts.

// timings returns those of an operation under the main condition, fastest first.
func (w workload) timings(op result.Op) []result.Timing {
	timings := lists.Filter(w.Timings, func(t result.Timing) bool { return t.Op == op && t.Condition == w.MainCondition() })
	slices.SortStableFunc(timings, func(a, b result.Timing) int { return cmp.Compare(a.NsPerOp, b.NsPerOp) })
	return timings
}

func (w workload) timingsWithoutControl(op result.Op) []result.Timing {
	return lists.Filter(w.timings(op), func(t result.Timing) bool { return t.Candidate != candidate.Control() })
}

// forks shows how far each fork's time is from the candidate's mean.
func (w workload) forks() outline.Section {
	var all []float64
	for _, op := range w.Ops {
		for _, t := range w.timings(op) {
			all = append(all, deviations(t)...)
		}
	}
	if len(all) == 0 {
		return outline.Section{}
	}
	scale := chart.Linear(signedPercent, all...)
	var tables outline.Tables
	for _, op := range w.Ops {
		t := outline.Table{
			Title:   string(op),
			Columns: slices.Concat(textColumns("candidate"), stripColumn(scale), figureColumns("fastest", "slowest")),
		}
		t.AddRows(lists.Map(w.timings(op), func(timing result.Timing) outline.Row {
			return w.row(timing.Candidate,
				outline.Cell{Strip: scale.Dots(deviations(timing), 0)},
				figureCell(slices.Min(timing.ComparableForks()), units.Time),
				figureCell(slices.Max(timing.ComparableForks()), units.Time),
			)
		})...)
		if len(t.Groups) > 0 {
			tables = append(tables, t)
		}
	}
	return w.section("forks", "Spread across forks", outline.Pictures, outline.Detail{tables, note(
		"Each dot is one fork, a set of fresh processes, placed by its time against the candidate's own mean.",
		"Ratios are taken within a fork, so what slows all candidates alike cancels out.",
	)})
}

// deviations returns each fork's distance from the mean, as a fraction of it.
func deviations(t result.Timing) []float64 {
	return lists.Map(t.ComparableForks(), func(ns float64) float64 { return ns/t.NsPerOp - 1 })
}

// allocation plots the bytes that each candidate allocates against its time.
func (w workload) allocation() outline.Section {
	var plots outline.Plots
	for _, op := range w.Ops {
		var series []chart.Series
		var durations, sizes []float64
		for _, t := range w.timingsWithoutControl(op) {
			text := units.Time(t.NsPerOp) + ", " + units.Size(t.BytesPerOp)
			series = append(series, w.series(t.Candidate, chart.Point{X: t.NsPerOp, Y: t.BytesPerOp, Text: text}))
			durations = append(durations, t.NsPerOp)
			sizes = append(sizes, t.BytesPerOp)
		}
		if len(series) < 2 {
			continue
		}
		x, y := axis(units.Time, durations), axis(units.Size, sizes)
		plot := chart.Scatter(x, y, series)
		plot.Title = string(op)
		plot.XTitle = axisTitle("time for a document", x)
		plot.YTitle = axisTitle("allocated for a document", y)
		plots = append(plots, plot)
	}
	if len(plots) == 0 {
		return outline.Section{}
	}
	return w.section("allocation", "Time against allocation", outline.Pictures, plots,
		pageNote("Lower and further left is better. Allocation is work for the collector, and not memory in use."))
}

// series returns a candidate's points in a plot, named and styled as its row in a table is.
func (w workload) series(id candidate.ID, points ...chart.Point) chart.Series {
	r := w.row(id)
	name := strings.TrimSpace(r.Name().Text + " " + r.Name().Aside)
	return chart.Series{Name: name, Style: string(r.Role), Points: points}
}

var trailingZeros = regexp.MustCompile(`\.0+\b|(\.\d*[1-9])0+\b`)

// tickLabel makes show drop trailing zeros, since the values on an axis are exact: 20 µs for 20.0 µs.
func tickLabel(show func(float64) string) func(float64) string {
	return func(x float64) string { return trailingZeros.ReplaceAllString(show(x), "$1") }
}

// axis is linear from zero, or logarithmic if that would crowd most values into its start.
func axis(show func(float64) string, values []float64) chart.Scale {
	const widestLinearRatio = 25
	if low := slices.Min(values); low > 0 && slices.Max(values) > widestLinearRatio*low {
		return chart.Log(tickLabel(show), values...)
	}
	return chart.Linear(tickLabel(show), values...)
}

func axisTitle(title string, s chart.Scale) string {
	if s.IsLog() {
		return title + ", logarithmic"
	}
	return title
}
