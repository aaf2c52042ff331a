package report

import (
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/result"
)

func TestASlowerMachineAloneMakesNoDifference(t *testing.T) {
	a, b := fixture(t, "bench"), fixture(t, "bench")
	for i := range b.Workloads[0].Timings {
		b.Workloads[0].Timings[i].NsPerOp *= 3
	}
	if got, same := render(t, "text", a, b), render(t, "text", a, a); got != same || strings.Contains(got, " in B\n") {
		t.Errorf("got:\n%s", got)
	}
	expectNoPhrases(t, render(t, "text", a, b), "warning: the ")
}

func TestComparisonSaysWhatDiffers(t *testing.T) {
	a, b := fixture(t, "bench"), fixture(t, "bench")
	b.Environment.Arch = "arm64"
	b.Environment.CPU = "Neoverse-N2"
	ranAs(b, "sonic").Engine = "no JIT"
	w := &b.Workloads[0]
	w.Digest = "0123456789abcdef"
	w.Check(id("sonic")).Add(result.Finding{Source: result.FromSample, Op: w.Ops[0], Kind: result.Value})
	s := &w.Timing(id("goccy"), w.Ops[0]).Speedup
	*s = result.Interval{Value: s.Value / 4, Low: s.Low / 4, High: s.High / 4}

	for _, format := range []string{"text", "markdown", "html"} {
		expectPhrases(t, render(t, format, a, b),
			"differ in platform: linux/amd64 in A; linux/arm64 in B", "Neoverse-N2 in B", "no JIT) in B",
			"the samples of orders.Order differ", "75% lower in B",
			"Verdicts change between the results for sonic.", "(differs)")
	}
	expectGolden(t, "compare.txt", render(t, "text", a, b))
}

func TestWhatOneResultLacksIsNoDisagreement(t *testing.T) {
	unranked := fixture(t, "suite")
	unranked.Workloads[2].Recommendation = nil
	expectPhrases(t, render(t, "text", fixture(t, "suite"), unranked), "the same for 2 of 2 workloads")
	expectPhrases(t, render(t, "text", fixture(t, "bench"), fixture(t, "costs")),
		"the candidates differ: A lacks cbor", "the candidates differ: B lacks ")
}

func TestComparisonOfUnlikeRuns(t *testing.T) {
	bench := fixture(t, "bench")
	expectPhrases(t, render(t, "text", bench, fixture(t, "suite")), "no workload in common", "B lacks orders.Order")
	expectPhrases(t, render(t, "text", bench, fixture(t, "costs")), "go by different conditions", "not timed")
	suite := fixture(t, "suite")
	suite.Workloads[1].Recommendation.Candidate = id("jsonv2")
	expectPhrases(t, render(t, "text", fixture(t, "suite"), suite),
		"the same for 2 of 3 workloads", "For message/medium, the recommendation is goccy in A; jsonv2 in B.",
		`in B, "noisy" applies to`)
	expectPhrases(t, render(t, "text", fixture(t, "gate"), fixture(t, "gate")), "The gate's outcome is changed in A, B.")
}
