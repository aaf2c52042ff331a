package decide

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/redact"
	"github.com/marshalbench/marshalbench/internal/result"
)

// withFinding returns a result in which goccy has one finding on example.com/shop.Order.
func withFinding(f result.Finding) *result.Result {
	return &result.Result{Workloads: []result.Workload{{
		Name: "shop.Order", Target: "example.com/shop.Order", Baseline: candidate.Std(),
		Keys:   []string{"attrs", "lines", "note", "added"},
		Checks: []result.Check{{Candidate: candidate.Parse("goccy"), Findings: []result.Finding{f}}},
	}}}
}

func findingAt(path string, more ...string) result.Finding {
	return result.Finding{Kind: result.Value, Cause: cause.OtherStringWritten, Path: path, Paths: more}
}

func accepts(reviewed *result.Result, f result.Finding) bool {
	r := withFinding(f)
	Accept(r, reviewed)
	return Check(r, true)
}

func TestAcceptGoesByCauseAndPlace(t *testing.T) {
	reviewed := withFinding(findingAt("/lines/0/note", "/attrs/color"))
	for name, test := range map[string]struct {
		change func(*result.Finding)
		want   bool
	}{
		"the same":           {func(*result.Finding) {}, true},
		"other wording":      {func(f *result.Finding) { f.Explanation = "reworded" }, true},
		"another index":      {func(f *result.Finding) { f.Path = "/lines/7/note" }, true},
		"one more place":     {func(f *result.Finding) { f.Paths = []string{"/note"} }, false},
		"another key of map": {func(f *result.Finding) { f.Path = "/attrs/size" }, false},
		"another code":       {func(f *result.Finding) { f.Cause = cause.InvalidUTF8Written }, false},
		"another probe":      {func(f *result.Finding) { f.Details.Probe = family.NonASCII.Plain() }, false},
		"another operation":  {func(f *result.Finding) { f.Op = wire.StreamEncode }, false},
		"another source":     {func(f *result.Finding) { f.Source = result.FromProbe }, false},
	} {
		f := findingAt("/lines/0/note")
		test.change(&f)
		if got := accepts(reviewed, f); got != test.want {
			t.Errorf("%s: accepted is %t", name, got)
		}
	}
}

func TestAcceptNeedsTheSameTargetAndBaseline(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*result.Workload)
		want   bool
	}{
		"a package of the same name": {func(w *result.Workload) { w.Target = "example.com/other/shop.Order" }, false},
		"no import path recorded":    {func(w *result.Workload) { w.Target = "" }, true},
		"another baseline":           {func(w *result.Workload) { w.Baseline = candidate.Parse("sonic") }, false},
		"another candidate":          {func(w *result.Workload) { w.Checks[0].Candidate.Deep = true }, false},
	} {
		reviewed := withFinding(findingAt("/note"))
		test.change(&reviewed.Workloads[0])
		if got := accepts(reviewed, findingAt("/note")); got != test.want {
			t.Errorf("%s: accepted is %t", name, got)
		}
	}
}

func TestARandomOrderIsAcceptedAnywhere(t *testing.T) {
	known := result.Finding{Kind: result.Bytes, Cause: cause.KeyOrderVaries, Path: "/attrs"}
	elsewhere := known
	elsewhere.Path = "/added"
	if !accepts(withFinding(known), elsewhere) {
		t.Error("it is not accepted")
	}
}

func TestARedactedReviewAcceptsAnyKeyOfAMapButNoNewField(t *testing.T) {
	reviewed := withFinding(findingAt("/attrs/color", "/lines/0/note"))
	reviewed.Workloads[0].Keys = []string{"attrs", "lines", "note"} // added did not exist yet
	redact.Result(reviewed)
	for path, want := range map[string]bool{
		"/attrs/color": true, "/attrs/size": true, "/lines/3/note": true,
		"/note": false, "/lines/0/added": false, "/attrs/added": false, "/attrs/color/deeper": false,
	} {
		if got := accepts(reviewed, findingAt(path)); got != want {
			t.Errorf("%s: accepted is %t", path, got)
		}
	}
}

func TestARedactedReviewOfAnInferredTypeHoldsOnlyForItsSamples(t *testing.T) {
	inferred := func(digest, path string) *result.Result {
		r := withFinding(findingAt(path))
		w := &r.Workloads[0]
		w.Inferred = true
		w.Keys = nil
		w.Digest = digest
		return r
	}
	reviewed := inferred("reviewed", "/note")
	redact.Result(reviewed)
	same, other := inferred("reviewed", "/note"), inferred("other", "/iban")
	Accept(same, reviewed)
	Accept(other, reviewed)
	if !Check(same, true) || Check(other, true) {
		t.Errorf("the same samples pass: %t; others pass: %t", Check(same, true), Check(other, true))
	}
}

