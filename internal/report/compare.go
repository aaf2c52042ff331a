package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A comparison is results side by side. It shows ratios, each taken within one
// run, and no times, which would compare the machines.
type comparison []Stored

// A lineup is one workload in each result, or nil in those that lack it.
type lineup []*result.Workload

// letter is the short name of the i'th result.
func letter(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return "R" + strconv.Itoa(i+1)
}

func (c comparison) letters() []string {
	letters := make([]string, len(c))
	for i := range c {
		letters[i] = letter(i)
	}
	return letters
}

func (c comparison) lineups() []lineup {
	var names []string
	for _, r := range c {
		names = append(names, collect(r.Workloads, func(w result.Workload) string { return w.Name })...)
	}
	return collect(distinct(names), func(name string) lineup {
		return collect(c, func(r Stored) *result.Workload {
			return first(r.Workloads, func(w result.Workload) bool { return w.Name == name })
		})
	})
}

func (l lineup) present() []*result.Workload {
	return where(l, func(w *result.Workload) bool { return w != nil })
}

func (l lineup) name() string { return l.present()[0].Name }

// each returns something about the workload in each result, and "" for those that lack it.
func (l lineup) each(about func(*result.Workload) string) []string {
	return collect(l, func(w *result.Workload) string {
		if w == nil {
			return ""
		}
		return about(w)
	})
}

// gather returns what any of the workloads has, each once.
func gather[T comparable](l lineup, of func(*result.Workload) []T) []T {
	return distinct(slices.Concat(collect(l.present(), of)...))
}

func (c comparison) outline() outline.Report {
	report := outline.Report{Title: units.Count(len(c), "result") + " side by side", Answer: c.answer()}
	var commands []outline.Block
	for i, r := range c {
		report.Facts = append(report.Facts, fmt.Sprintf("%s is %s (%s)", letter(i), r.Name, platform(r.Environment)))
		commands = append(commands, note(letter(i)+" is repeated by:"), commandOf(r.Run))
	}
	for i, l := range c.lineups() {
		section := outline.Section{ID: fmt.Sprintf("workload-%d", i+1), Title: l.name(), Blocks: c.tables(l)}
		if len(c.lineups()) > 1 {
			section.Priority = outline.Detail
		}
		report.Sections = append(report.Sections, section)
	}
	report.Sections = append(filled(report.Sections...), outline.Section{ID: "commands", Title: "Commands", Priority: outline.Context, Blocks: commands})
	return report
}

func (l lineup) candidates() []string {
	return gather(l, candidatesOf)
}

func (l lineup) ops() []result.Op {
	return gather(l, func(w *result.Workload) []result.Op { return w.Ops })
}
