package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// answer says whether the results agree. Its warnings are the ways in which the runs were unlike, and their own.
func (c comparison) answer() outline.Answer {
	a := outline.Answer{Warnings: c.differences()}
	if len(a.Warnings) > 0 {
		a.Tone = outline.Caution
	}
	for i, r := range c {
		for _, warning := range allWarnings(r.Workloads) {
			a.Warnings = append(a.Warnings, "in "+Letter(i)+", "+warning)
		}
	}

	shared := lists.Filter(c.workloads(), func(runs workloadRuns) bool { return len(runs.present()) > 1 })
	switch {
	case c[0].Gate != nil:
		outcomes := lists.Map(c, func(r Stored) string { return outcomeCell(r.Gate.Outcome).Text })
		a.Sentences = []string{"The gate's outcome is " + byResult(outcomes) + "."}
	case len(shared) == 0:
		a.Sentences = []string{"The results have no workload in common, so nothing is compared."}
	default:
		a.Sentences = append(compareRecommendations(shared), compareVerdicts(shared))
	}
	return a
}

// compareRecommendations says whether the results agree on what to use. Of several
// workloads, it counts those on which they agree and names the others.
func compareRecommendations(shared []workloadRuns) []string {
	several := len(shared) > 1
	var sentences []string
	agreed := 0
	for _, runs := range shared {
		winners := runs.describe(recommendedName)
		named := lists.NonEmpty(winners)
		switch {
		case len(named) == 0, len(named) == 1 && several:
			continue // there is nothing to agree or disagree with
		case len(named) > 1 && len(lists.Distinct(named)) == 1:
			agreed++
			if several {
				continue
			}
		default:
			winners = runs.describe(recommendedWithTies)
		}
		sentences = append(sentences, "For "+runs.name()+", the recommendation is "+byResult(winners)+".")
	}
	if total := agreed + len(sentences); several && total > 0 {
		count := fmt.Sprintf("The results recommend the same for %d of %s.", agreed, units.Count(total, "workload"))
		sentences = slices.Insert(sentences, 0, count)
	}
	return sentences
}

func recommendedName(w *result.Workload) string {
	if best := recommendation(w); best != nil {
		return best.Candidate.String()
	}
	return ""
}

func recommendedWithTies(w *result.Workload) string {
	if best := recommendation(w); best != nil && len(best.TiedWith) > 0 {
		return best.Candidate.String() + " (tied with " + units.List(candidate.Strings(best.TiedWith), 3) + ")"
	}
	return recommendedName(w)
}

// compareVerdicts names the candidates whose verdicts are not the same in all results that have them.
func compareVerdicts(shared []workloadRuns) string {
	var changed []string
	for _, runs := range shared {
		for _, id := range runs.candidates() {
			if slices.ContainsFunc(runs.ops(), func(op result.Op) bool { return runs.verdictChanges(id, op) }) {
				changed = append(changed, id.String())
			}
		}
	}
	if len(changed) == 0 {
		return "No verdict changes from one result to another."
	}
	return "Verdicts change between the results for " + strings.Join(lists.Distinct(changed), ", ") + "."
}

// verdictChanges ignores the verdict on probes of a result in which they did not run.
func (runs workloadRuns) verdictChanges(id candidate.ID, op result.Op) bool {
	var samples, probes []result.Verdict
	for _, w := range runs.present() {
		if c := w.Check(id); c != nil && slices.Contains(w.Ops, op) {
			samples = append(samples, c.Ops[op].Samples)
			probes = append(probes, c.Ops[op].Probes)
		}
	}
	probes = lists.Filter(probes, result.Verdict.Compared)
	return len(lists.Distinct(samples)) > 1 || len(lists.Distinct(probes)) > 1
}

// byResult says which result has which value, as in "x in A, C; y in B". It leaves out empty values.
func byResult(values []string) string {
	var clauses []string
	for _, value := range lists.NonEmpty(lists.Distinct(values)) {
		var letters []string
		for i := range values {
			if values[i] == value {
				letters = append(letters, Letter(i))
			}
		}
		clauses = append(clauses, value+" in "+strings.Join(letters, ", "))
	}
	return strings.Join(clauses, "; ")
}
