package wording

import (
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

func againstStd(id string, op result.Op, c cause.Cause) Difference {
	return Difference{Baseline: candidate.Std(), Candidate: candidate.Parse(id), Op: op, Cause: c}
}

func TestAFixIsWordedFromWhatWasTried(t *testing.T) {
	options := func(texts ...string) result.TriedFixes { return result.TriedFixes{FixOptions: parseOptions(texts...)} }
	omitzero := []result.TagEditKind{result.OmitEmptyToOmitZero}
	legacy := parseOptions("OmitEmptyWithLegacySemantics")
	inVain := result.TriedFixes{NoOptionFixes: true}
	for _, test := range []struct {
		id          string
		code        cause.Code
		declaration cause.Declaration
		tried       result.TriedFixes
		want        string
	}{
		{
			"jsonv2@go1.27.3+deep", cause.StringEscaping, "", options("EscapeForJS", "Deterministic"),
			"pass jsontext.EscapeForJS(true) and json.Deterministic(true) (verified)",
		},
		{
			"sonic/fastest", cause.Accepts, "", options("ValidateString", "NoValidateJSONSkip=false", "CopyString"),
			"set ValidateString and CopyString in sonic.Config and leave NoValidateJSONSkip unset in sonic.Config (verified)",
		},
		{"goccy/fast", cause.KeyOrderVaries, "", options("UnorderedMap=false"), "leave out the option UnorderedMap (verified)"},
		{"segmentio/fast", cause.HTMLNotEscaped, "", options("EscapeHTML"), "add the flag EscapeHTML (verified)"},
		{"std/noescape", cause.HTMLNotEscaped, "", options("EscapeHTML"), "call SetEscapeHTML(true) on a json.Encoder (verified)"},
		{
			"jsonv2", cause.KeyAdded, "", result.TriedFixes{FixTags: omitzero, FixOptions: legacy},
			"replace omitempty with omitzero, or pass jsonv1.OmitEmptyWithLegacySemantics(true) (both verified)",
		},
		{
			"jsonv2", cause.KeyAdded, "", result.TriedFixes{FixTags: omitzero, NoOptionFixes: true},
			"replace omitempty with omitzero (verified)",
		},
		{
			"jsonv2", cause.Refuses, cause.TaggedUnexported, options("ReportErrorsWithLegacySemantics"),
			"remove the tag, which encoding/json ignores (not verified), " +
				"or pass jsonv1.ReportErrorsWithLegacySemantics(true) (verified)",
		},
		{"jsonv2", cause.KeyAdded, "", inVain, "replace omitempty with omitzero on bools and numbers"},
		{"jsonv2", cause.Refuses, cause.DurationField, inVain, "use an int64 of nanoseconds in place of the time.Duration"},
		{"jsonv2", cause.Refuses, "", inVain, keepOnBaseline},
		{"sonic", cause.HTMLNotEscaped, "", inVain, "pass the output through encoding/json's HTMLEscape"},

		// Nothing was tried for these. An option is advised only if the candidate is known to lack it.
		{"sonic:EscapeHTML", cause.HTMLNotEscaped, "", result.TriedFixes{}, "pass the output through encoding/json's HTMLEscape"},
		{"sonic/auto", cause.HTMLNotEscaped, "", result.TriedFixes{}, "pass the output through encoding/json's HTMLEscape"},
		{"sonic/std:EscapeHTML=false", cause.HTMLNotEscaped, "", result.TriedFixes{}, "set EscapeHTML in sonic.Config"},
		{
			"jsonv2:MatchCaseInsensitiveNames", cause.KeyCaseNotMatched, "", result.TriedFixes{},
			"pass jsonv1.MatchCaseSensitiveDelimiter(true)",
		},
	} {
		d := againstStd(test.id, wire.Encode, cause.Of(test.code))
		d.Declaration = test.declaration
		d.TriedFixes = test.tried
		if got := Fix(d); got != test.want {
			t.Errorf("%s, %s: got %q, want %q", test.id, test.code, got, test.want)
		}
	}
}

func TestAVerifiedFixHoldsForAnyBaseline(t *testing.T) {
	d := againstStd("sonic/std", wire.Encode, cause.Of(cause.StringEscaping))
	d.Baseline = candidate.Parse("jsoniter/fastest")
	d.FixOptions = parseOptions("EscapeHTML=false")
	d.Alternatives = []candidate.ID{candidate.Parse("sonic")}
	const want = "leave EscapeHTML unset in sonic.Config (verified); or use sonic"
	if got := Fix(d); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryEditOfATagHasWords(t *testing.T) {
	for _, kind := range constantsIn(t, "../result/search.go", "TagEditKind") {
		if strings.HasSuffix(TagEdit(result.TagEditKind(kind)), kind) {
			t.Errorf("%s has none", kind)
		}
	}
}

func TestTheReasonsForChosenOptionsAreExplained(t *testing.T) {
	needed := &result.Finding{Op: wire.Encode, Cause: cause.HTMLNotEscaped}
	search := &result.Search{Options: []result.ChosenOption{{NeededByTest: "TestA"}, {Needed: needed}}}
	ExplainFindings(&result.Workload{Baseline: candidate.Std(), Checks: []result.Check{{Search: search}}})
	if needed.Explanation != "does not escape <, > and & for HTML" {
		t.Errorf("got %q", needed.Explanation)
	}
}

func TestFixFitsTheCandidateAndTheCause(t *testing.T) {
	nilSlice := otherJSONType(cause.Null, cause.EmptyArray)
	keyAdded := cause.Cause{Code: cause.KeyAdded, Details: cause.Details{Tag: "omitempty"}}
	tests := []struct {
		name, id     string
		op           result.Op
		cause        cause.Cause
		alternatives []string
		want         string
	}{
		{
			"a version and a deep swap", "jsonv2@go1.27.3+deep", wire.StreamEncode, nilSlice, nil,
			"pass json.FormatNilSliceAsNull(true)",
		},
		{
			"an option and an alternative", "jsonv2", wire.Encode, nilSlice, []string{"jsonv2/compat"},
			"pass json.FormatNilSliceAsNull(true); or use jsonv2/compat",
		},
		{
			"only alternatives", "sonic/std", wire.Encode, cause.Of(cause.OtherStringWritten),
			[]string{"sonic", "sonic/fastest"}, "use sonic or sonic/fastest",
		},
		{"an option that is set already", "jsonv2/compat", wire.Encode, nilSlice, nil, keepOnBaseline},
		{"another tag option than the rule's", "jsoniter", wire.Encode, keyAdded, nil, keepOnBaseline},
		{
			"valid JSON in a malformed family", "goccy", wire.Decode,
			causeGiven(cause.Accepts, family.MalformedNumber.As(family.Quoted)), nil, "",
		},
		{"encoding/json itself", "std", wire.Decode, cause.Of(cause.Accepts), nil, ""},
	}
	for _, test := range tests {
		d := againstStd(test.id, test.op, test.cause)
		d.Alternatives = lists.Map(test.alternatives, candidate.Parse)
		if got := Fix(d); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestEveryCauseOnSamplesOrOrdinaryInputHasAFix(t *testing.T) {
	for _, code := range constantsIn(t, "../cause/codes.go", "Code") {
		for _, input := range []family.Family{{}, family.Null.Plain()} {
			if Fix(againstStd("easyjson", wire.Decode, causeGiven(cause.Code(code), input))) == "" {
				t.Errorf("%s has no fix, given %+v", code, input)
			}
		}
	}
}

func TestFindingsOfAGateHaveNoFix(t *testing.T) {
	for baseline, want := range map[string]string{"std": "set EscapeHTML in sonic.Config", "sonic@base": ""} {
		findings := []result.Finding{{Op: wire.Encode, Cause: cause.HTMLNotEscaped}}
		ExplainFindings(&result.Workload{
			Baseline: candidate.Parse(baseline),
			Checks:   []result.Check{{Candidate: candidate.Parse("sonic"), Findings: findings}},
		})
		if findings[0].Fix != want {
			t.Errorf("against %s: got %q, want %q", baseline, findings[0].Fix, want)
		}
	}
}

func TestAFixForAnotherBaselineDoesNotAimAtEncodingJSON(t *testing.T) {
	sonic, compatible := candidate.Parse("sonic"), []candidate.ID{candidate.Parse("sonic/std")}
	for _, test := range []struct {
		baseline     string
		code         cause.Code
		alternatives []candidate.ID
		want         string
	}{
		{"std+deep", cause.HTMLNotEscaped, nil, "set EscapeHTML in sonic.Config"},
		{"jsoniter", cause.HTMLNotEscaped, nil, ""},
		{"jsoniter", cause.HTMLNotEscaped, compatible, "use sonic/std"},
		{"jsoniter", cause.OutputOverwritten, nil, "copy the output before the next call"},
	} {
		got := Fix(Difference{
			Baseline: candidate.Parse(test.baseline), Candidate: sonic,
			Op: wire.Encode, Cause: cause.Of(test.code), Alternatives: test.alternatives,
		})
		if got != test.want {
			t.Errorf("%s against %s: got %q, want %q", test.code, test.baseline, got, test.want)
		}
	}
}

func TestEverySkipHasAReason(t *testing.T) {
	for _, code := range constantsIn(t, "../result/audit.go", "SkipCode") {
		reason := Skip(result.Skip{Code: result.SkipCode(code), Detail: "first line\nsecond line"})
		if strings.HasPrefix(reason, code) || !strings.HasSuffix(reason, ": first line") {
			t.Errorf("%s: got %q", code, reason)
		}
	}
}
