package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// conclusion answers the user's question in a few sentences. It says what was
// tried, and never that a switch is safe.
func conclusion(r *result.Result, w *result.Workload) []string {
	var sentences []string
	if r.Interrupted && w == &r.Workloads[len(r.Workloads)-1] {
		sentences = append(sentences, "Interrupted: this is only what had finished.")
	}
	if r.Gate != nil {
		return append(sentences, gateConclusion(r.Gate, w)...)
	}
	if w.Recommendation == nil {
		return append(sentences, tallies(w)...)
	}
	return append(sentences, recommend(w, w.DecisiveOps())...)
}

func tallies(w *result.Workload) []string {
	if len(w.Checks) == 1 {
		return []string{"There is no candidate to compare with encoding/json."}
	}
	sentences := []string{"Against encoding/json on your samples: " + tally(w, func(c result.Check) result.Verdict { return c.Samples }) + "."}
	if w.Probing != nil {
		sentences = append(sentences, "On probes: "+tally(w, func(c result.Check) result.Verdict { return c.Probes })+".")
	}
	return sentences
}

func tally(w *result.Workload, verdict func(result.Check) result.Verdict) string {
	counts := map[result.Verdict]int{}
	for _, c := range w.Checks[1:] {
		counts[verdict(c)]++
	}
	var parts []string
	for _, v := range []result.Verdict{
		result.Identical, result.Equivalent, result.Differs, result.Failed, result.Unavailable, result.NotOffered, result.Skipped,
	} {
		if counts[v] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[v], spoken(v)))
		}
	}
	return strings.Join(parts, ", ")
}

func recommend(w *result.Workload, ops []result.Op) []string {
	best := w.Recommendation
	if best.Candidate == result.Baseline {
		return []string{"Stay with encoding/json (std): no candidate that matches your samples is clearly faster."}
	}
	check, under := *w.Check(best.Candidate), ""
	if len(w.Conditions) > 1 {
		under = ", with " + conditionName(w.Main())
	}
	sentences := []string{"Fastest that matches your samples" + under + ": " + describe(w, best, ops) + "."}
	sentences = append(sentences, deepAdvice(w, best.Candidate)...)
	if check.Samples == result.Equivalent {
		caveat := "It writes the same JSON in other bytes, which matters if you hash, sign or compare them."
		if other := fastestIdentical(w, ops); other != "" {
			caveat += " Fastest with the same bytes: " + other + "."
		}
		sentences = append(sentences, caveat)
	}
	if costly := costlyStart(w, best.Candidate); costly != "" {
		sentences = append(sentences, "In a short-lived program, mind that "+costly+".")
	}
	if hazards := countHazards(check); hazards != "" {
		sentences = append(sentences, "Before you switch, read its "+hazards+".")
	}
	if cautious := best.Cautious; cautious != nil && cautious.Candidate == result.Baseline {
		sentences = append(sentences, "The probes found a crash or a silent change of data in every candidate that is clearly faster than std.")
	} else if cautious != nil {
		sentences = append(sentences, fmt.Sprintf("Fastest with no crash or silent change of data on the probes: %s, with %s.",
			describe(w, cautious, ops), cmp.Or(countHazards(*w.Check(cautious.Candidate)), "no hazard")))
	}

	tried := units.Count(w.Documents, "document") + " and no probes"
	if check.ProbesRun > 0 {
		tried = units.Count(w.Documents, "document") + " and " + units.Count(check.ProbesRun, "probe")
	}
	scope := "It was tried on " + tried + "; other data may show other differences."
	if slices.ContainsFunc(w.Warnings, func(w result.Warning) bool { return w.Code != result.SkippedFiles }) {
		scope += " Mind the warnings."
	}
	return append(sentences, scope)
}

func describe(w *result.Workload, choice *result.Recommendation, ops []result.Op) string {
	var gains []string
	for _, op := range ops {
		gains = append(gains, string(op)+" "+times(w.Timing(choice.Candidate, op).Speedup.Value))
	}
	text := choice.Candidate + " (" + strings.Join(gains, ", ") + ")"
	if len(choice.TiedWith) > 0 {
		text += ", tied with " + strings.Join(choice.TiedWith, ", ")
	}
	return text
}

func fastestIdentical(w *result.Workload, ops []result.Op) string {
	fastest, least := "", 0.0
	for _, c := range w.Checks {
		total, complete := 0.0, c.Samples == result.Identical
		for _, op := range ops {
			t := w.Timing(c.Candidate, op)
			if complete = complete && t != nil; complete {
				total += t.NsPerOp
			}
		}
		if complete && (fastest == "" || total < least) {
			fastest, least = c.Candidate, total
		}
	}
	return fastest
}