// The explanations are those that the first release stored, and must never change.
func TestAReviewWithoutCodesAcceptsByItsExplanations(t *testing.T) {
	explanations := map[string]cause.Cause{
		"does not escape <, > and & for HTML": cause.Of(cause.HTMLNotEscaped),
		"writes an empty array where encoding/json writes null, in Marshal(v) but not in Marshal(&v)": {
			Code: cause.OtherJSONType, Details: cause.Details{WantType: cause.Null, GotType: cause.EmptyArray, ByValue: true},
		},
		"puts int64 in an interface where encoding/json puts float64": {
			Code: cause.OtherDynamicType, Details: cause.Details{WantType: "float64", GotType: "int64"},
		},
		"writes a key that encoding/json leaves out, for a field tagged omitzero": {
			Code: cause.KeyAdded, Details: cause.Details{Tag: "omitzero"},
		},
		"reads another value, given another value, decoded into a value that is already filled": {
			Code: cause.OtherValueRead, Details: cause.Details{Probe: family.NewValue.As(family.IntoFilled)},
		},
		"panics, given what is decoded from a malformed escape under an unknown key": {
			Code: cause.Panics, Details: cause.Details{Probe: family.Family{Code: family.MalformedEscape, Variant: family.Skipped, Decoded: true}},
		},
		"ends the process as it starts": {Code: cause.Exits, Details: cause.Details{During: cause.Startup}},
		"gives another result when 8 goroutines call it at once": {
			Code: cause.ConcurrentResult, Details: cause.Details{During: cause.ConcurrentCalls, Goroutines: 8},
		},
	}
	for stored := range explanations {
		reviewed := withFinding(result.Finding{Kind: result.Value, Explanation: stored})
		for explanation, c := range explanations {
			f := result.Finding{Kind: result.Value, Cause: c.Code, Details: c.Details}
			if got := accepts(reviewed, f); got != (explanation == stored) {
				t.Errorf("%q against %+v: accepted is %t", stored, c, got)
			}
		}
	}
}

func TestAcceptOnFindingsBeyondValues(t *testing.T) {
	given := func(kind result.Kind, code cause.Code, input family.Family) result.Finding {
		return result.Finding{Op: wire.Decode, Kind: kind, Cause: code, Details: cause.Details{Probe: input}}
	}
	with := func(f result.Finding, change func(*result.Finding)) result.Finding {
		change(&f)
		return f
	}
	slow := given(result.Slow, cause.GrowsFaster, family.LongString.Plain())
	otherError := result.Finding{Kind: result.Error, Cause: cause.OtherError, Path: "/note"}
	for name, test := range map[string]struct {
		reviewed, now result.Finding
		want          bool
	}{
		"slow on another input":         {slow, given(result.Slow, cause.GrowsFaster, family.ManyKeys.Plain()), true},
		"slow in another operation":     {slow, with(slow, func(f *result.Finding) { f.Op = wire.Encode }), false},
		"an error with another example": {otherError, with(otherError, func(f *result.Finding) { f.Path = "/added" }), true},
		"an error of another type":      {otherError, with(otherError, func(f *result.Finding) { f.Details.WantType = "SyntaxError" }), false},
		"the same after an option":      {otherError, with(otherError, func(f *result.Finding) { f.Details.Option = "UseNumber" }), false},
		"the same behind a marshaler":   {otherError, with(otherError, func(f *result.Finding) { f.Type = "shop.Gauge" }), false},
		"a huge number that was stored as an unknown key": {
			given(result.Rejects, cause.Refuses, family.UnknownKey.Plain()),
			given(result.Rejects, cause.Refuses, family.NumberBeyondRange.As(family.Skipped)), true,
		},
	} {
		if got := accepts(withFinding(test.reviewed), test.now); got != test.want {
			t.Errorf("%s: accepted is %t", name, got)
		}
	}
}

func TestAFindingThatWasUnusedIsNewOnceItCounts(t *testing.T) {
	reviewed := withFinding(findingAt("/note"))
	c := &reviewed.Workloads[0].Checks[0]
	c.UnusedFindings = c.Findings
	c.Findings = nil
	if accepts(reviewed, findingAt("/note")) {
		t.Error("it is accepted")
	}
}
