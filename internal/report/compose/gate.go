package compose

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// gate compares each candidate with itself at the revision. It takes the place of the section on speed.
func (w workload) gate() outline.Section {
	g := w.result.Gate
	if len(g.Changes) == 0 {
		return outline.Section{}
	}
	ends := []float64{-g.Threshold, g.Threshold}
	for _, c := range g.Changes {
		if c.Time != nil {
			ends = append(ends, c.Time.Low-1, c.Time.High-1)
		}
	}
	scale := chart.Linear(signedPercent, ends...)
	t := outline.Table{Columns: slices.Concat(
		textColumns("candidate", "operation"),
		figureColumns("base", "now", "change (95% interval)"),
		stripColumn(scale),
		figureColumns("allocs"),
		textColumns("outcome"),
	)}
	var rows []outline.Row
	for _, c := range g.Changes {
		cells := []outline.Cell{{Text: c.Candidate.String()}, {Text: string(c.Op)}}
		cells = append(cells, w.changeCells(c, scale)...)
		rows = append(rows, outline.Row{Cells: append(cells, outcomeCell(c.Outcome))})
	}
	t.AddRows(rows...)
	return w.section("gate", "Against the revision", outline.Main, t, pageNote(
		"Times and allocations are for one document.",
		"A slowdown fails the gate only if its whole interval lies past the threshold of "+signedPercent(g.Threshold)+".",
	))
}

// changeCells returns the times at the revision and now, the change as text and as a strip, and the allocations.
func (w workload) changeCells(c result.Change, scale chart.Scale) []outline.Cell {
	base, tree, timed := w.gateTimings(c)
	if !timed {
		return []outline.Cell{missingFigure(), missingFigure(), {Text: "not timed", Tone: outline.Faint}, {}, missingFigure()}
	}
	strip := scale.Dots([]float64{c.Time.Value - 1}, w.result.Gate.Threshold)
	strip.Range = scale.Span(c.Time.Low-1, c.Time.High-1)
	before, now := gateAllocations(base, tree, c.Outcome)
	return []outline.Cell{
		figureCell(base.NsPerOp, units.Time),
		figureCell(tree.NsPerOp, units.Time),
		{Text: percentChange(*c.Time), Value: &c.Time.Value},
		{Strip: strip},
		{Text: before + " → " + now, Value: &tree.AllocsPerOp},
	}
}

// gateTimings returns the revision's and the working tree's timings behind a change.
func (w workload) gateTimings(c result.Change) (base, tree *result.Timing, ok bool) {
	base = w.Timing(c.Candidate.Base(), c.Op)
	tree = w.Timing(c.Candidate, c.Op)
	return base, tree, base != nil && tree != nil && c.Time != nil
}

// gateAllocations writes both counts exactly if rounding would hide a rise that fails the gate.
func gateAllocations(base, tree *result.Timing, o result.Outcome) (before, now string) {
	before = allocations(base.AllocsPerOp)
	now = allocations(tree.AllocsPerOp)
	if before == now && o == result.Allocates {
		return units.Exact(base.AllocsPerOp), units.Exact(tree.AllocsPerOp)
	}
	return before, now
}

func outcomeCell(o result.Outcome) outline.Cell {
	cell := outline.Cell{Text: strings.ReplaceAll(string(o), "-", " "), Tone: outline.Good}
	if o.Fails() {
		cell.Tone = outline.Bad
	} else if o == result.Inconclusive {
		cell.Tone = outline.Caution
	}
	return cell
}

// gateOutcome says whether the gate passes, and gives a sentence for each reason why not.
func (w workload) gateOutcome() []string {
	g := w.result.Gate
	against := fmt.Sprintf("against %s (%.8s)", g.Base, g.Commit)
	threshold := strconv.FormatFloat(100*g.Threshold, 'g', 6, 64) + "%"
	var headline string
	switch g.Outcome {
	case result.Passed:
		headline = "Passed " + against + ": the same JSON and acceptance on your samples, and no rise past " +
			threshold + " in time or allocations."
	case result.Inconclusive:
		headline = "Inconclusive " + against + ": nothing is clearly worse, but a slowdown past " + threshold +
			" cannot be ruled out. This does not fail the gate; a longer --time narrows the interval."
	default:
		headline = "Failed " + against + ", with a threshold of " + threshold + "."
	}
	sentences := []string{headline}
	for _, c := range g.Changes {
		// If the gate fails, inconclusive changes are left out: they would read as causes of the failure.
		if c.Outcome != result.Passed && c.Outcome.Fails() == g.Outcome.Fails() {
			sentences = append(sentences, fmt.Sprintf("%s %s %s.", c.Candidate, c.Op, w.whyNotPassed(c)))
		}
	}
	otherBytes := slices.ContainsFunc(w.Checks, func(c result.Check) bool { return c.Samples == result.Equivalent })
	if otherBytes && g.Outcome != result.Changed {
		sentences = append(sentences, "The same JSON is written in other bytes, which fails only with --strict.")
	}
	return sentences
}

func (w workload) whyNotPassed(c result.Change) string {
	base, tree, timed := w.gateTimings(c)
	switch {
	case c.Outcome == result.Changed:
		return "gives other results on your samples"
	case !timed:
		return "could not be timed"
	case c.Outcome == result.Allocates:
		before, now := gateAllocations(base, tree, c.Outcome)
		return fmt.Sprintf("allocates %s times for a document, up from %s", now, before)
	}
	return "changes in time by " + percentChange(*c.Time)
}
