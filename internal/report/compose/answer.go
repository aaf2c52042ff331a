package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

const interrupted = "Interrupted: this is only what had finished."

// Conclusion answers the user's question about one of a result's workloads in a
// few sentences. It says what was tried, and never that a switch is safe.
func Conclusion(r *result.Result, w *result.Workload) []string {
	return workload{Workload: w, result: r}.answer().Sentences
}

// Failures says which workloads ended in an error, and why. It is empty if none did.
func Failures(r *result.Result) []string {
	if len(r.Failures) == 0 {
		return nil
	}
	all := units.Count(len(r.Workloads)+len(r.Failures), "workload")
	sentences := []string{fmt.Sprintf("Incomplete: %d of %s ended in an error.", len(r.Failures), all)}
	for _, f := range r.Failures {
		sentences = append(sentences, failure(f))
	}
	return sentences
}

// failure joins the lines of the message, which may be a compiler's.
func failure(f result.Failure) string {
	return f.Workload + " failed: " + strings.Join(strings.Fields(f.Message), " ")
}

func (w workload) answer() outline.Answer {
	a := outline.Answer{Sentences: w.outcome(), Warnings: warningMessages(w.Workload)}
	switch best := recommendation(w.Workload); {
	case w.result.Gate != nil:
		a.Tone = outcomeCell(w.result.Gate.Outcome).Tone
	case best != nil && best.Candidate != w.Baseline:
		a.Figures = w.headlineFigures(*w.Check(best.Candidate))
		a.Tone = outline.Good
		if best.Cautious != nil {
			a.Tone = outline.Caution
		}
	}
	if w.wasInterrupted() {
		a.Tone = outline.Caution
		a.Sentences = slices.Insert(a.Sentences, 0, interrupted)
	}
	return a
}

// wasInterrupted reports whether the run ended early and this is its last workload. The ones before are whole.
func (w workload) wasInterrupted() bool {
	return w.result.Interrupted && w.Workload == &w.result.Workloads[len(w.result.Workloads)-1]
}

// outcome words the gate's outcome, the recommendation, or else the count of verdicts.
func (w workload) outcome() []string {
	switch {
	case w.result.Gate != nil:
		return w.gateOutcome()
	case len(w.Timings) > 0 && !w.AnyCompared():
		return []string{"There is no recommendation: no candidate could be compared with " + w.Baseline.Title() + "."}
	case recommendation(w.Workload) == nil:
		return slices.Concat(w.verdictCounts(), w.searchVerdicts(), w.uncomparedMarshalers(), w.formatAdvice())
	}
	return append(w.advice(), w.formatAdvice()...)
}

// named puts the workload's name before the first of its sentences, for where they stand among others.
func (w workload) named(sentences []string) []string {
	return append([]string{w.Name + ": " + sentences[0]}, sentences[1:]...)
}

func (w workload) verdictCounts() []string {
	// Other JSON is counted apart, or "equivalent" would suggest that it can read what the baseline writes.
	isOtherJSON := func(c result.Check) bool { return c.Class == result.OtherJSON && c.Compared() }
	sentences := w.countsAgainstBaseline(slices.DeleteFunc(slices.Clone(w.OtherChecks()), isOtherJSON))
	otherJSON := lists.Filter(w.OtherChecks(), isOtherJSON)
	if len(otherJSON) == 0 {
		return sentences
	}
	verdicts := lists.Map(otherJSON, func(c result.Check) result.Verdict {
		if w.hasNoSamples() {
			return c.Probes
		}
		return c.Samples
	})
	return append(sentences, "In another wire format, by round trip: "+countVerdicts(verdicts)+".")
}

func (w workload) countsAgainstBaseline(checks []result.Check) []string {
	var samples, probes []result.Verdict
	for _, c := range checks {
		samples = append(samples, c.Samples)
		probes = append(probes, c.Probes)
	}
	if len(samples) == 0 {
		return []string{"There is no candidate to compare with " + w.Baseline.Title() + "."}
	}
	if w.hasNoSamples() {
		return []string{
			"Against " + w.Baseline.Title() + " on probes: " + countVerdicts(probes) + ".",
			"There were no samples, so only probes made from the type ran. Add samples to check your data.",
		}
	}
	sentences := []string{"Against " + w.Baseline.Title() + " on your samples: " + countVerdicts(samples) + "."}
	if w.Probing != nil {
		sentences = append(sentences, "On probes: "+countVerdicts(probes)+".")
	}
	return sentences
}

// countVerdicts returns a text such as "3 identical, 1 differs".
func countVerdicts(verdicts []result.Verdict) string {
	counts := map[result.Verdict]int{}
	for _, v := range verdicts {
		counts[v]++
	}
	var parts []string
	for _, v := range []result.Verdict{
		result.Identical, result.Equivalent, result.Differs, result.Failed,
		result.Unavailable, result.NotOffered, result.Skipped,
	} {
		if counts[v] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[v], verdictName(v)))
		}
	}
	return strings.Join(parts, ", ")
}

// headlineFigures returns the recommended candidate's speed-ups and verdicts.
func (w workload) headlineFigures(c result.Check) []outline.Figure {
	var figures []outline.Figure
	for _, op := range w.DecisiveOps() {
		speedup := ratioCell(&w.Timing(c.Candidate, op).Speedup)
		figures = append(figures, outline.Figure{Label: string(op) + " " + w.versus(), Cell: speedup})
	}
	samples := verdictCell(c.Samples)
	if len(c.FindingsFrom(result.FromSample)) > 0 {
		samples.Link = w.findingsID(c, result.FromSample)
	}
	return append(figures,
		outline.Figure{Label: "on your samples", Cell: samples},
		outline.Figure{Label: "on probes", Cell: w.hazardsSummary(c)},
	)
}

// hazardsSummary counts a candidate's hazards, and tells having none from not having been probed.
func (w workload) hazardsSummary(c result.Check) outline.Cell {
	switch n := len(c.FindingsFrom(result.FromProbe)); {
	case n > 0:
		return outline.Cell{Text: units.Count(n, "hazard"), Tone: outline.Caution, Link: w.findingsID(c, result.FromProbe)}
	case c.Probes.Compared():
		return outline.Cell{Text: "no hazard found", Tone: outline.Good}
	}
	return outline.Cell{Text: "not probed", Tone: outline.Faint}
}

func warningMessages(w *result.Workload) []string {
	return lists.Map(w.Warnings, func(warning result.Warning) string { return warning.Message })
}

// allWarnings returns those of one or two workloads in full. For more, it says which workloads have each code.
func allWarnings(workloads []result.Workload) []string {
	if len(workloads) == 1 {
		return warningMessages(&workloads[0])
	}
	var messages []string
	var codes []result.WarningCode
	names := map[result.WarningCode][]string{}
	for _, w := range workloads {
		for _, warning := range w.Warnings {
			messages = append(messages, w.Name+": "+warning.Message)
			codes = append(codes, warning.Code)
			names[warning.Code] = append(names[warning.Code], w.Name)
		}
	}
	if len(workloads) == 2 {
		return messages
	}
	return lists.Map(lists.Distinct(codes), func(code result.WarningCode) string {
		return fmt.Sprintf("%q applies to %s", code, units.List(lists.Distinct(names[code]), 6))
	})
}
