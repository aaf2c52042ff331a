package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A suite is the workloads of a result that has several.
type suite []workload

// suiteReport sums the workloads up, and has a part for each of them.
func suiteReport(r *result.Result) outline.Report {
	var s suite
	var parts []outline.Part
	for i := range r.Workloads {
		w := workload{Workload: &r.Workloads[i], result: r, partID: fmt.Sprintf("workload-%d", i+1)}
		s = append(s, w)
		parts = append(parts, outline.Part{
			ID: w.partID, Title: w.Name, Facts: w.facts(), Answer: w.answer(), Sections: w.sections(),
		})
	}
	env := r.Environment
	return outline.Report{
		Title:    units.Count(len(s), "workload"),
		Facts:    []string{platform(env), env.CPU, units.Count(env.Cores, "core")},
		Answer:   s.answer(r),
		Sections: nonEmpty(s.summary(), s.heatMaps(), s.growth()),
		Parts:    parts,
		Appendix: []outline.Section{environmentSection(r)},
	}
}

// answer counts the recommendations. For two workloads, as in a run without a
// type, or with no recommendation to count, it repeats each workload's own answer.
func (s suite) answer(r *result.Result) outline.Answer {
	a := outline.Answer{Warnings: allWarnings(r.Workloads)}
	if r.Interrupted {
		a.Sentences = []string{interrupted}
	}
	a.Sentences = append(a.Sentences, Failures(r)...)
	if len(a.Sentences) > 0 {
		a.Tone = outline.Caution
	}
	if len(s) <= 2 || len(s.recommended()) == 0 {
		for _, w := range s {
			a.Recap = append(a.Recap, w.named(w.outcome())...)
		}
		return a
	}
	a.Sentences = append(a.Sentences, s.countRecommendations(),
		"Each is the fastest Go library for JSON that matches the workload's samples, or one of those tied for that. It is "+
			s.baselineName()+" if none is clearly faster. Your own types and data may rank them otherwise.")
	return a
}

// recommended returns the recommended candidate of each workload that has one.
func (s suite) recommended() []candidate.ID {
	var ids []candidate.ID
	for _, w := range s {
		if best := recommendation(w.Workload); best != nil {
			ids = append(ids, best.Candidate)
		}
	}
	return ids
}

// countRecommendations returns a sentence such as "Recommended: sonic for 4, goccy for 1 of 5 workloads."
func (s suite) countRecommendations() string {
	counts := map[candidate.ID]int{}
	for _, id := range s.recommended() {
		counts[id]++
	}
	ids := lists.Distinct(s.recommended())
	slices.SortStableFunc(ids, func(a, b candidate.ID) int { return counts[b] - counts[a] })
	wins := lists.Map(ids, func(id candidate.ID) string { return fmt.Sprintf("%s for %d", id, counts[id]) })
	return fmt.Sprintf("Recommended: %s of %s.", strings.Join(wins, ", "), units.Count(len(s), "workload"))
}

// sharedBaseline returns the baseline, and false unless all workloads have the same.
func (s suite) sharedBaseline() (candidate.ID, bool) {
	baselines := lists.Distinct(lists.Map(s, func(w workload) candidate.ID { return w.Baseline }))
	if len(baselines) != 1 {
		return candidate.ID{}, false
	}
	return baselines[0], true
}

// baselineName returns what a table calls the baseline.
func (s suite) baselineName() string {
	if id, ok := s.sharedBaseline(); ok {
		return id.String()
	}
	return "its baseline"
}

// baselineTitle returns what a sentence calls the baseline.
func (s suite) baselineTitle() string {
	if id, ok := s.sharedBaseline(); ok {
		return id.Title()
	}
	return "each workload's baseline"
}

// ops returns the operations of all workloads.
func (s suite) ops() []result.Op {
	var ops []result.Op
	for _, w := range s {
		ops = append(ops, w.Ops...)
	}
	return lists.Distinct(ops)
}

// candidates returns those of all workloads.
func (s suite) candidates() []candidate.ID {
	var ids []candidate.ID
	for _, w := range s {
		ids = append(ids, lookup.Candidates(w.Workload)...)
	}
	return lists.Distinct(ids)
}

// link returns the workload's name, which leads to its part.
func (w workload) link() outline.Cell { return outline.Cell{Text: w.Name, Link: w.partID} }
