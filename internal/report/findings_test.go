package report

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// checkWithoutSamples is a check of one type on probes alone, in which goccy has one hazard.
func checkWithoutSamples(t *testing.T, hazard result.Finding) *result.Result {
	t.Helper()
	r := newAudit("goccy", "sonic")
	w := addType(r, "api.Order")
	w.Probing = &result.Probing{Ran: 120}
	hazard.Source = result.FromProbe
	hazard.Op = wire.Decode
	hazard.Kind = result.Value
	hazard.Explanation = "reads another value"
	w.Check(id("goccy")).Add(hazard)
	r.Audit = nil
	return reread(t, r)
}

func TestACheckWithoutSamplesSpeaksOnlyOfProbes(t *testing.T) {
	r := checkWithoutSamples(t, result.Finding{Input: "-0", Want: "-0", Got: "0"})
	expectGolden(t, "probes.txt", render(t, "text", r))
	expectInProse(t, r, "on probes: 1 identical, 1 differs.", "only probes made from the type ran")
	for _, format := range []string{"text", "markdown", "html", "gobench", "github"} {
		expectNoPhrases(t, render(t, format, r), "on your samples", "on samples", "0 documents")
	}
	expectSoundLinks(t, render(t, "html", r))
}

func TestAFixTakesThePlaceOfTheAlternatives(t *testing.T) {
	r := checkWithoutSamples(t, result.Finding{Fix: "use goccy/strict", Alternatives: []candidate.ID{id("goccy/strict")}})
	expectInProse(t, r, "fix: use goccy/strict")
	expectNoPhrases(t, render(t, "text", r), "not so in", "exotic")
}

func TestExoticHazardsAreMarked(t *testing.T) {
	r := checkWithoutSamples(t, result.Finding{Exotic: true})
	expectInProse(t, r, "1 exotic")
	expectPhrases(t, render(t, "text", r), "exotic: decode reads another value")
	expectPhrases(t, render(t, "markdown", r), "value, exotic: reads another value")
	expectPhrases(t, render(t, "html", r), ">exotic</span>")
}

func TestEveryFieldIsReachedOnlyIfNothingWasLeftOut(t *testing.T) {
	for want, probing := range map[string]result.Probing{
		"none reached /hook":                 {Unreached: []string{"/hook"}},
		"lacked implementations of api.Hook": {Interfaces: []string{"api.Hook"}},
		"behind the marshalers of api.Order": {BehindMarshalers: []string{"api.Order"}},
		"40 were left out":                   {LeftOut: 40},
	} {
		r := checkWithoutSamples(t, result.Finding{})
		probing.Ran = 120
		r.Workloads[0].Probing = &probing
		expectInProse(t, r, want)
		expectNoPhrases(t, render(t, "text", r), "every field")
	}
}
