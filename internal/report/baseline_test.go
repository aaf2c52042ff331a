package report

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// againstGoccy returns a fixture in which std and goccy have changed places, so that goccy is
// the baseline. Its checks are reversed, so that the baseline's is not the first.
func againstGoccy(t *testing.T, name string) *result.Result {
	t.Helper()
	swap := strings.NewReplacer(`"std"`, `"goccy"`, `"goccy"`, `"std"`, "encoding/json", "the other one")
	r, err := result.Parse([]byte(swap.Replace(render(t, "json", fixture(t, name)))))
	if err != nil {
		t.Fatal(err)
	}
	for i := range r.Workloads {
		slices.Reverse(r.Workloads[i].Checks)
		slices.Reverse(r.Workloads[i].Timings)
	}
	return r
}

func TestNoReportTakesEncodingJSONForTheBaseline(t *testing.T) {
	for _, name := range []string{"bench", "check", "costs", "suite"} {
		r := againstGoccy(t, name)
		r.Workloads[0].Profiles = nil // which name the functions that really ran
		for _, format := range []string{"text", "markdown", "html", "gobench"} {
			got := render(t, format, r) + render(t, format, r, r)
			expectNoPhrases(t, got, "encoding/json", "vs std", "(std:", "than std", "or std")
		}
	}
}

func TestAnotherBaselineIsNamed(t *testing.T) {
	r := againstGoccy(t, "bench")
	expectInProse(t, r, "vs goccy", "matches your samples: std (decode 5.67×, encode 2.22×).", "(goccy: 317 µs)")
	if text := render(t, "text", r); !regexp.MustCompile(`(?m)^goccy .* 1× .* baseline$`).MatchString(text) {
		t.Errorf("goccy's row is not the baseline's:\n%s", text)
	}
	if keys, _ := readBench(t, render(t, "gobench", r), "/candidate"); keys[0] != "goccy" {
		t.Errorf("benchstat meets %q first", keys[0])
	}
	r.Workloads[0].Recommendation.Candidate = id("goccy")
	expectInProse(t, r, "Stay with goccy: no candidate that matches your samples is clearly faster.")

	expectInProse(t, againstGoccy(t, "check"), "Against goccy on your samples: 3 identical, 1 differs, 1 unavailable.")
	expectInProse(t, againstGoccy(t, "suite"), "Recommended: std for 3 of 3", "It is goccy if none is clearly faster")
}

func TestSpeedupsOverDifferentBaselinesAreNotCompared(t *testing.T) {
	got := render(t, "text", fixture(t, "bench"), againstGoccy(t, "bench"))
	expectPhrases(t, got, "the baselines of orders.Order differ", "encoding/json in A; goccy in B")
	expectNoPhrases(t, got, "no clear difference", "higher in", "lower in")
}

// withMarshalersOnJsoniter returns the fixture bench as if jsoniter decoded inside its type's marshalers.
func withMarshalersOnJsoniter(t *testing.T) *result.Result {
	t.Helper()
	r := fixture(t, "bench")
	r.Workloads[0].MarshalersUse = []result.LibraryUse{{Library: id("jsoniter"), Ops: []result.Op{wire.Decode}}}
	return r
}

func TestAGainAroundAnotherLibraryIsQualified(t *testing.T) {
	expectInProse(t, withMarshalersOnJsoniter(t), "Inside your marshalers, jsoniter decodes in that row, so that part of the time is not goccy's.")
}

func TestCodeThatIsNotOnTheBaselineIsNotToldToStay(t *testing.T) {
	r := withMarshalersOnJsoniter(t)
	r.Workloads[0].Recommendation.Candidate = id("std")
	expectInProse(t, r, "clearly faster than encoding/json (std).", "its marshalers call jsoniter.")
	expectNoPhrases(t, render(t, "text", r), "Stay with")
}

func TestAModuleOnAnotherLibraryIsOfferedThatAsTheBaseline(t *testing.T) {
	r := fixture(t, "bench")
	r.Workloads[0].InUse = id("jsoniter/compat")
	for _, best := range []string{"goccy", "std"} {
		r.Workloads[0].Recommendation.Candidate = id(best)
		expectInProse(t, r, "Your code calls jsoniter/compat most", "use --baseline jsoniter/compat.")
		expectNoPhrases(t, render(t, "text", r), "Stay with")
	}
	r.Workloads[0].InUse = id("std")
	expectInProse(t, r, "Stay with encoding/json")

	r = againstGoccy(t, "bench")
	r.Workloads[0].InUse = id("std")
	r.Workloads[0].Recommendation.Candidate = id("goccy")
	expectInProse(t, r, "Your code calls encoding/json most", "use --baseline std.")
}

func TestAnEncodingThatDropsTheDataIsNotInTheRecommendation(t *testing.T) {
	r := fixture(t, "bench")
	r.Workloads[0].Warnings = []result.Warning{{Code: result.LossyRoundTrip, Args: &result.WarningArgs{Share: 0.99}}}
	expectInProse(t, r, "goccy (decode 5.67×).", "Encoding does not count here")
}
