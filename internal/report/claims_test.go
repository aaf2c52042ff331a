package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// expectInProse looks for the phrases in each format that has sentences.
func expectInProse(t *testing.T, r *result.Result, phrases ...string) {
	t.Helper()
	for _, format := range []string{"text", "markdown", "html"} {
		expectPhrases(t, strings.ReplaceAll(render(t, format, r), "`", ""), phrases...)
	}
}

func TestTheRecommendationClaimsNothingAboutWhatIsNoChoice(t *testing.T) {
	r := fixture(t, "suite")
	r.Workloads = r.Workloads[1:2] // in which protobuf is fastest
	w := &r.Workloads[0]
	expectInProse(t, r, "Fastest Go library for JSON that matches your samples: goccy")

	w.Check(candidate.Parse("goccy")).Add(result.Finding{Source: result.FromSample, Op: w.Ops[1], Kind: result.Bytes})
	expectInProse(t, r, "Fastest with the same bytes: jsonv2.")
	first(r.Candidates, func(c result.Candidate) bool { return c.ID.String() == "jsonv2" }).Compiler = "g++"
	expectInProse(t, r, "Fastest with the same bytes: std.")

	w.Recommendation.Candidate = candidate.Std()
	expectInProse(t, r, "no Go library for JSON that matches your samples is clearly faster. Mind the warnings.")
}

func TestItIsSaidIfNothingWasCompared(t *testing.T) {
	r := fixture(t, "bench")
	w := &r.Workloads[0]
	w.Recommendation = nil
	w.Timings = slices.DeleteFunc(w.Timings, func(t result.Timing) bool { return t.Candidate != candidate.Std() })
	for i := 1; i < len(w.Checks); i++ {
		w.Checks[i] = result.NewCheck(w.Checks[i].Candidate, w.Checks[i].Class, w.Ops, result.Unavailable)
	}
	expectInProse(t, r, "There is no recommendation: no candidate could be compared with encoding/json.")
}

func TestWhatWasNotProbedIsNotCalledFreeOfHazards(t *testing.T) {
	r := fixture(t, "bench")
	w := &r.Workloads[0]
	w.Recommendation.Cautious = &result.Recommendation{Candidate: candidate.Parse("sonic")}
	w.Check(candidate.Parse("sonic")).SetProbes(w.Ops[0], result.Skipped)
	w.Check(candidate.Parse("sonic")).SetProbes(w.Ops[1], result.Skipped)
	expectInProse(t, r, "Next is sonic", "too few probes ran to say")
}

func TestARunWithoutATypeHasBothAnswersFirst(t *testing.T) {
	for _, name := range []string{"bench", "check"} {
		r := fixture(t, name)
		w := r.Workloads[0]
		w.Name, w.Warnings = "any", []result.Warning{{Code: result.Noisy, Message: "it is noisy"}}
		r.Workloads = append(r.Workloads, w)
		top, _, _ := strings.Cut(render(t, "markdown", r), "<details>")
		answer := conclusion(r, &w)[0]
		expectPhrases(t, top, "**"+r.Workloads[0].Name+": "+answer+"**", "any: "+answer, "any: it is noisy")
		if strings.Contains(top, "| none |") {
			t.Errorf("%s has a table of no recommendations", name)
		}
	}
}

func TestACharacterIsToldFromItsEscape(t *testing.T) {
	r := fixture(t, "gate")
	w := &r.Workloads[0]
	w.Checks[0].Add(result.Finding{Source: result.FromSample, Op: w.Ops[1], Kind: result.Bytes, Want: `"\u2028"`, Got: "\"\u2028\""})
	expectInProse(t, r, `The character itself, and not an escape: \u2028 in got.`)
}

func TestOnlyWhatIsClearlySlowerIsNeverRepaid(t *testing.T) {
	w := &fixture(t, "costs").Workloads[0]
	start := result.Startup{Candidate: candidate.Parse("goccy"), Op: w.Ops[0]}
	for want, speedup := range map[string]result.Interval{"unclear": {Value: 1.5, Low: 0.9, High: 2.5}, "never": {Value: 0.5, Low: 0.4, High: 0.6}} {
		w.Timing(candidate.Parse("goccy"), w.Ops[0]).Speedup = speedup
		if got := repaid(w, start); got != want {
			t.Errorf("%v: got %q, want %q", speedup, got, want)
		}
	}
}

func TestLoadIsShownWithoutLatenciesAndExplainsForcedCollections(t *testing.T) {
	r := fixture(t, "costs")
	w := &r.Workloads[0]
	for i := range w.Timings {
		w.Timings[i].Latency, w.Timings[i].GC = nil, "live=1MB+each"
	}
	for i := range w.Conditions {
		w.Conditions[i].GC = "live=1MB+each"
	}
	expectInProse(t, r, "0.89×", "not in p50 and p99", "Goroutines share those collections")
}

func TestRoundingDoesNotHideWhyAGateFails(t *testing.T) {
	r := fixture(t, "gate")
	w := &r.Workloads[0]
	base, tree, _ := gateSides(w, r.Gate.Changes[0])
	base.AllocsPerOp, tree.AllocsPerOp = 10.6, 11.25
	r.Gate.Changes[0].Outcome = result.Allocates
	expectInProse(t, r, "allocates 11.25 times for a document, up from 10.6", "10.6 → 11.25")
}
