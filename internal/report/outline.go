package report

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A view makes the sections of one workload, for HTML and Markdown.
type view struct {
	*result.Workload
	result *result.Result
	// prefix keeps the ids of one workload's sections apart from another's.
	prefix string
}

func outlineOf(r *result.Result) outline.Report {
	if len(r.Workloads) > 1 {
		return suiteOutline(r)
	}
	v := view{Workload: &r.Workloads[0], result: r}
	return outline.Report{
		Title: v.Name, Facts: slices.Insert(factsOf(v.Workload), 1, platform(r.Environment)),
		Answer: v.answer(), Sections: append(v.sections(), runSection(r)),
	}
}

func (v view) sections() []outline.Section {
	if v.result.Gate != nil {
		return filled(v.gate(), v.verdicts(), v.forks())
	}
	return filled(v.speed(), v.swaps(), v.verdicts(), v.forks(), v.allocation(), v.memory(), v.startup(), v.streams(), v.load(), v.sizes(), v.profiles())
}

// filled drops the sections for which nothing was measured.
func filled(sections ...outline.Section) []outline.Section {
	return where(sections, func(s outline.Section) bool { return len(s.Blocks) > 0 })
}

// section returns an empty one if there are no blocks, and otherwise ends it with the notes.
func (v view) section(id, title string, priority outline.Priority, blocks []outline.Block, notes ...string) outline.Section {
	if len(blocks) > 0 && len(notes) > 0 {
		blocks = append(blocks, note(strings.Join(notes, " ")))
	}
	return outline.Section{ID: v.prefix + id, Title: title, Priority: priority, Blocks: blocks}
}

func note(text string) outline.Paragraph { return outline.Paragraph{Tone: outline.Faint, Text: text} }

// withTable adds a table, unless it has no rows.
func withTable(blocks []outline.Block, t outline.Table) []outline.Block {
	if len(t.Groups) == 0 {
		return blocks
	}
	return append(blocks, t)
}

func (v view) answer() outline.Answer {
	a := outline.Answer{Sentences: conclusion(v.result, v.Workload), Warnings: messagesOf(v.Workload)}
	switch best := v.Recommendation; {
	case v.result.Gate != nil:
		a.Tone = outcomeCell(v.result.Gate.Outcome).Tone
	case best != nil && best.Candidate != candidate.Std():
		a.Tone, a.Figures = outline.Good, v.headlineFigures(*v.Check(best.Candidate))
		if best.Cautious != nil {
			a.Tone = outline.Caution
		}
	}
	if wasCutShort(v.result, v.Workload) {
		a.Tone = outline.Caution
	}
	return a
}

func (v view) headlineFigures(c result.Check) []outline.Figure {
	var figures []outline.Figure
	for _, op := range v.DecisiveOps() {
		figures = append(figures, outline.Figure{Label: string(op) + " vs std", Cell: ratioCell(&v.Timing(c.Candidate, op).Speedup)})
	}
	samples := verdictCell(c.Samples)
	if len(c.From(result.FromSample)) > 0 {
		samples.Link = v.findingsID(c.Candidate.String())
	}
	return append(figures, outline.Figure{Label: "on your samples", Cell: samples}, outline.Figure{Label: "on probes", Cell: v.hazardsSummary(c)})
}

// hazardsSummary never lets a candidate that was not probed pass for one without hazards.
func (v view) hazardsSummary(c result.Check) outline.Cell {
	switch n := len(c.From(result.FromProbe)); {
	case n > 0:
		return outline.Cell{Text: units.Count(n, "hazard"), Tone: outline.Caution, Link: v.findingsID(c.Candidate.String())}
	case c.Probes.Compared():
		return outline.Cell{Text: "no hazard found", Tone: outline.Good}
	}
	return outline.Cell{Text: "not probed", Tone: outline.Faint}
}
