package report

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

const interrupted = "Interrupted: this is only what had finished."

// conclusion answers the user's question in a few sentences. It says what was
// tried, and never that a switch is safe.
func conclusion(r *result.Result, w *result.Workload) []string {
	if wasCutShort(r, w) {
		return append([]string{interrupted}, outcomeOf(r, w)...)
	}
	return outcomeOf(r, w)
}

func wasCutShort(r *result.Result, w *result.Workload) bool {
	return r.Interrupted && w == &r.Workloads[len(r.Workloads)-1]
}

func outcomeOf(r *result.Result, w *result.Workload) []string {
	switch {
	case r.Gate != nil:
		return gateConclusion(r.Gate, w)
	case len(w.Timings) > 0 && !w.AnyCompared():
		return []string{"There is no recommendation: no candidate could be compared with encoding/json."}
	case w.Recommendation == nil:
		return tallies(w)
	}
	return recommend(r, w)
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
