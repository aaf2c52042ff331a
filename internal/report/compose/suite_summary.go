package compose

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// summary lists each workload's stored recommendation, and then the fastest of what is never recommended.
func (s suite) summary() outline.Section {
	var blocks []outline.Block
	if len(s.recommended()) > 0 {
		blocks = append(blocks, s.recommendationTable())
	}
	blocks = appendTable(blocks, s.referenceTable())
	if len(blocks) == 0 {
		return outline.Section{}
	}
	blocks = append(blocks, note(
		"Figures are speed-ups over "+s.baselineTitle()+".",
		"vs "+s.baselineName()+" adds up the times of one call of each operation; streams count only where nothing else ran.",
	))
	return outline.Section{ID: "summary", Title: "Summary", AlwaysTitled: true, Blocks: blocks}
}

func (s suite) recommendationTable() outline.Table {
	var ops []result.Op
	for _, w := range s {
		ops = append(ops, w.DecisiveOps()...)
	}
	ops = lists.Distinct(ops)

	t := outline.Table{Columns: slices.Concat(textColumns("workload", "recommended"), figureColumns("vs "+s.baselineName()))}
	for _, op := range ops {
		t.Columns = append(t.Columns, figureColumns(string(op))...)
	}
	t.Columns = append(t.Columns, detailColumns(textColumns("samples", "probes", "tied with", "warnings"))...)
	t.AddRows(lists.Map(s, func(w workload) outline.Row { return w.recommendationRow(ops) })...)
	return t
}

// recommendationRow has no figures where the baseline is recommended, or nothing is.
func (w workload) recommendationRow(ops []result.Op) outline.Row {
	name := outline.Cell{Text: "none", Tone: outline.Faint}
	var overall, samples, probes, tied outline.Cell
	speedups := make([]outline.Cell, len(ops))

	best := recommendation(w.Workload)
	if best != nil {
		name = outline.Cell{Text: best.Candidate.String(), Strong: true}
		tied.Text = units.List(candidate.Strings(best.TiedWith), 3)
	}
	if best != nil && best.Candidate != w.Baseline {
		check := *w.Check(best.Candidate)
		overall = ratioCell(&best.Speedup)
		samples = verdictCell(check.Samples)
		probes = w.hazardsSummary(check)
		for i, op := range ops {
			if t := w.Timing(best.Candidate, op); t != nil {
				speedups[i] = figureCell(t.Speedup.Value, times)
			}
		}
	}
	warnings := outline.Cell{Text: strings.Join(lists.Distinct(lookup.WarningCodes(w.Workload)), ", ")}
	return outline.Row{Cells: slices.Concat(
		[]outline.Cell{w.link(), name, overall}, speedups, []outline.Cell{samples, probes, tied, warnings},
	)}
}

// referenceTable has the fastest other format and the fastest C++ library in each
// operation. A Go program that speaks JSON cannot switch to them, but they show what is possible.
func (s suite) referenceTable() outline.Table {
	t := outline.Table{Title: "for reference", Columns: slices.Concat(
		textColumns("workload", "operation", "other formats"), figureColumns(""), textColumns("C++"), figureColumns(""),
	)}
	var rows []outline.Row
	for _, w := range s {
		for _, op := range w.Ops {
			standing := w.standing(op, w.MainCondition())
			cpp := lists.Filter(standing.ranked, func(t result.Timing) bool { return w.result.Candidate(t.Candidate).IsCPP() })
			if len(standing.otherFormats)+len(cpp) > 0 {
				rows = append(rows, outline.Row{Cells: slices.Concat(
					[]outline.Cell{w.link(), {Text: string(op)}}, fastestCells(standing.otherFormats), fastestCells(cpp),
				)})
			}
		}
	}
	t.AddRows(rows...)
	return t
}

// fastestCells returns the name and the speed-up of the first timing, or two empty cells.
func fastestCells(timings []result.Timing) []outline.Cell {
	if len(timings) == 0 {
		return make([]outline.Cell, 2)
	}
	return []outline.Cell{{Text: timings[0].Candidate.String()}, figureCell(timings[0].Speedup.Value, times)}
}
