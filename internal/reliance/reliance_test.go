package reliance

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// placesOf gives each use a line of its own, in their order, with the use as its name.
func placesOf(uses ...Use) Places {
	places := Places{}
	for i, use := range uses {
		places[use] = append(places[use], result.Site{File: "a.go", Line: i + 1, Name: string(use)})
	}
	return places
}

func finding(op result.Op, kind result.Kind, code cause.Code, details cause.Details) result.Finding {
	return result.Finding{Source: result.FromProbe, Op: op, Kind: kind, Cause: code, Details: details}
}

func errorFinding(op result.Op, code cause.Code, want string) result.Finding {
	return finding(op, result.Error, code, cause.Details{WantType: want})
}

func TestOf(t *testing.T) {
	var (
		plain      = finding(wire.Decode, result.Value, cause.ValueDropped, cause.Details{})
		inStream   = finding(wire.StreamDecode, result.Value, cause.ValueDropped, cause.Details{})
		inMore     = finding(wire.Token, result.Value, cause.OtherAnswer, cause.Details{Method: call.More})
		withTabs   = finding(wire.Indent, result.Crash, cause.Panics, cause.Details{Option: call.SetIndent, Layout: call.Tabs})
		offset     = finding(wire.Decode, result.Error, cause.OtherErrorField, cause.Details{WantType: "SyntaxError", Field: "Offset"})
		otherType  = errorFinding(wire.Decode, cause.OtherError, "SyntaxError")
		stops      = errorFinding(wire.Decode, cause.StopsAtTypeError, "")
		silentEnd  = errorFinding(wire.StreamDecode, cause.ErrorReadAsEnd, wire.UnexpectedEOF)
		flattened  = errorFinding(wire.Decode, cause.ErrorNotPassedOn, wire.Sentinel)
		tabs       = Indenting(call.SetIndent, call.Tabs)
		sentinel   = MarshalerSentinel(true)
		offsetUse  = ErrorField("SyntaxError", "Offset")
		streamUses = []Use{"Decode", wire.EOF, wire.UnexpectedEOF}
	)
	for _, c := range []struct {
		name    string
		finding result.Finding
		module  []Use
		counts  bool
		at      []Use
	}{
		{"an operation of the run", plain, nil, true, nil},
		{"a call that is not made", inStream, []Use{"Unmarshal"}, false, nil},
		{"a call that is made", inStream, []Use{"Decode", "More"}, true, []Use{"Decode"}},
		{"another method", inMore, []Use{"Decode", "Token"}, false, nil},
		{"the method", inMore, []Use{"Decode", "More"}, true, []Use{"More"}},
		{"another layout", withTabs, []Use{"SetIndent"}, false, nil},
		{"the layout", withTabs, []Use{"SetIndent", tabs}, true, []Use{tabs}},
		{"an error that is not looked at", otherType, []Use{"UnmarshalTypeError"}, false, nil},
		{"an error that is looked at", otherType, []Use{"SyntaxError"}, true, []Use{"SyntaxError"}},
		{"a field that is not read", offset, []Use{"SyntaxError"}, false, nil},
		{"a field that is read", offset, []Use{"SyntaxError", offsetUse}, true, []Use{offsetUse}},
		{"a value after an error", stops, []Use{"Unmarshal", IgnoredError}, true, []Use{IgnoredError}},
		{"a silent end without a check", silentEnd, []Use{"Decode"}, true, []Use{"Decode"}},
		{"a silent end with checks", silentEnd, streamUses, true, streamUses},
		{"checks without a stream", silentEnd, streamUses[1:], false, nil},
		{"an unmarshaler's error", flattened, []Use{MarshalerSentinel(false), sentinel}, true, []Use{sentinel}},
	} {
		sites, counts := placesOf(c.module...).Of(c.finding.Op, c.finding.FullCause(), []result.Op{wire.Decode})
		at := lists.Map(sites, func(site result.Site) Use { return Use(site.Name) })
		if counts != c.counts || !slices.Equal(at, c.at) {
			t.Errorf("%s: got %v at %q, want %v at %q", c.name, counts, at, c.counts, c.at)
		}
	}
}

func TestNeededSpecimens(t *testing.T) {
	for want, module := range map[string][]Use{
		"[]":                                  {OmitZeroTag, "SyntaxError"},
		"[Record[decode]]":                    {"Unmarshal", OmitZeroTag, MarshalerSentinel(false)},
		"[Record[encode] OmitZero[encode]]":   {"Marshal", OmitZeroTag},
		"[Record[encode] Part[encode]]":       {"MarshalIndent", Indenting(call.MarshalIndent, call.Tabs)},
		"[Record[decode] Marshalers[decode]]": {"NewDecoder", MarshalerErrorType(true)},
		"[Record[decode encode]]":             {"Valid", "Compact"},
	} {
		needed := lists.Map(placesOf(module...).NeededSpecimens(), func(s Specimen) string { return fmt.Sprintf("%s%s", s.Type, s.Ops) })
		if got := fmt.Sprint(needed); got != want {
			t.Errorf("%q: got %s, want %s", module, got, want)
		}
	}
}

