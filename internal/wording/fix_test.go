package wording

import (
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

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
		var alternatives []candidate.ID
		for _, text := range test.alternatives {
			alternatives = append(alternatives, candidate.Parse(text))
		}
		if got := Fix(candidate.Parse(test.id), test.op, test.cause, "", alternatives); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestEveryCauseOnSamplesOrOrdinaryInputHasAFix(t *testing.T) {
	for _, code := range constantsIn(t, "../cause/codes.go", "Code") {
		for _, input := range []family.Family{{}, family.Null.Plain()} {
			if Fix(candidate.Parse("easyjson"), wire.Decode, causeGiven(cause.Code(code), input), "", nil) == "" {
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
		got := FixAgainst(candidate.Parse(test.baseline), sonic, wire.Encode, cause.Of(test.code), "", test.alternatives)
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
