package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// verdicts is a matrix whose cells lead to their findings.
func (v view) verdicts() outline.Section {
	// A baseline agrees with itself, so it has a row only if something happened to it.
	checks := where(v.Checks, func(c result.Check) bool {
		return v.style(c.Candidate.String()) != "baseline" || len(c.Findings) > 0 || c.Reason != ""
	})
	if len(checks) == 0 {
		return outline.Section{}
	}
	t := outline.Table{Columns: textColumns("candidate")}
	for _, source := range v.sources() {
		for _, op := range v.Ops {
			t.Columns = append(t.Columns, outline.Column{Title: listTitle(source, op)})
		}
	}
	t.Add("", collect(checks, v.verdictRow)...)

	against := "encoding/json"
	if v.result.Gate != nil {
		against = "the revision"
	}
	legend := "Against " + against + ", identical is the same values and bytes, and equivalent the same values and meaning in other bytes. " +
		"What failed crashed, hung, or refused what " + against + " takes. In a finding, want is what " + against + " gives."
	if v.Probing != nil && v.Probing.Ran > 0 {
		legend += " Probes: " + coverage(v.Workload) + "."
	}
	blocks := []outline.Block{t, note(legend)}
	for _, c := range checks {
		if len(c.Findings) > 0 || c.Reason != "" {
			findings := v.findings(c)
			findings.Open = v.result.Gate != nil || len(checks) == 1
			blocks = append(blocks, findings)
		}
	}
	priority := outline.Detail
	if len(v.Timings) == 0 || v.result.Gate != nil && v.result.Gate.Outcome == result.Changed {
		priority = outline.Main
	}
	return v.section("verdicts", "Verdicts and findings", priority, blocks)
}

func (v view) sources() []result.Source {
	if v.Probing == nil && !slices.ContainsFunc(v.Checks, func(c result.Check) bool { return len(c.From(result.FromProbe)) > 0 }) {
		return []result.Source{result.FromSample}
	}
	return []result.Source{result.FromSample, result.FromProbe}
}

func listTitle(source result.Source, op result.Op) string {
	return fmt.Sprintf("%s on %ss", op, source)
}

func (v view) findingsID(id string) string {
	return fmt.Sprintf("%scandidate-%d", v.prefix, slices.IndexFunc(v.Checks, func(c result.Check) bool { return c.Candidate.String() == id }))
}

func (v view) listID(id string, source result.Source, op result.Op) string {
	return fmt.Sprintf("%s-%s-%d", v.findingsID(id), source, slices.Index(v.Ops, op))
}

func (v view) verdictRow(c result.Check) outline.Row {
	r := outline.Row{Cells: []outline.Cell{{Text: c.Candidate.String()}}}
	for _, source := range v.sources() {
		for _, op := range v.Ops {
			verdict := c.Ops[op].Samples
			if source == result.FromProbe {
				verdict = c.Ops[op].Probes
			}
			cell := verdictCell(verdict)
			if n := len(findingsIn(c, source, op)); n > 0 {
				cell.Aside, cell.Link = "("+units.Count(n, "finding")+")", v.listID(c.Candidate.String(), source, op)
			} else if c.Reason != "" && !verdict.Compared() {
				cell.Link = v.findingsID(c.Candidate.String())
			}
			r.Cells = append(r.Cells, cell)
		}
	}
	return r
}

func (v view) findings(c result.Check) outline.Findings {
	all := outline.Findings{ID: v.findingsID(c.Candidate.String()), Candidate: c.Candidate.String(), Gist: spoken(c.Samples), Tone: outline.Faint, Reason: c.Reason}
	if c.Samples.Compared() {
		all.Gist += " on your samples"
	}
	if hazards := countHazards(c); hazards != "" {
		all.Gist, all.Tone = all.Gist+"; "+hazards, outline.Caution
	}
	if c.Samples.Breaks() {
		all.Tone = outline.Bad
	}
	for _, source := range v.sources() {
		for _, op := range v.Ops {
			if found := findingsIn(c, source, op); len(found) > 0 {
				all.Lists = append(all.Lists, outline.FindingList{ID: v.listID(c.Candidate.String(), source, op), Title: listTitle(source, op), Items: collect(found, v.finding)})
			}
		}
	}
	return all
}

func (v view) finding(f result.Finding) outline.Finding {
	shown := outline.Finding{Label: string(f.Kind), Text: f.Explanation, Tone: outline.Caution}
	if f.Kind.IsGrave() {
		shown.Tone = outline.Bad
	}
	if f.Sample != "" || f.Path != "" || len(f.Paths) > 0 {
		shown.Evidence = outline.Terms{{Name: "at", Text: placeOf(f, v.Documents)}}
	}
	notes := []string{"Its excerpts are redacted."}
	if !f.IsRedacted() {
		excerpts := excerptsOf(f)
		shown.Evidence, notes = append(shown.Evidence, excerpts...), given([]string{unescapedIn(excerpts)})
	}
	if len(f.Alternatives) > 0 {
		notes = append(notes, "Not so in "+strings.Join(candidate.Strings(f.Alternatives), " or ")+".")
	}
	if f.Accepted {
		shown.Tone, notes = outline.Faint, append(notes, "You have accepted it.")
	}
	shown.Note = strings.Join(notes, " ")
	return shown
}
