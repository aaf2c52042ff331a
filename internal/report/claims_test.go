package report

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/compose"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/result"
)

// expectInProse looks for the phrases in each format that has sentences.
func expectInProse(t *testing.T, r *result.Result, phrases ...string) {
	t.Helper()
	expectPhrases(t, render(t, "text", r), phrases...)
	expectPhrases(t, strings.ReplaceAll(render(t, "markdown", r), "`", ""), phrases...)
	withoutTags := regexp.MustCompile(`<[^>]*>`).ReplaceAllString(render(t, "html", r), " ")
	expectPhrases(t, html.UnescapeString(withoutTags), phrases...)
}

func ranAs(r *result.Result, name string) *result.Candidate {
	return lists.Find(r.Candidates, func(c result.Candidate) bool { return c.ID == id(name) })
}

func TestTheRecommendationClaimsNothingAboutWhatIsNoChoice(t *testing.T) {
	r := fixture(t, "suite")
	r.Workloads = r.Workloads[1:2] // in which protobuf is fastest
	w := &r.Workloads[0]
	expectInProse(t, r, "Fastest Go library for JSON that matches your samples: goccy")

	w.Check(id("goccy")).Add(result.Finding{Source: result.FromSample, Op: w.Ops[1], Kind: result.Bytes})
	expectInProse(t, r, "Fastest with the same bytes: jsonv2 (decode 2.07×, encode 0.86×).")
	ranAs(r, "jsonv2").Compiler = "g++"
	expectInProse(t, r, "For the same bytes, stay with encoding/json (std): no Go library for JSON that writes them")

	w.Recommendation.Candidate = candidate.Std()
	expectInProse(t, r, "no Go library for JSON that matches your samples is clearly faster. Mind the warnings.")
}

// leaveOnlyTheBaseline makes all other candidates unavailable. It recommends the baseline, as older releases did then.
func leaveOnlyTheBaseline(w *result.Workload) {
	w.Recommendation = &result.Recommendation{Candidate: w.Baseline, Speedup: result.Interval{Value: 1, Low: 1, High: 1}}
	w.Timings = slices.DeleteFunc(w.Timings, func(t result.Timing) bool { return t.Candidate != w.Baseline })
	for _, c := range w.OtherChecks() {
		*w.Check(c.Candidate) = result.NewCheck(c.Candidate, c.Class, w.Ops, result.Unavailable)
	}
}

func TestItIsSaidIfNothingWasCompared(t *testing.T) {
	r := fixture(t, "bench")
	leaveOnlyTheBaseline(&r.Workloads[0])
	const want = "There is no recommendation: no candidate could be compared with encoding/json."
	expectInProse(t, r, want)
	r.Workloads[0].Recommendation = nil
	expectInProse(t, r, want)
}

func TestWhatWasNotProbedIsNotCalledFreeOfHazards(t *testing.T) {
	r := fixture(t, "bench")
	w := &r.Workloads[0]
	w.Recommendation.Cautious = &result.Recommendation{Candidate: id("sonic")}
	w.Check(id("sonic")).SetProbeVerdict(w.Ops[0], result.Skipped)
	w.Check(id("sonic")).SetProbeVerdict(w.Ops[1], result.Skipped)
	expectInProse(t, r, "Another choice is sonic", "too few probes ran to say")
}

func TestARunWithoutATypeHasBothAnswersFirst(t *testing.T) {
	for _, name := range []string{"bench", "check"} {
		r := fixture(t, name)
		w := r.Workloads[0]
		w.Name = "any"
		w.Warnings = []result.Warning{{Code: result.Noisy, Message: "it is noisy"}}
		r.Workloads = append(r.Workloads, w)
		top, _, _ := strings.Cut(render(t, "markdown", r), "<details>")
		answer := compose.Conclusion(r, &w)[0]
		expectPhrases(t, top, "**"+r.Workloads[0].Name+": "+answer+"**", "any: "+answer, "any: it is noisy")
		if strings.Contains(top, "| none |") {
			t.Errorf("%s has a table of no recommendations", name)
		}
	}
}

func TestACharacterIsToldFromItsEscape(t *testing.T) {
	r := fixture(t, "gate")
	w := &r.Workloads[0]
	w.Checks[0].Add(result.Finding{
		Source: result.FromSample, Op: w.Ops[1], Kind: result.Bytes, Want: `"\u2028"`, Got: "\"\u2028\"",
	})
	expectInProse(t, r, `The character itself, and not an escape: \u2028 in got.`)
}

func TestOnlyWhatIsClearlySlowerIsNeverRepaid(t *testing.T) {
	r := fixture(t, "costs")
	w := &r.Workloads[0]
	lookup.Startup(w, id("goccy"), w.Ops[0]).RepaidAfter = nil
	for want, speedup := range map[string]result.Interval{
		"unclear": {Value: 1.5, Low: 0.9, High: 2.5},
		"never":   {Value: 0.5, Low: 0.4, High: 0.6},
	} {
		w.Timing(id("goccy"), w.Ops[0]).Speedup = speedup
		expectPhrases(t, render(t, "text", r), "goccy 280 µs ±8% "+want)
	}
}

func TestLoadIsShownWithoutLatenciesAndExplainsForcedCollections(t *testing.T) {
	r := fixture(t, "costs")
	w := &r.Workloads[0]
	for i := range w.Timings {
		w.Timings[i].Latency = nil
		w.Timings[i].GC = "live=1MB+each"
	}
	for i := range w.Conditions {
		w.Conditions[i].GC = "live=1MB+each"
	}
	expectInProse(t, r, "0.89×", "not in p50 and p99", "Goroutines share those collections")
}

func TestRoundingDoesNotHideWhyAGateFails(t *testing.T) {
	r := fixture(t, "gate")
	w := &r.Workloads[0]
	w.Timing(id("goccy@base"), w.Ops[0]).AllocsPerOp = 10.6
	w.Timing(id("goccy"), w.Ops[0]).AllocsPerOp = 11.25
	r.Gate.Changes[0].Outcome = result.Allocates
	expectInProse(t, r, "allocates 11.25 times for a document, up from 10.6", "10.6 → 11.25")
}
