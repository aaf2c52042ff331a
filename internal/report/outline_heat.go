package report

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

func (s suite) ops() []result.Op {
	return distinct(slices.Concat(collect(s, func(v view) []result.Op { return v.Ops })...))
}

// candidates returns those of all workloads.
func (s suite) candidates() []string {
	var ids []string
	for _, v := range s {
		ids = append(ids, candidatesOf(v.Workload)...)
	}
	return distinct(ids)
}

func (s suite) heatMaps() outline.Section {
	ids := where(s.candidates(), func(id string) bool { return id != candidate.Std().String() })
	// Those that run on most workloads come first, where they are in view.
	runs := func(id string) int {
		return len(where(s, func(v view) bool { return v.Check(candidate.Parse(id)) != nil }))
	}
	slices.SortStableFunc(ids, func(a, b string) int { return runs(b) - runs(a) })
	var blocks []outline.Block
	for _, op := range s.ops() {
		t := outline.Table{Title: string(op), Heat: true, Columns: append(textColumns("workload"), figureColumns(ids...)...)}
		t.Add("", collect(where(s, func(v view) bool { return len(ids) > 0 && len(v.timed(op)) > 0 }), func(v view) outline.Row {
			ranked := where(standingOf(v.Workload, op, v.Main()).ranked, func(t result.Timing) bool { return !isCPP(v.result, t.Candidate.String()) })
			return outline.Row{Cells: append([]outline.Cell{v.link()}, collect(ids, func(id string) outline.Cell { return v.heatCell(id, op, ranked) })...)}
		})...)
		blocks = withTable(blocks, t)
	}
	return view{}.section("heat", "Workloads by candidates", outline.Main, blocks,
		"Each figure is the speed-up over encoding/json. ★ marks the fastest Go library for JSON that matches the samples, and those tied with it.",
		"What does not match has its verdict and no figure. An empty cell is a candidate that the workload does not run.")
}

func (v view) heatCell(id string, op result.Op, ranked []result.Timing) outline.Cell {
	c, t := v.Check(candidate.Parse(id)), v.Timing(candidate.Parse(id), op)
	switch {
	case c == nil:
		return outline.Cell{}
	case !c.Samples.Matches():
		return verdictCell(c.Samples)
	case c.Ops[op].Samples == result.NotOffered:
		return verdictCell(result.NotOffered)
	case t == nil:
		return outline.Cell{Text: "not timed", Tone: outline.Faint}
	}
	cell := ratioCell(&t.Speedup)
	switch cell.Heat = heatOf(t.Speedup.Value); {
	case c.Class == result.Binary:
		cell.Aside += " binary"
	case isCPP(v.result, id):
		cell.Aside += " C++"
	case ranked[0].Candidate.String() == id || slices.Contains(ranked[0].TiedWith, candidate.Parse(id)):
		cell.Text, cell.Strong = "★ "+cell.Text, true
	}
	return cell
}

// heatOf is 0 for about the baseline's speed.
func heatOf(speedup float64) int {
	steps, _ := slices.BinarySearch([]float64{0.5, 0.9, 1.1, 2, 3.5, 6}, speedup)
	return steps - 2
}
