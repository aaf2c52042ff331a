package compose

import (
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// auditOps returns the operations that an audit times.
func auditOps() []result.Op { return []result.Op{wire.Decode, wire.Encode} }

// overview has a row for each candidate: what it gains, and what it breaks.
func (a audit) overview() outline.Table {
	t := outline.Table{Columns: textColumns("candidate")}
	if len(a.checked) == 0 {
		return t
	}
	for _, op := range a.timedOps() {
		t.Columns = append(t.Columns, figureColumns(string(op))...)
	}
	t.Columns = slices.Concat(t.Columns,
		detailColumns(figureColumns("saves of your program's CPU")),
		textColumns("breaks on your data", "hazards that your code can meet"),
	)
	t.AddRows(lists.Map(a.candidates, a.overviewRow)...)
	t.Notes = a.overviewNotes()
	return t
}

// timedOps returns the operations in which any candidate has a speed-up.
func (a audit) timedOps() []result.Op {
	return lists.Filter(auditOps(), func(op result.Op) bool {
		return slices.ContainsFunc(a.candidates, func(c auditCandidate) bool { return c.speedupIn(op) != nil })
	})
}

func (c auditCandidate) speedupIn(op result.Op) *result.Interval {
	speedup, ok := c.Speedups[op]
	if !ok {
		return nil
	}
	return &speedup
}

func (a audit) overviewRow(c auditCandidate) outline.Row {
	name := outline.Cell{Text: c.ID.String()}
	if len(c.Uncompared) > 0 {
		name.Aside += uncomparedMark
	}
	if a.hasFewerTimed(c) {
		name.Aside += fewerTimedMark
	}
	row := outline.Row{Cells: []outline.Cell{name}}
	if c.Search != nil {
		row.Remark = withChanges(c.Search)
	}
	if a.recommends(c.ID) {
		row.Role = outline.Recommended
	}
	for _, op := range a.timedOps() {
		cell := missingFigure()
		speedup := c.speedupIn(op)
		if speedup != nil {
			cell = ratioCell(speedup)
		}
		row.Cells = append(row.Cells, cell)
	}
	var saving outline.Cell
	if c.ProgramSaving != nil {
		saving = figureCell(c.ProgramSaving.Value, smallPercent)
	}
	row.Cells = append(row.Cells, saving, a.breaksCell(c), a.hazardsCell(c))
	return row
}

// breaksCell says "nothing" only if there was data, and the candidate was compared on it.
func (a audit) breaksCell(c auditCandidate) outline.Cell {
	open := c.open(result.OnSamples)
	link := a.causesID(c, result.OnSamples)
	all := c.within(result.OnSamples)
	switch {
	case len(open) > 0:
		text := units.Count(len(open), "cause")
		n := recordedTypes(open)
		if n > 0 {
			text += ", " + units.Count(n, "type")
		}
		return outline.Cell{Text: text, Tone: outline.Bad, Link: link}
	case len(all) > 0:
		return outline.Cell{Text: fmt.Sprintf("%d accepted", len(all)), Tone: outline.Faint, Link: link}
	case len(a.documented) == 0:
		return outline.Cell{Text: "no data", Tone: outline.Faint}
	case !c.sawDocuments:
		return outline.Cell{Text: "not compared", Tone: outline.Caution}
	case !c.isComplete():
		return outline.Cell{Text: "none where compared", Tone: outline.Caution}
	}
	return outline.Cell{Text: "nothing", Tone: outline.Good}
}

// hazardsCell counts the hazards that ordinary data meets, with the exotic ones beside them.
func (a audit) hazardsCell(c auditCandidate) outline.Cell {
	open := c.open(result.OnOrdinaryData)
	link := a.causesID(c, result.OnOrdinaryData)
	cell := outline.Cell{Text: "none found", Tone: outline.Good}
	all := c.within(result.OnOrdinaryData)
	switch {
	case len(open) > 0:
		cell = outline.Cell{Text: countCauses(open), Tone: outline.Caution, Link: link}
	case len(all) > 0:
		cell = outline.Cell{Text: fmt.Sprintf("%d accepted", len(all)), Tone: outline.Faint, Link: link}
	case !slices.ContainsFunc(a.result.Workloads, func(w result.Workload) bool { return w.Probing != nil }):
		cell = outline.Cell{Text: "not probed", Tone: outline.Faint}
	case c.Compared == 0:
		cell = outline.Cell{Text: "not compared", Tone: outline.Caution}
	case !c.isComplete():
		cell = outline.Cell{Text: "none where compared", Tone: outline.Caution}
	case len(c.within(result.OnSamples)) > 0:
		// A cause on the recorded documents may be a hazard at other places too.
		cell = outline.Cell{Text: "no others found"}
	}
	n := len(c.open(result.OnExoticData))
	if n > 0 {
		cell.Aside = fmt.Sprintf("(+%d exotic)", n)
	}
	return cell
}
