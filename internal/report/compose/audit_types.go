package compose

import (
	"cmp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
	"github.com/marshalbench/marshalbench/internal/wording"
)

func (a audit) candidateTitles() []string {
	return lists.Map(a.candidates, func(c auditCandidate) string { return c.ID.String() })
}

// timedTypes has the speed-ups from which those of the module were made.
func (a audit) timedTypes() outline.Section {
	t := outline.Table{Columns: slices.Concat(textColumns("type", "operation"), figureColumns(a.candidateTitles()...))}
	var rows []outline.Row
	for _, w := range a.timedWorkloads() {
		for _, op := range w.Ops {
			if w.Timing(w.Baseline, op) != nil {
				rows = append(rows, a.timedRow(&w, op))
			}
		}
	}
	if len(rows) == 0 {
		return outline.Section{}
	}
	t.AddRows(rows...)
	return outline.Section{ID: "timed", Title: "Timed types", Priority: outline.Context, Blocks: []outline.Block{
		outline.Detail{t, note("Each figure is the speed-up over " + a.Baseline.Title() + " on the type's recorded documents.")},
	}}
}

func (a audit) timedRow(w *result.Workload, op result.Op) outline.Row {
	cells := []outline.Cell{{Text: a.typeName(w.Target)}, {Text: string(op)}}
	for _, c := range a.candidates {
		var cell outline.Cell
		check := w.CheckInAnyForm(c.ID)
		if check != nil && w.Timing(check.Candidate, op) != nil {
			cell = ratioCell(&w.Timing(check.Candidate, op).Speedup)
			verdict := check.Ops[op].Samples
			if !verdict.Matches() {
				cell.Aside += " (" + verdictName(verdict) + ")"
			}
		}
		cells = append(cells, cell)
	}
	return outline.Row{Cells: cells}
}

// typeTable has a row for every type that was found.
func (a audit) typeTable() outline.Section {
	if len(a.Types) == 0 {
		return outline.Section{}
	}
	about := slices.Concat(textColumns("type", "declared at"), figureColumns("calls", "documents"))
	skipped := outline.Table{Title: "Skipped", Columns: slices.Concat(about, textColumns("reason"))}
	checked := outline.Table{Title: "Checked", Columns: slices.Concat(about, textColumns(a.candidateTitles()...))}
	uncompared := lists.Map(a.candidates, func(c auditCandidate) map[string]bool { return uncomparedTypes(c.AuditCandidate) })

	var skippedRows, checkedRows []outline.Row
	for _, t := range a.Types {
		cells := []outline.Cell{
			{Text: a.typeName(t.Name)}, {Text: cmp.Or(position(t.File, t.Line), t.Package)},
			figureCell(float64(t.Calls), units.Exact), figureCell(float64(t.Documents), units.Exact),
		}
		if !t.Checked {
			reason := outline.Cell{Text: oneLine(wording.Skip(*t.Skip))}
			skippedRows = append(skippedRows, outline.Row{Cells: append(cells, reason)})
			continue
		}
		for i, c := range a.candidates {
			w := a.workloads[t.Name]
			cells = append(cells, typeVerdict(w, w.CheckInAnyForm(c.ID), uncompared[i][t.Name]))
		}
		checkedRows = append(checkedRows, outline.Row{Cells: cells})
	}
	skipped.AddRows(skippedRows...)
	checked.AddRows(checkedRows...)
	checked.Notes = []outline.Paragraph{note("The first verdict is for the recorded documents.")}
	tables := outline.Detail(appendTable(appendTable(nil, skipped), checked))
	return outline.Section{ID: "types", Title: "Types", Priority: outline.Lengthy, Blocks: []outline.Block{tables}}
}

// typeVerdict takes a check that may be nil.
func typeVerdict(w *result.Workload, c *result.Check, isUncompared bool) outline.Cell {
	if c == nil {
		return outline.Cell{Text: "not compared", Tone: outline.Caution}
	}
	verdict := lookup.SampleVerdict(w, *c)
	cell := verdictCell(verdict)
	switch {
	case isUncompared && verdict.Matches():
		cell = outline.Cell{Text: "compared in part", Tone: outline.Caution}
	case verdict == result.Skipped && len(w.SampledOps()) == 0:
		cell = outline.Cell{Text: "no documents", Tone: outline.Faint}
	}
	if verdict != result.Unavailable {
		cell.Aside = "(probes: " + verdictName(c.Probes) + ")"
	}
	return cell
}
