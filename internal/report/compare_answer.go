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

func (c comparison) answer() outline.Answer {
	a := outline.Answer{Warnings: c.differences()}
	shared := where(c.lineups(), func(l lineup) bool { return len(l.present()) > 1 })
	switch {
	case c[0].Gate != nil:
		a.Sentences = []string{"The gate's outcome is " + byResult(collect(c, func(r Stored) string { return outcomeCell(r.Gate.Outcome).Text })) + "."}
	case len(shared) == 0:
		a.Sentences = []string{"The results have no workload in common, so nothing is compared."}
	default:
		a.Sentences = append(choices(shared), verdictChanges(shared))
	}
	if len(a.Warnings) > 0 {
		a.Tone = outline.Caution
	}
	for i, r := range c {
		for _, warning := range warningsOf(r.Workloads) {
			a.Warnings = append(a.Warnings, "in "+letter(i)+", "+warning)
		}
	}
	return a
}

// choices says whether the results agree on what to use.
func choices(shared []lineup) []string {
	var sentences []string
	agreed, name := 0, func(r result.Recommendation) string { return r.Candidate.String() }
	for _, l := range shared {
		chosen := func(say func(result.Recommendation) string) []string {
			return l.each(func(w *result.Workload) string {
				if w.Recommendation == nil {
					return ""
				}
				return say(*w.Recommendation)
			})
		}
		switch ids := given(chosen(name)); {
		case len(ids) == 0, len(ids) == 1 && len(shared) > 1: // nothing to agree or disagree with
		case len(ids) > 1 && len(distinct(ids)) == 1:
			agreed++
			if len(shared) == 1 {
				sentences = append(sentences, "For "+l.name()+", the recommendation is "+byResult(chosen(name))+".")
			}
		default:
			sentences = append(sentences, "For "+l.name()+", the recommendation is "+byResult(chosen(withTies))+".")
		}
	}
	if total := agreed + len(sentences); len(shared) > 1 && total > 0 {
		sentences = slices.Insert(sentences, 0, fmt.Sprintf("The results recommend the same for %d of %s.", agreed, units.Count(total, "workload")))
	}
	return sentences
}

func withTies(r result.Recommendation) string {
	if len(r.TiedWith) == 0 {
		return r.Candidate.String()
	}
	return r.Candidate.String() + " (tied with " + units.List(candidate.Strings(r.TiedWith), 3) + ")"
}

// verdictChanges names the candidates whose verdicts are not the same in all results that have them.
func verdictChanges(shared []lineup) string {
	var changed []string
	for _, l := range shared {
		for _, id := range l.candidates() {
			for _, op := range l.ops() {
				var samples, probes []result.Verdict
				for _, w := range l.present() {
					if c := w.Check(candidate.Parse(id)); c != nil && slices.Contains(w.Ops, op) {
						samples, probes = append(samples, c.Ops[op].Samples), append(probes, c.Ops[op].Probes)
					}
				}
				if len(distinct(samples)) > 1 || len(distinct(where(probes, result.Verdict.Compared))) > 1 {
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
