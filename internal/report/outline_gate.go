package report

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// gate takes the place of the speed.
func (v view) gate() outline.Section {
	g := v.result.Gate
	ends := []float64{-g.Threshold, g.Threshold}
	for _, c := range g.Changes {
		if c.Time != nil {
			ends = append(ends, c.Time.Low-1, c.Time.High-1)
		}
	}
	scale := chart.Linear(rise, ends...)
	t := outline.Table{Columns: slices.Concat(
		textColumns("candidate", "outcome"), figureColumns("time (95% interval)"), stripColumn(scale), figureColumns("base", "now", "allocs"),
	)}
	t.Add("", collect(g.Changes, func(c result.Change) outline.Row {
		figures := []outline.Cell{{Text: "not timed", Tone: outline.Faint}, {}, {}, {}, {}}
		if base, tree, ok := gateSides(v.Workload, c); ok {
			strip := scale.Dots([]float64{c.Time.Value - 1}, g.Threshold)
			strip.Range = scale.Span(c.Time.Low-1, c.Time.High-1)
			before, now := allocationsOf(base, tree, c.Outcome)
			figures = []outline.Cell{
				{Text: changeOf(*c.Time), Value: &c.Time.Value}, {Strip: strip}, figureCell(base.NsPerOp, units.Time), figureCell(tree.NsPerOp, units.Time),
				{Text: before + " → " + now, Value: &tree.AllocsPerOp},
			}
		}
		return outline.Row{Cells: append([]outline.Cell{{Text: c.Candidate.String() + " " + string(c.Op)}, outcomeCell(c.Outcome)}, figures...)}
	})...)
	return v.section("gate", "Against the revision", outline.Main, withTable(nil, t),
		"Times and allocations are for one document. A slowdown fails the gate only if its whole interval lies past the threshold of "+rise(g.Threshold)+".")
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
