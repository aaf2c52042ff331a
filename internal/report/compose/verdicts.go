package compose

import (
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// verdicts has a table of every candidate's verdicts, followed by the findings that its cells link to.
func (w workload) verdicts() outline.Section {
	// A baseline agrees with itself, so it has a row only if something happened to it.
	checks := lists.Filter(w.Checks, func(c result.Check) bool {
		return !w.IsBaseline(c.Candidate) || len(c.Findings) > 0 || c.Reason != ""
	})
	if len(checks) == 0 {
		return outline.Section{}
	}
	// On a terminal, the tables of timings and of the gate have the verdicts already.
	var table outline.Block = w.verdictTable(checks)
	if len(w.Timings) > 0 || w.result.Gate != nil {
		table = outline.Detail{table}
	}
	blocks := []outline.Block{table, w.verdictsNote()}
	unfolded := w.result.Gate != nil || len(checks) == 1
	blocks = slices.Concat(blocks, w.sampleFindings(unfolded), w.hazards(unfolded), w.unusedFindings(unfolded))

	priority := outline.Optional
	if len(w.Timings) == 0 || (w.result.Gate != nil && w.result.Gate.Outcome == result.Changed) {
		priority = outline.Main
	}
	return w.section("verdicts", "Verdicts and findings", priority, blocks...)
}

func (w workload) verdictsNote() outline.Detail {
	against := w.Baseline.Title()
	return pageNote(
		"Against "+against+", identical is the same values and bytes,",
		"and equivalent the same values and meaning in other bytes.",
		"What failed crashed, hung, or refused what "+against+" takes.",
		"In a finding, want is what "+against+" gives.",
	)
}

func (w workload) hasNoSamples() bool { return len(w.SampledOps()) == 0 }

func (w workload) wasProbed() bool {
	return w.Probing != nil || slices.ContainsFunc(w.Checks, hasHazards)
}

// verdictTable has a column for each operation on the samples and on the probes.
// A terminal has room only for the two columns that sum up the probes.
func (w workload) verdictTable(checks []result.Check) outline.Table {
	if w.hasNoSamples() {
		return w.probeVerdictTable(checks)
	}
	t := outline.Table{Columns: candidateColumn("samples")}
	for _, op := range w.Ops {
		t.Columns = append(t.Columns, outline.Column{Title: opOn(op, result.FromSample), Short: string(op)})
	}
	if w.wasProbed() {
		for _, op := range w.Ops {
			t.Columns = append(t.Columns, outline.Column{Title: opOn(op, result.FromProbe), Detail: true})
		}
		if w.hasHazardsInOtherCalls() {
			t.Columns = append(t.Columns, outline.Column{Title: otherCallsTitle, Detail: true})
		}
		t.Columns = append(t.Columns, outline.Column{Title: "probes", Total: true}, outline.Column{Total: true})
	}
	t.AddRows(lists.Map(checks, w.verdictRow)...)
	return t
}

// probeVerdictTable is the table of verdicts for a workload without samples.
func (w workload) probeVerdictTable(checks []result.Check) outline.Table {
	t := outline.Table{Columns: candidateColumn("probes")}
	for _, op := range w.Ops {
		t.Columns = append(t.Columns, outline.Column{Title: opOn(op, result.FromProbe), Short: string(op)})
	}
	if w.hasHazardsInOtherCalls() {
		t.Columns = append(t.Columns, outline.Column{Title: otherCallsTitle, Short: "other calls"})
	}
	t.Columns = append(t.Columns, outline.Column{Total: true})
	t.AddRows(lists.Map(checks, func(c result.Check) outline.Row {
		cells := append([]outline.Cell{{Text: c.Candidate.String()}}, w.probeVerdicts(c)...)
		return outline.Row{Cells: append(cells, outline.Cell{Text: countHazards(c)}), Remark: formatRemark(c)}
	})...)
	return t
}

// opOn returns a title such as "decode on samples".
func opOn(op result.Op, source result.Source) string { return fmt.Sprintf("%s on %ss", op, source) }

func (w workload) verdictRow(c result.Check) outline.Row {
	cells := []outline.Cell{{Text: c.Candidate.String()}}
	for _, op := range w.Ops {
		cells = append(cells, w.linkedVerdict(c, result.FromSample, op, c.Ops[op].Samples))
	}
	if w.wasProbed() {
		cells = append(cells, w.probeVerdicts(c)...)
		cells = append(cells, verdictCell(c.Probes), outline.Cell{Text: countHazards(c)})
	}
	return outline.Row{Cells: cells, Remark: formatRemark(c)}
}

// formatRemark keeps a JSON library's round trip from being read as agreement with the baseline's JSON.
func formatRemark(c result.Check) string {
	if c.Class == result.OtherJSON {
		return "(another wire format)"
	}
	return ""
}

const otherCallsTitle = "other calls on probes"

// hazardsInOtherCalls returns a candidate's findings in the operations that the run only probes.
func (w workload) hazardsInOtherCalls(c result.Check) []result.Finding {
	return lists.Filter(c.Findings, func(f result.Finding) bool { return !slices.Contains(w.Ops, f.Op) })
}

func (w workload) hasHazardsInOtherCalls() bool {
	return slices.ContainsFunc(w.Checks, func(c result.Check) bool { return len(w.hazardsInOtherCalls(c)) > 0 })
}

// probeVerdicts has a cell for each operation, and one for the other calls if any candidate differs in those.
func (w workload) probeVerdicts(c result.Check) []outline.Cell {
	var cells []outline.Cell
	for _, op := range w.Ops {
		cells = append(cells, w.linkedVerdict(c, result.FromProbe, op, c.Ops[op].Probes))
	}
	if !w.hasHazardsInOtherCalls() {
		return cells
	}
	hazards := w.hazardsInOtherCalls(c)
	switch {
	case len(hazards) > 0:
	case !c.Probes.Compared():
		return append(cells, verdictCell(c.Probes))
	case len(c.UnusedFindings) > 0:
		return append(cells, outline.Cell{Text: "none counted", Tone: outline.Faint})
	default:
		return append(cells, outline.Cell{Text: "none found", Tone: outline.Faint})
	}
	worst := result.Identical
	for _, f := range hazards {
		worst = result.Worse(worst, f.Kind.Verdict())
	}
	cell := verdictCell(worst)
	cell.Short = cell.Text
	cell.Aside = "(" + units.Count(len(hazards), "finding") + ")"
	cell.Link = w.findingsID(c, result.FromProbe)
	return append(cells, cell)
}

// linkedVerdict returns a verdict that leads to its findings, or to the reason why nothing was compared.
func (w workload) linkedVerdict(c result.Check, source result.Source, op result.Op, v result.Verdict) outline.Cell {
	cell := verdictCell(v)
	if n := len(lookup.Findings(c, source, op)); n > 0 {
		cell.Short = cell.Text
		cell.Aside = "(" + units.Count(n, "finding") + ")"
		cell.Link = w.findingListID(c, source, op)
	} else if c.Reason != "" && !v.Compared() {
		cell.Link = w.findingsID(c, result.FromSample)
	}
	return cell
}
