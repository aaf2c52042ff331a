package report

import (
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/redact"
	"github.com/marshalbench/marshalbench/internal/result"
)

// checkOfCalls is a check in which goccy differs on a stream that the code reads, and sonic only in an unused Valid.
func checkOfCalls(t *testing.T) *result.Result {
	t.Helper()
	r := newAudit("goccy", "sonic")
	w := addType(r, "api.Order")
	w.Probing = &result.Probing{Ran: 120}
	w.Check(id("goccy")).Add(result.Finding{
		Source: result.FromProbe, Op: wire.StreamDecode, Kind: result.Error, Cause: cause.ErrorReadAsEnd,
		Explanation: "returns io.EOF in place of the stream's own error",
		Input:       `{"secret":1}`, Want: "the error of the reader or writer", Got: "io.EOF",
		With: "a reader that fails after 5 bytes", ReliedOn: []string{"api/import.go:14", "api/watch.go:30"},
	})
	w.Check(id("sonic")).AddUnused(result.Finding{
		Source: result.FromProbe, Op: wire.Valid, Kind: result.Accepts, Cause: cause.Accepts,
		Explanation: "accepts what encoding/json refuses", Input: `"secret\q"`, Want: "false", Got: "true",
	})
	r.Audit = nil
	return reread(t, r)
}

func TestFindingsOnOtherCallsNameTheirPlacesOrDoNotCount(t *testing.T) {
	r := checkOfCalls(t)
	expectGolden(t, "calls.txt", render(t, "text", r))
	expectGolden(t, "calls.md", render(t, "markdown", r))
	expectInProse(t, r, "on probes: 1 identical, 1 differs.", "api/import.go:14", "a reader that fails after 5 bytes")
	expectPhrases(t, render(t, "html", r), "sonic on calls and errors that your code does not use")
	expectSoundLinks(t, render(t, "html", r))
	expectNoPhrases(t, render(t, "github", r), "accepts what encoding/json refuses")
}

func TestUnusedFindingsAreRedactedToo(t *testing.T) {
	r := checkOfCalls(t)
	redact.Result(r)
	expectNoPhrases(t, render(t, "json", r), "secret")
}

func TestTextInFindingsOnOtherCallsStaysText(t *testing.T) {
	r := checkOfCalls(t)
	for _, c := range r.Workloads[0].Checks {
		for f := range c.AllFindings() {
			f.Input = hostileText
			f.With = hostileText
			f.Type = hostileText
			f.ReliedOn = []string{hostileText + ":1"}
		}
	}
	for _, f := range Formats() {
		got := render(t, f.Name, r)
		if strings.ContainsFunc(got, isHidden) || f.Name == "html" && strings.Contains(got, "<img") {
			t.Errorf("the user's text is not escaped in %s", f.Name)
		}
	}
}
