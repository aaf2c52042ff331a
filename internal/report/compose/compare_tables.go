package compose

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// tables returns one workload's tables, which have a column for each result.
func (c comparison) tables(runs workloadRuns) []outline.Block {
	if c[0].Gate != nil {
		return appendTable(nil, c.gateTable(runs))
	}
	var blocks []outline.Block
	for _, op := range runs.ops() {
		for _, under := range union(runs, (*result.Workload).AllConditions) {
			blocks = appendTable(blocks, c.speedupTable(runs, op, under))
		}
	}
	if len(blocks) > 0 {
		baseline := "the baseline"
		if baselines := runs.baselines(); len(baselines) == 1 {
			baseline = baselines[0].Title()
		}
		blocks = append(blocks, note(
			"Each figure is the speed-up over "+baseline+" in the same run, with its 95% interval.",
			"A result is called higher or lower than the first only where their intervals do not overlap.",
		))
	}
	return appendTable(blocks, c.verdictTable(runs))
}

func (c comparison) speedupTable(runs workloadRuns, op result.Op, under result.Condition) outline.Table {
	var ranked, unranked []outline.Row
	for _, id := range append(runs.otherCandidates(), candidate.Control()) {
		timings := make([]*result.Timing, len(runs))
		for i, w := range runs {
			if w != nil {
				timings[i] = w.TimingAt(id, op, under)
			}
		}
		if !slices.ContainsFunc(timings, isTimed) {
			continue
		}
		if r := runs.speedupRow(id, timings); r.Role == outline.Unranked {
			unranked = append(unranked, r)
		} else {
			ranked = append(ranked, r)
		}
	}
	t := outline.Table{
		Title:   under.Label(string(op)),
		Columns: slices.Concat(textColumns("candidate"), figureColumns(c.letters()...), textColumns("difference")),
	}
	t.AddRows(ranked...)
	t.Add(outline.Group{
		Title: "These do not match the samples in at least one result:", Tone: outline.Caution, Unranked: true, Rows: unranked,
	})
	return t
}

func isTimed(t *result.Timing) bool { return t != nil }

// speedupRow is given a candidate's timing in each result, or nil where it has none.
func (runs workloadRuns) speedupRow(id candidate.ID, timings []*result.Timing) outline.Row {
	r := outline.Row{Cells: []outline.Cell{{Text: id.String()}}}
	for i, t := range timings {
		if t == nil {
			r.Cells = append(r.Cells, outline.Cell{Text: "not timed", Tone: outline.Faint})
			continue
		}
		cell := workload{Workload: runs[i]}.speedupCell(*t)
		if check := runs[i].Check(id); check != nil && !decide.IsRanked(*check) {
			cell.Aside += " (" + verdictName(check.Samples) + ")"
			cell.Tone = outline.Bad
			r.Role = outline.Unranked
		}
		r.Cells = append(r.Cells, cell)
	}
	// Speed-ups over different baselines cannot be compared.
	var difference outline.Cell
	if len(runs.baselines()) == 1 {
		difference = differenceCell(timings)
	}
	r.Cells = append(r.Cells, difference)
	return r
}

// differenceCell says in which results a speed-up is clearly higher or lower than in the first that has one.
func differenceCell(timings []*result.Timing) outline.Cell {
	timed := lists.Filter(timings, isTimed)
	if len(timed) < 2 {
		return outline.Cell{}
	}
	first := timed[0].Speedup
	var clauses []string
	for i, t := range timings {
		switch {
		case t == nil:
			continue
		case t.Speedup.Low > first.High:
			clauses = append(clauses, percent(t.Speedup.Value/first.Value-1)+" higher in "+Letter(i))
		case t.Speedup.High < first.Low:
			clauses = append(clauses, percent(1-t.Speedup.Value/first.Value)+" lower in "+Letter(i))
		}
	}
	if len(clauses) == 0 {
		return outline.Cell{Text: "no clear difference", Tone: outline.Faint}
	}
	return outline.Cell{Text: strings.Join(clauses, ", ")}
}

func notRunCell() outline.Cell { return outline.Cell{Text: "not run", Tone: outline.Faint} }

func (c comparison) verdictTable(runs workloadRuns) outline.Table {
	var rows []outline.Row
	for _, id := range runs.otherCandidates() {
		cells := []outline.Cell{{Text: id.String()}}
		for _, w := range runs {
			cells = append(cells, verdictWithHazards(w, id))
		}
		rows = append(rows, outline.Row{Cells: cells})
	}
	t := outline.Table{
		Title:   "verdicts on the samples",
		Columns: slices.Concat(textColumns("candidate"), textColumns(c.letters()...)),
	}
	t.AddRows(rows...)
	return t
}

// verdictWithHazards takes nil for a result that lacks the workload.
func verdictWithHazards(w *result.Workload, id candidate.ID) outline.Cell {
	if w == nil || w.Check(id) == nil {
		return notRunCell()
	}
	if id == w.Baseline {
		return outline.Cell{Text: "baseline", Tone: outline.Faint}
	}
	check := w.Check(id)
	cell := verdictCell(check.Samples)
	if n := len(check.FindingsFrom(result.FromProbe)); n > 0 || check.Probes.Compared() {
		cell.Aside = "(" + units.Count(n, "hazard") + ")"
	} else if check.Compared() {
		cell.Aside = "(not probed)"
	}
	return cell
}

func (c comparison) gateTable(runs workloadRuns) outline.Table {
	var rows []outline.Row
	for _, id := range runs.candidates() {
		for _, op := range runs.ops() {
			if r, ok := c.gateRow(runs, id, op); ok {
				rows = append(rows, r)
			}
		}
	}
	t := outline.Table{
		Title:   "change in time (95% interval)",
		Columns: slices.Concat(textColumns("candidate"), textColumns(c.letters()...)),
	}
	t.AddRows(rows...)
	return t
}

// gateRow returns false if no result has a change for the candidate and the operation.
func (c comparison) gateRow(runs workloadRuns, id candidate.ID, op result.Op) (r outline.Row, ok bool) {
	r.Cells = []outline.Cell{{Text: id.String() + " " + string(op)}}
	for i, stored := range c {
		change := lookup.GateChange(stored.Result, id, op)
		if change == nil || runs[i] == nil {
			r.Cells = append(r.Cells, notRunCell())
			continue
		}
		cell := outcomeCell(change.Outcome)
		if change.Time != nil {
			cell.Aside = percentChange(*change.Time)
		}
		r.Cells = append(r.Cells, cell)
		ok = true
	}
	return r, ok
}
