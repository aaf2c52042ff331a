package compose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// growth plots throughput over the size of a document, for workloads that come in sizes.
func (s suite) growth() outline.Section {
	var plots outline.Plots
	for _, family := range lists.NonEmpty(lists.Distinct(lists.Map(s, workload.family))) {
		for _, op := range s.ops() {
			sizes := suite(lists.Filter(s, func(w workload) bool {
				return w.family() == family && len(w.standing(op, w.MainCondition()).matching()) > 0
			}))
			if len(sizes) > 1 {
				plot := sizes.growthPlot(op)
				plot.Title = family + " " + string(op)
				plots = append(plots, plot)
			}
		}
	}
	if len(plots) == 0 {
		return outline.Section{}
	}
	blocks := []outline.Block{plots, pageNote(
		"A level line means that the time grows in step with the document.",
		"A candidate has a point only where it matches the samples.",
	)}
	return outline.Section{ID: "growth", Title: "Over document size", Priority: outline.Pictures, Blocks: blocks}
}

// family returns the workload's name without its size: otio for otio/large, and
// otio/any for otio/large/any. It is empty if the name has no size.
func (w workload) family() string {
	steps := strings.Split(w.Name, "/")
	if len(steps) < 2 || !slices.Contains([]string{"small", "medium", "standard", "large", "xlarge"}, steps[1]) {
		return ""
	}
	return strings.Join(slices.Delete(steps, 1, 2), "/")
}

func (w workload) documentSize() float64 { return float64(w.Bytes) / float64(w.Documents) }

// growthPlot has a line for each candidate through the workloads of one family.
func (s suite) growthPlot(op result.Op) chart.Plot {
	slices.SortStableFunc(s, func(a, b workload) int { return cmp.Compare(a.documentSize(), b.documentSize()) })
	var series []chart.Series
	var rates []float64
	for _, id := range s.candidates() {
		line := chart.Series{Name: id.String()}
		if baseline, ok := s.sharedBaseline(); ok && id == baseline {
			line.Style = string(outline.Baseline)
		}
		for _, w := range s {
			if t, c := w.Timing(id, op), w.Check(id); t != nil && c != nil && decide.IsRanked(*c) {
				text := units.Digits(t.MBPerSecond) + " MB/s at " + units.Size(w.documentSize())
				line.Points = append(line.Points, chart.Point{X: w.documentSize(), Y: t.MBPerSecond, Text: text})
				rates = append(rates, t.MBPerSecond)
			}
		}
		if len(line.Points) > 0 {
			series = append(series, line)
		}
	}
	x := chart.Log(tickLabel(units.Size), lists.Map(s, workload.documentSize)...)
	y := axis(units.Digits, rates)
	plot := chart.Lines(x, y, series)
	plot.XTitle = axisTitle("size of a document", x)
	plot.YTitle = axisTitle("MB/s of JSON", y)
	return plot
}
