package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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

func (c comparison) answer() outline.Answer {
	a := outline.Answer{Warnings: c.differences()}
	shared := where(c.lineups(), func(l lineup) bool { return len(l.present()) > 1 })
	switch {
	case c[0].Gate != nil:
		a.Sentences = []string{"The gate's outcome is " + byResult(collect(c, func(r Stored) string { return outcomeCell(r.Gate.Outcome).Text })) + "."}
	case len(shared) == 0:
		a.Sentences = []string{"The results have no workload in common, so nothing is compared."}
	default:
		a.Sentences = append(c.choices(shared), verdictChanges(shared))
	}
	if len(a.Warnings) > 0 {
		a.Tone = outline.Caution
	}
	for _, l := range c.lineups() {
		for i, w := range l {
			for j := 0; w != nil && j < len(w.Warnings); j++ {
				a.Warnings = append(a.Warnings, fmt.Sprintf("in %s, for %s: %s", letter(i), w.Name, w.Warnings[j].Message))
			}
		}
	}
	return a
}

// choices says whether the results agree on what to use.
func (c comparison) choices(shared []lineup) []string {
	var sentences []string
	agreed := 0
	for _, l := range shared {
		chosen := collect(l, func(w *result.Workload) string {
			if w == nil || w.Recommendation == nil {
				return ""
			}
			if tied := w.Recommendation.TiedWith; len(tied) > 0 {
				return w.Recommendation.Candidate + " (tied with " + units.List(tied, 3) + ")"
			}
			return w.Recommendation.Candidate
		})
		ids := distinct(collect(l.present(), func(w *result.Workload) string {
			if w.Recommendation == nil {
				return ""
			}
			return w.Recommendation.Candidate
		}))
		switch {
		case len(ids) == 1 && ids[0] == "":
		case len(ids) == 1 && len(shared) > 1:
			agreed++
		default:
			sentences = append(sentences, "For "+l.name()+", the recommendation is "+byResult(chosen)+".")
		}
	}
	if total := agreed + len(sentences); len(shared) > 1 && total > 0 {
		sentences = slices.Insert(sentences, 0, fmt.Sprintf("The results recommend the same for %d of %s.", agreed, units.Count(total, "workload")))
	}
	return sentences
}

// verdictChanges names the candidates that were compared in several results, with other verdicts.
func verdictChanges(shared []lineup) string {
	var changed []string
	for _, l := range shared {
		for _, id := range l.candidates() {
			for _, op := range l.ops() {
				var samples, probes []result.Verdict
				for _, w := range l.present() {
					if c := w.Check(id); c != nil {
						samples, probes = append(samples, c.Ops[op].Samples), append(probes, c.Ops[op].Probes)
					}
				}
				if len(distinct(where(samples, wasCompared))) > 1 || len(distinct(where(probes, wasCompared))) > 1 {
					changed = append(changed, id)
				}
			}
		}
	}
	if len(changed) == 0 {
		return "No verdict changes from one result to another."
	}
	return "Verdicts change between the results for " + strings.Join(distinct(changed), ", ") + "."
}

// byResult says which result has which value, as in "x in A, C; y in B". It leaves out empty values.
func byResult(values []string) string {
	var clauses []string
	for _, value := range distinct(values) {
		var letters []string
		for i := range values {
			if values[i] == value {
				letters = append(letters, letter(i))
			}
		}
		if value != "" {
			clauses = append(clauses, value+" in "+strings.Join(letters, ", "))
		}
	}
	return strings.Join(clauses, "; ")
}
