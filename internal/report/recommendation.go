package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// recommend words a workload's recommendation, with all that speaks against it.
func recommend(r *result.Result, w *result.Workload) []string {
	// C++ and other formats may well be faster, and are not among the choices.
	fastest, choice := "Fastest", "candidate"
	if slices.ContainsFunc(w.Checks, func(c result.Check) bool { return c.Samples.Matches() && !isChoice(r, c) }) {
		fastest, choice = "Fastest Go library for JSON", "Go library for JSON"
	}
	best, under, mind := w.Recommendation, "", ""
	if len(w.Conditions) > 1 {
		under = ", with " + conditionName(w.Main())
	}
	if slices.ContainsFunc(w.Warnings, func(w result.Warning) bool { return w.Code != result.SkippedFiles }) {
		mind = " Mind the warnings."
	}
	if best.Candidate == candidate.Std() {
		return []string{"Stay with encoding/json (std): no " + choice + " that matches your samples is clearly faster" + under + "." + mind}
	}

	check := *w.Check(best.Candidate)
	sentences := []string{fastest + " that matches your samples" + under + ": " + describe(w, best) + "."}
	sentences = append(sentences, deepAdvice(w, best.Candidate.String())...)
	if check.Samples == result.Equivalent {
		caveat := "It writes the same JSON in other bytes, which matters if you hash, sign or compare them."
		if other := fastestIdentical(r, w); other != "" {
			caveat += " Fastest with the same bytes: " + other + "."
		}
		sentences = append(sentences, caveat)
	}
	if costly := costlyStart(w, best.Candidate.String()); costly != "" {
		sentences = append(sentences, "In a short-lived program, mind that "+costly+".")
	}
	if hazards := countHazards(check); hazards != "" {
		sentences = append(sentences, "Before you switch, read its "+hazards+".")
	}
	if best.Cautious != nil {
		sentences = append(sentences, cautiousAdvice(w, best.Cautious, choice))
	}
	probes := "no probes"
	if check.ProbesRun > 0 {
		probes = units.Count(check.ProbesRun, "probe")
	}
	return append(sentences, "It was tried on "+units.Count(w.Documents, "document")+" and "+probes+"; other data may show other differences."+mind)
}

// isChoice reports whether a Go program could switch to a candidate and keep its JSON.
func isChoice(r *result.Result, c result.Check) bool {
	return c.Class != result.Binary && !isCPP(r, c.Candidate.String())
}

func cautiousAdvice(w *result.Workload, cautious *result.Recommendation, choice string) string {
	check := *w.Check(cautious.Candidate)
	switch {
	case cautious.Candidate == candidate.Std():
		return "The probes found a crash or a silent change of data in every " + choice + " that matches your samples and is clearly faster than std."
	case !check.Probes.Compared():
		return "Next is " + describe(w, cautious) + ", but too few probes ran to say that it has no crash or silent change of data."
	}
	return "Fastest with no crash or silent change of data on the probes: " + describe(w, cautious) + ", with " + cmp.Or(countHazards(check), "no hazard") + "."
}

func describe(w *result.Workload, choice *result.Recommendation) string {
	gains := collect(w.DecisiveOps(), func(op result.Op) string {
		return string(op) + " " + times(w.Timing(choice.Candidate, op).Speedup.Value)
	})
	text := choice.Candidate.String() + " (" + strings.Join(gains, ", ") + ")"
	if len(choice.TiedWith) > 0 {
		text += ", tied with " + strings.Join(candidate.Strings(choice.TiedWith), ", ")
	}
	return text
}

func fastestIdentical(r *result.Result, w *result.Workload) string {
	fastest, least := "", math.Inf(1)
	for _, c := range w.Checks {
		if total := timeForAll(w, c.Candidate.String()); c.Samples == result.Identical && isChoice(r, c) && total < least {
			fastest, least = c.Candidate.String(), total
		}
	}
	return fastest
}

// timeForAll returns the time for one of each decisive operation, which is infinite if one was not timed.
func timeForAll(w *result.Workload, id string) (ns float64) {
	for _, op := range w.DecisiveOps() {
		t := w.Timing(candidate.Parse(id), op)
		if t == nil {
			return math.Inf(1)
		}
		ns += t.NsPerOp
	}
	return ns
}
