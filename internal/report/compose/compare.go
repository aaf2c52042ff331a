package compose

import (
	"fmt"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A Stored is a result with the name of the file that it was read from.
type Stored struct {
	Name string
	*result.Result
}

// Letter returns the short name of the i'th result in a comparison: A, B and so on.
func Letter(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return "R" + strconv.Itoa(i+1)
}

// A comparison is several results, in the order in which the user named them.
type comparison []Stored

// Comparison returns the report of several results side by side. It shows speed-ups,
// each taken within one run, and no times, which would compare the machines.
func Comparison(all []Stored) outline.Report {
	c := comparison(all)
	report := outline.Report{Title: units.Count(len(c), "result") + " side by side"}
	commands := outline.Section{ID: "commands", Title: "Commands", Priority: outline.Context}
	for i, r := range c {
		report.Legend = append(report.Legend, fmt.Sprintf("%s is %s (%s)", Letter(i), r.Name, platform(r.Environment)))
		commands.Blocks = append(commands.Blocks, note(Letter(i)+" is repeated by:"), runCommand(r.Run))
	}
	report.Appendix = []outline.Section{commands}

	if c.areAudits() {
		report.Answer, report.Sections = c.ofAudits()
		return report
	}
	report.Answer = c.answer()
	workloads := c.workloads()
	for i, runs := range workloads {
		section := outline.Section{
			ID: fmt.Sprintf("workload-%d", i+1), Title: runs.name(), AlwaysTitled: true, Blocks: c.tables(runs),
		}
		if len(workloads) > 1 {
			section.Priority = outline.Optional
		}
		report.Sections = append(report.Sections, nonEmpty(section)...)
	}
	return report
}

func (c comparison) letters() []string {
	letters := make([]string, len(c))
	for i := range c {
		letters[i] = Letter(i)
	}
	return letters
}

// workloadRuns has one workload as each result has it, with nil for a result that lacks it.
type workloadRuns []*result.Workload

// workloads matches the results' workloads by their names.
func (c comparison) workloads() []workloadRuns {
	var names []string
	for _, r := range c {
		for _, w := range r.Workloads {
			names = append(names, w.Name)
		}
	}
	var all []workloadRuns
	for _, name := range lists.Distinct(names) {
		runs := make(workloadRuns, len(c))
		for i, r := range c {
			runs[i] = lists.Find(r.Workloads, func(w result.Workload) bool { return w.Name == name })
		}
		all = append(all, runs)
	}
	return all
}

func (runs workloadRuns) present() []*result.Workload {
	return lists.Filter(runs, func(w *result.Workload) bool { return w != nil })
}

func (runs workloadRuns) name() string { return runs.present()[0].Name }

// describe returns a text about the workload in each result, and "" for those that lack it.
func (runs workloadRuns) describe(text func(*result.Workload) string) []string {
	texts := make([]string, len(runs))
	for i, w := range runs {
		if w != nil {
			texts[i] = text(w)
		}
	}
	return texts
}

// union returns the items that the workload has in any result, each once.
func union[T comparable](runs workloadRuns, items func(*result.Workload) []T) []T {
	var all []T
	for _, w := range runs.present() {
		all = append(all, items(w)...)
	}
	return lists.Distinct(all)
}

func (runs workloadRuns) candidates() []candidate.ID { return union(runs, lookup.Candidates) }

func (runs workloadRuns) ops() []result.Op {
	return union(runs, func(w *result.Workload) []result.Op { return w.Ops })
}

func (runs workloadRuns) baselines() []candidate.ID {
	return union(runs, func(w *result.Workload) []candidate.ID { return []candidate.ID{w.Baseline} })
}

// otherCandidates returns the candidates, without one that is the baseline in every result.
func (runs workloadRuns) otherCandidates() []candidate.ID {
	baselines := runs.baselines()
	return lists.Filter(runs.candidates(), func(id candidate.ID) bool { return len(baselines) > 1 || id != baselines[0] })
}
