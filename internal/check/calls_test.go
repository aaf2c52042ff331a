package check

import (
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/reliance"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// describe returns the first line of each finding, with what its call needs.
func describe(findings []result.Finding) []string {
	var lines []string
	for _, f := range findings {
		line := string(f.Op) + " " + wording.Explanation(f.FullCause(), candidate.Std())
		if f.Recipe != nil {
			line += "; with " + wording.With(f.Op, *f.Recipe)
		}
		lines = append(lines, line)
	}
	return lines
}

func hasLineThatStarts(lines []string, start string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, start) })
}

func TestAMistakeInACallIsFoundWithItsCause(t *testing.T) {
	if testing.Short() {
		t.Skip("it probes many codecs")
	}
	tests := []struct {
		mistake string
		use     reliance.Use
		want    string
	}{
		{"cut-is-end", "Decode", "stream-decode returns io.EOF in place of io.ErrUnexpectedEOF"},
		{"end-is-error", "Decode", "stream-decode returns an error in place of io.EOF at the end of a stream; with call 3 of Decode"},
		{"wraps-end", "Decode", "stream-decode wraps io.EOF in another error"},
		{"gives-up", "Decode", "stream-decode refuses what encoding/json accepts, once an earlier call has failed"},
		{"fills-buffer", "Decode", "stream-decode waits for more input where encoding/json returns"},
		{"drops-last-read", "Decode", "stream-decode returns io.EOF before the stream's end, and so loses the rest, " +
			"given several values in a stream; with Decode; a reader that returns io.EOF together with its last bytes"},
		{"failure-is-end", "Decode", "stream-decode returns io.EOF in place of the stream's own error"},
		{"other-offset", "InputOffset", "token gives another result from InputOffset"},
		{"no-numbers", "UseNumber", "stream-decode puts float64 in an interface where encoding/json puts Number, after UseNumber"},
		{"allows-unknown", "DisallowUnknownFields", "stream-decode accepts what encoding/json refuses, after DisallowUnknownFields"},
		{"forgets-options", "DisallowUnknownFields", "stream-decode accepts what encoding/json refuses, after DisallowUnknownFields"},
		{"float-tokens", "UseNumber", "token gives another result from Token, after UseNumber"},
		{"size-limit", "Decode", "stream-decode refuses what encoding/json accepts, given a long string"},
		{"tires", "Decode", "stream-decode refuses what encoding/json accepts, given a stream with many values"},
		{"hides-write-error", "Encode", "stream-encode returns no error where encoding/json returns one, given a stream that fails"},
		{"always-escapes", "SetEscapeHTML", "stream-encode escapes a string differently, after SetEscapeHTML(false)"},
		{"no-prefix", "MarshalIndent with blank-prefix", "indent writes other white space, in MarshalIndent with a prefix"},
		{"valid-start", "Valid", "valid accepts what encoding/json refuses, given text after the document"},
		{"compact-resets", "Compact", "indent writes other text, in Compact"},
		{"only-text", "SyntaxError", "decode returns an error of another type where encoding/json returns *json.SyntaxError"},
		{"only-text", reliance.MarshalerSentinel(true), "decode does not pass on a sentinel error from a marshaler"},
		{"no-field", "UnmarshalTypeError.Field", "decode has another Field in *json.UnmarshalTypeError"},
		{"clears-value", reliance.IgnoredError, "decode stops at a type error, where encoding/json fills the other fields"},
	}
	var mistakes []string
	everyUse := reliance.Places{"Token": {{File: "Token", Line: 1}}}
	for i, test := range tests {
		mistakes = append(mistakes, test.mistake)
		everyUse[test.use] = append(everyUse[test.use], result.Site{File: string(test.use), Line: i})
	}
	job := jobFor(t, "graded", gradedDocument, both, slices.Compact(mistakes)...)
	job.Reliance = everyUse
	report := mustRun(t, job)

	for _, test := range tests {
		c := checkOf(report, test.mistake)
		isWanted := func(f result.Finding) bool {
			return hasLineThatStarts(describe([]result.Finding{f}), test.want) && hasLineThatStarts(f.ReliedOn, string(test.use)+":")
		}
		if !slices.ContainsFunc(c.Findings, isWanted) || c.Probes == result.Identical {
			t.Errorf("%s is %s in code that uses %s: %q", test.mistake, c.Probes, test.use, describe(c.Findings))
		}
	}
}

func TestAMistakeInAnUnusedCallChangesNoVerdict(t *testing.T) {
	mistakes := []string{"cut-is-end", "only-text"}
	job := jobFor(t, "graded", gradedDocument, []result.Op{wire.Decode}, mistakes...)
	job.Reliance = reliance.Places{"Valid": {{File: "main.go", Line: 1}}}
	report := mustRun(t, job)
	for _, mistake := range mistakes {
		c := checkOf(report, mistake)
		if len(c.Findings) > 0 || len(c.UnusedFindings) == 0 || c.Probes != result.Identical {
			t.Errorf("%s is %s, with %q and the unused %q", mistake, c.Probes, describe(c.Findings), describe(c.UnusedFindings))
		}
	}
}

func TestMistakesInMemoryAndStateShowOnTheSamples(t *testing.T) {
	want := map[string]cause.Code{
		"wears-out":         cause.ResultChanges,
		"terminates-input":  cause.WritesOutsideInput,
		"caches-by-address": cause.StaleResult,
		"ring-buffer":       cause.ResultOverwritten,
		"hides-pointer":     cause.ResultFreed,
	}
	for mistake, code := range want {
		job := jobFor(t, "graded", gradedDocument, []result.Op{wire.Decode}, mistake)
		job.Probe = false
		c := checkOf(mustRun(t, job), mistake)
		if len(c.Findings) != 1 || c.Findings[0].Cause != code || c.Samples != result.Differs {
			t.Errorf("%s is %s, want only %s: %q", mistake, c.Samples, code, describe(c.Findings))
		}
	}
}

// The mistake makes the time grow with the square of the size, which is far beyond any noise.
func TestTimeThatExplodesIsSlow(t *testing.T) {
	if testing.Short() {
		t.Skip("it decodes megabytes slowly")
	}
	c := checkOf(checked(t, "record", `{"name":"a","tags":[1]}`, []result.Op{wire.Decode}, "rescans"), "rescans")
	const want = "stream-decode takes time that grows faster than the input, given "
	if len(c.UnusedFindings) != 1 || !hasLineThatStarts(describe(c.UnusedFindings), want) || len(c.Findings) > 0 {
		t.Errorf("got %q and %q", describe(c.Findings), describe(c.UnusedFindings))
	}
}
