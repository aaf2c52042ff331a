package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// growth plots throughput over the size of a document, for workloads that come in sizes.
func (s suite) growth() outline.Section {
	var plots outline.Plots
	for _, family := range distinct(collect(s, view.family)) {
		for _, op := range s.ops() {
			sizes := suite(where(s, func(v view) bool { return v.family() == family && len(standingOf(v.Workload, op, v.Main()).all()) > 0 }))
			if family != "" && len(sizes) > 1 {
				plot := sizes.growthPlot(op)
				plot.Title = family + " " + string(op)
				plots = append(plots, plot)
			}
		}
	}
	if len(plots) == 0 {
		return outline.Section{}
	}
	return view{}.section("growth", "Over document size", outline.Pictures, []outline.Block{plots},
		"A level line means that the time grows in step with the document. A candidate has a point only where it matches the samples.")
}

// family returns otio for otio/large and otio/any for otio/large/any. It is
// empty for a workload that differs from its siblings in more than size.
func (v view) family() string {
	steps := strings.Split(v.Name, "/")
	if len(steps) < 2 || !slices.Contains([]string{"small", "medium", "standard", "large", "xlarge"}, steps[1]) {
		return ""
	}
	return strings.Join(slices.Delete(steps, 1, 2), "/")
}

func (v view) documentSize() float64 { return float64(v.Bytes) / float64(v.Documents) }

func (s suite) growthPlot(op result.Op) chart.Plot {
	slices.SortStableFunc(s, func(a, b view) int { return cmp.Compare(a.documentSize(), b.documentSize()) })
	var series []chart.Series
	var rates []float64
	for _, id := range s.candidates() {
		line := chart.Series{Name: id}
		for _, v := range s {
			if t, c := v.Timing(candidate.Parse(id), op), v.Check(candidate.Parse(id)); t != nil && c != nil && c.Samples.Matches() {
				line.Points = append(line.Points, chart.Point{
					X: v.documentSize(), Y: t.MBPerSecond, Text: units.Digits(t.MBPerSecond) + " MB/s at " + units.Size(v.documentSize()),
				})
				rates = append(rates, t.MBPerSecond)
			}
		}
		if id == candidate.Std().String() {
			line.Style = "baseline"
		}
		if len(line.Points) > 0 {
			series = append(series, line)
		}
	}
	x, y := chart.Log(round(units.Size), collect(s, view.documentSize)...), axis(units.Digits, rates)
	plot := chart.Lines(x, y, series)
	plot.XTitle, plot.YTitle = axisTitle("size of a document", x), axisTitle("MB/s of JSON", y)
	return plot
}
