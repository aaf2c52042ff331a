package compose

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

// heatMaps has a table for each operation, with every candidate's speed-up on every workload.
func (s suite) heatMaps() outline.Section {
	// Candidates that run on most workloads come first, where they are in view. A baseline has no column.
	var ids []candidate.ID
	runs := map[candidate.ID]int{}
	for _, w := range s {
		for _, c := range w.OtherChecks() {
			ids = append(ids, c.Candidate)
			runs[c.Candidate]++
		}
	}
	ids = lists.Distinct(ids)
	slices.SortStableFunc(ids, func(a, b candidate.ID) int { return runs[b] - runs[a] })

	var blocks []outline.Block
	for _, op := range s.ops() {
		var rows []outline.Row
		for _, w := range s {
			if len(w.timings(op)) == 0 {
				continue
			}
			cells := []outline.Cell{w.link()}
			for _, id := range ids {
				cells = append(cells, w.heatCell(id, op))
			}
			rows = append(rows, outline.Row{Cells: cells})
		}
		columns := slices.Concat(textColumns("workload"), figureColumns(candidate.Strings(ids)...))
		t := outline.Table{Title: string(op), Heat: true, Columns: columns}
		t.AddRows(rows...)
		blocks = appendTable(blocks, t)
	}
	if len(ids) == 0 || len(blocks) == 0 {
		return outline.Section{}
	}
	blocks = append(blocks, note(
		"Each figure is the speed-up over "+s.baselineTitle()+".",
		"★ marks the Go library for JSON that matches the samples and is fastest in this one operation,",
		"and those tied with it. What does not match has its verdict and no figure.",
		"An empty cell is a candidate that the workload does not run.",
	))
	return outline.Section{ID: "heat", Title: "Workloads by candidates", Blocks: []outline.Block{outline.Detail(blocks)}}
}

func (w workload) heatCell(id candidate.ID, op result.Op) outline.Cell {
	c, t := w.Check(id), w.Timing(id, op)
	switch {
	case c == nil:
		return outline.Cell{}
	case !decide.IsRanked(*c):
		return verdictCell(c.Samples)
	case c.Ops[op].Samples == result.NotOffered:
		return verdictCell(result.NotOffered)
	case t == nil:
		return outline.Cell{Text: "not timed", Tone: outline.Faint}
	}
	cell := w.speedupCell(*t)
	cell.Heat = heatOf(t.Speedup.Value)
	switch {
	case c.Class == result.Binary:
		cell.Aside += " binary"
	case w.result.Candidate(id).IsCPP():
		cell.Aside += " C++"
	case decide.LeadsIn(w.result, w.Workload, op, id):
		cell.Text = "★ " + cell.Text
		cell.Strong = true
	}
	return cell
}

// heatOf returns a shade from -2 to 4. It is 0 for about the baseline's speed.
func heatOf(speedup float64) int {
	steps, _ := slices.BinarySearch([]float64{0.5, 0.9, 1.1, 2, 3.5, 6}, speedup)
	return steps - 2
}
