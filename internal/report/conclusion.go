package report

import (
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
	if w.Recommendation == nil {
		return append(sentences, tally(w))
	}
	return append(sentences, recommend(w, w.DecisiveOps())...)
}

func tally(w *result.Workload) string {
	counts := map[result.Verdict]int{}
	for _, c := range w.Checks {
		if c.Candidate != result.Baseline {
			counts[c.Samples]++
		}
	}
	var parts []string
	for _, v := range []result.Verdict{
		result.Identical, result.Equivalent, result.Differs, result.Failed, result.Unavailable, result.NotOffered, result.Skipped,
	} {
		if counts[v] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[v], spoken(v)))
		}
	}
	if len(parts) == 0 {
		return "There is no candidate to compare with encoding/json."
	}
	return "Against encoding/json on your samples: " + strings.Join(parts, ", ") + "."
}

func recommend(w *result.Workload, ops []result.Op) []string {
	best := w.Recommendation
	if best.Candidate == result.Baseline {
		return []string{"Stay with encoding/json (std): no candidate that matches your samples is clearly faster."}
	}
	var gains []string
	for _, op := range ops {
		gains = append(gains, string(op)+" "+times(w.Timing(best.Candidate, op).Speedup.Value))
	}
	answer := fmt.Sprintf("Fastest that matches your samples: %s (%s)", best.Candidate, strings.Join(gains, ", "))
	if len(best.TiedWith) > 0 {
		answer += ", tied with " + strings.Join(best.TiedWith, ", ")
	}
	sentences := []string{answer + "."}

	if w.Check(best.Candidate).Samples == result.Equivalent {
		caveat := "It writes the same JSON in other bytes, which matters if you hash, sign or compare them."
		if other := fastestIdentical(w, ops); other != "" {
			caveat += " Fastest with the same bytes: " + other + "."
		}
		sentences = append(sentences, caveat)
	}
	scope := "It was checked on " + units.Count(w.Documents, "document") + "; other data may show differences."
	if slices.ContainsFunc(w.Warnings, func(w result.Warning) bool { return w.Code != result.SkippedFiles }) {
		scope += " Mind the warnings above."
	}
	return append(sentences, scope)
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