func measurement(typeName string, findings ...result.Finding) Measurement {
	return Measurement{*lists.Find(Specimens(), func(s Specimen) bool { return s.Type == typeName }), findings}
}

func compareRisks(t *testing.T, risks []result.Risk, want ...string) {
	t.Helper()
	got := lists.Map(risks, func(r result.Risk) string {
		codes := lists.Map(r.Findings, func(f result.Finding) cause.Code { return f.Cause })
		return fmt.Sprintf("%s at %s: %s", r.Kind, r.Name, codes)
	})
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestRisksHaveTheKindOfTheirPlace(t *testing.T) {
	places := placesOf("Unmarshal", "Decode", wire.EOF, IgnoredError, OmitZeroTag, OmitEmptyScalarTag, unprobedError)
	plain := finding(wire.Encode, result.Bytes, cause.HTMLNotEscaped, cause.Details{})
	risks := places.Risks([]Measurement{
		measurement("Record", plain,
			errorFinding(wire.StreamDecode, cause.ErrorReadAsEnd, wire.UnexpectedEOF),
			errorFinding(wire.Decode, cause.StopsAtTypeError, "")),
		measurement("OmitZero", plain, finding(wire.Encode, result.Value, cause.KeyAdded, cause.Details{Tag: "omitzero"})),
		measurement("OmitEmptyScalars", plain),
	})
	compareRisks(t, risks,
		"other-behavior at Decode: [error-read-as-end]",
		"error-check at io.EOF: [error-read-as-end]",
		"ignored-error at ignored error: [stops-at-type-error]",
		"ignored-tag at omitzero: [key-added]",
		"error-check at InvalidUnmarshalError: []",
	)
}

func TestAnotherErrorTypeIsARiskWhereItLeavesTheSwappedCode(t *testing.T) {
	places := placesOf("Unmarshal", PublicError, MixedCheck("SyntaxError"), MixedCheck("MarshalerError"))
	risksOf := func(findings ...result.Finding) []result.Risk {
		return places.Risks([]Measurement{measurement("Record", findings...)})
	}
	compareRisks(t, risksOf(errorFinding(wire.Decode, cause.OwnErrorType, "SyntaxError")),
		"public-error at public error: [own-error-type]",
		"mixed-error-check at mixed check for SyntaxError: [own-error-type]",
	)
	// A library that returns the very same types has neither risk.
	if risks := risksOf(errorFinding(wire.Decode, cause.OtherErrorField, "SyntaxError")); len(risks) > 0 {
		t.Errorf("got the risks %v", risks)
	}
}

func TestRiskHasAFewFindingsWithTheCommonOnesFirst(t *testing.T) {
	exotic := finding(wire.Valid, result.Crash, cause.Panics, cause.Details{})
	exotic.Exotic = true
	accepts := finding(wire.Valid, result.Accepts, cause.Accepts, cause.Details{})
	acceptsMore := finding(wire.Valid, result.Accepts, cause.Accepts, cause.Details{ByValue: true})
	refuses := finding(wire.Valid, result.Rejects, cause.Refuses, cause.Details{})
	places := placesOf("Valid")
	compareRisks(t, places.Risks([]Measurement{measurement("Record", exotic, refuses, accepts, acceptsMore)}),
		"other-behavior at Valid: [accepts refuses accepts]")
	compareRisks(t, places.Risks([]Measurement{measurement("Record", exotic, accepts, accepts)}),
		"other-behavior at Valid: [accepts panics]")
}

func TestNoCallComesBeforeTheOnlyOne(t *testing.T) {
	afterError := finding(wire.StreamEncode, result.Accepts, cause.Accepts, cause.Details{AfterError: true})
	places := placesOf("Encode", "Encode")
	places[OnlyCall] = places["Encode"][:1]
	risks := places.Risks([]Measurement{measurement("Record", afterError)})
	if len(risks) != 1 || risks[0].Line != 2 {
		t.Errorf("got %v, want a risk on line 2", risks)
	}
}

func TestACheckThatIsSwitchedWithItsCallsMayHaveAnotherType(t *testing.T) {
	places := placesOf("Unmarshal", "SyntaxError")
	risksOf := func(code cause.Code) []result.Risk {
		return places.Risks([]Measurement{measurement("Record", errorFinding(wire.Decode, code, "SyntaxError"))})
	}
	compareRisks(t, risksOf(cause.OwnErrorType), "error-check at SyntaxError: [own-error-type]")

	places[SwitchedCheck("SyntaxError")] = places["SyntaxError"]
	risks := risksOf(cause.OwnErrorType)
	if len(risks) > 0 {
		t.Errorf("got the risks %v, want none", risks)
	}
	compareRisks(t, risksOf(cause.OtherError), "error-check at SyntaxError: [other-error]")
}
