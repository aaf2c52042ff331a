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

// A suite is the workloads of a result that has several.
type suite []view

// suiteOutline sums the workloads up, and then has each of them folded.
func suiteOutline(r *result.Result) outline.Report {
	var s suite
	for i := range r.Workloads {
		s = append(s, view{Workload: &r.Workloads[i], result: r, prefix: fmt.Sprintf("workload-%d-", i+1)})
	}
	sections := filled(s.choices(), s.heatMaps(), s.growth())
	for _, v := range s {
		blocks := []outline.Block{v.answer()}
		for _, section := range v.sections() {
			blocks = append(blocks, section)
		}
		sections = append(sections, outline.Section{ID: v.id(), Title: v.Name, Gist: strings.Join(factsOf(v.Workload), " · "), Priority: outline.Detail, Blocks: blocks})
	}
	return outline.Report{
		Title: units.Count(len(s), "workload"), Facts: []string{platform(r.Environment), r.Environment.CPU, units.Count(r.Environment.Cores, "core")},
		Answer: s.answer(r), Sections: append(sections, runSection(r)),
	}
}

func (v view) id() string { return strings.TrimSuffix(v.prefix, "-") }

func (v view) link() outline.Cell { return outline.Cell{Text: v.Name, Link: v.id()} }

// answer has each workload's own if there are only two, as in a run without a type.
func (s suite) answer(r *result.Result) outline.Answer {
	a := outline.Answer{Warnings: warningsOf(r.Workloads)}
	if r.Interrupted {
		a.Tone, a.Sentences = outline.Caution, []string{interrupted}
	}
	if len(s) > 2 && len(s.chosen()) > 0 {
		a.Sentences = append(a.Sentences, s.wins(), "Each is the fastest Go library for JSON that matches the workload's samples, "+
			"or std if none is clearly faster. Your own types and data may rank them otherwise.")
		return a
	}
	for _, v := range s {
		sentences := outcomeOf(r, v.Workload)
		sentences[0] = v.Name + ": " + sentences[0]
		a.Sentences = append(a.Sentences, sentences...)
	}
	return a
}

// chosen returns the candidate of each recommendation.
func (s suite) chosen() []string {
	var ids []string
	for _, v := range s {
		if v.Recommendation != nil {
			ids = append(ids, v.Recommendation.Candidate.String())
		}
	}
	return ids
}

func (s suite) wins() string {
	chosen := s.chosen()
	count := func(id string) int { return len(where(chosen, func(other string) bool { return other == id })) }
	ids := distinct(chosen)
	slices.SortStableFunc(ids, func(a, b string) int { return count(b) - count(a) })
	wins := collect(ids, func(id string) string { return fmt.Sprintf("%s for %d", id, count(id)) })
	return fmt.Sprintf("Recommended: %s of %s.", strings.Join(wins, ", "), units.Count(len(s), "workload"))
}

func (s suite) choices() outline.Section {
	if len(s.chosen()) == 0 {
		return outline.Section{}
	}
	t := outline.Table{Columns: slices.Concat(
		textColumns("workload", "recommended"), figureColumns("vs std"), textColumns("samples", "probes", "tied with", "warnings"),
	)}
	t.Add("", collect(s, func(v view) outline.Row {
		cells := []outline.Cell{v.link(), {Text: "none", Tone: outline.Faint}, {}, {}, {}, {}}
		if best := v.Recommendation; best != nil {
			cells[1], cells[5] = outline.Cell{Text: best.Candidate.String(), Strong: true}, outline.Cell{Text: units.List(candidate.Strings(best.TiedWith), 3)}
			if c := v.Check(best.Candidate); c.Candidate != candidate.Std() {
				cells[2], cells[3], cells[4] = ratioCell(&best.Speedup), verdictCell(c.Samples), v.hazardsSummary(*c)
			}
		}
		codes := distinct(collect(v.Warnings, func(w result.Warning) string { return string(w.Code) }))
		return outline.Row{Cells: append(cells, outline.Cell{Text: strings.Join(codes, ", ")})}
	})...)
	return outline.Section{ID: "recommendations", Title: "Recommendations", Blocks: []outline.Block{
		t, note("vs std is for one of each operation together. Streams count only where nothing else ran."),
	}}
}
