package result

import (
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// valid is a small valid result that names no baseline. Repeated members are spaced
// differently, so that a test can replace one particular occurrence.
const valid = `{"format": 1, "unknown": [1],
	"workloads": [{"name": "T", "documents": 1, "bytes": 2, "ops": ["decode"],
	"checks": [{"candidate": "std", "class": "typed", "samples": "identical", "probes": "skipped",
		"ops": {"decode": {"samples":"identical", "probes": "skipped"}}, "findings": []}],
	"timings": [{"candidate":"std", "op": "decode", "cpu": 1, "goroutines": 1, "gc": "default",
		"ns_per_op": 5, "speedup": {"value": 1, "low": 1, "high": 1}, "forks": [5, 5]}],
	"recommendation": {"candidate":  "std", "speedup": {"value":1, "low":1, "high":1}}}]}`

// Tests replace these members of valid to add fields to the result and to its workload.
const (
	resultMember   = `"unknown": [1]`
	workloadMember = `"name": "T"`
)

// edited returns valid with the first occurrence of old replaced.
func edited(t *testing.T, old, replacement string) []byte {
	t.Helper()
	if !strings.Contains(valid, old) {
		t.Fatalf("the valid result does not contain %s", old)
	}
	return []byte(strings.Replace(valid, old, replacement, 1))
}

func TestParseAcceptsAByteOrderMarkAndTrailingSpace(t *testing.T) {
	if _, err := Parse([]byte("\ufeff" + valid + "\n")); err != nil {
		t.Fatal(err)
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	tests := []struct{ old, replacement, want string }{
		{valid, " ", "it is empty"},
		{valid, "BenchmarkDecode 1 5 ns/op", "it is not JSON"},
		{valid, "\xff\xfe{\x00", "it is UTF-16"},
		{valid, "\x1f\x8b\x08", "it is compressed"},
		{valid, `[1]`, "it has no format number"},
		{valid, `{"format": 1}`, "it has no workloads"},
		{valid, `{"format": 2, "workloads": 7}`, "it has format 2, and this marshalbench reads up to 1; upgrade it"},
		{valid, valid + valid, "more text after the result"},
		{`"documents": 1`, `"documents": "1"`, "documents cannot be a JSON string"},
		{workloadMember, `"baseline": "goccy"`, `the baseline "goccy" has no check`},
		{`"typed"`, `"odd"`, `the check of "std" has the unknown class "odd"`},
		{`"findings": []}`, `"findings": []}, {"candidate": "std"}`, "check 2 has no candidate of its own"},
		{`"samples":"identical"`, `"samples":"differs"`, `has a better verdict than its "decode" has`},
		{`"samples":"identical"`, `"samples":"skipped"`, `has a better verdict than its "decode" has`},
		{
			`"findings": []`, `"findings": [{"source": "sample", "op": "decode", "kind": "value"}]`,
			"says identical in spite of a finding",
		},
		{`"candidate":"std"`, `"candidate":"other"`, `the timing of "other" in "decode" has no check`},
		{
			`[5, 5]}`, `[5, 5]}, {"candidate": "std", "op": "decode", "cpu": 1, "goroutines": 1, "gc": "default"}`,
			`the timing of "std" in "decode" is there twice`,
		},
		{`"ns_per_op": 5`, `"ns_per_op": 0`, "has an impossible time"},
		{`"low": 1`, `"low": 2`, "has an impossible interval"},
		{`"candidate":  "std"`, `"candidate": "other"`, `"other" is recommended, but does not match`},
		{
			`"candidate":  "std"`, `"candidate": "std", "cautious": {"candidate": "other"}`,
			`"other" is recommended, but does not match`,
		},
		{workloadMember, `"memory": [{"candidate": "other"}]`, `memory has a row for "other", which has no check`},
		{workloadMember, `"swaps": [{"candidate": "std", "ran": 1}]`, `swaps has an impossible figure for "std"`},
		{
			resultMember, `"gate": {"outcome": "passed", "changes": [{"candidate": "std", "outcome": "slower"}]}`,
			`says passed, although "std" is slower`,
		},
		{resultMember, `"failures": [{"message": "it does not build"}]`, "failure 1 names no workload"},
		{resultMember, `"failures": [{"workload": "U"}]`, `the failure of "U" has no message`},
	}
	for _, test := range tests {
		_, err := Parse(edited(t, test.old, test.replacement))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %.60s: got %v, want %q", test.replacement, err, test.want)
		}
	}
}

func TestParseKeepsFailures(t *testing.T) {
	r, err := Parse(edited(t, resultMember, `"failures": [{"workload": "U", "message": "it does not build"}]`))
	if err != nil {
		t.Fatal(err)
	}
	want := Failure{Workload: "U", Message: "it does not build"}
	if len(r.Failures) != 1 || r.Failures[0] != want {
		t.Errorf("got %+v, want %+v", r.Failures, want)
	}
}

func TestParseFillsInAMissingBaseline(t *testing.T) {
	const goccyCheck = `{"candidate": "goccy", "class": "typed", "samples": "identical", "probes": "skipped",
		"ops": {"decode": {"samples": "identical", "probes": "skipped"}}}`
	goccyFirst := string(edited(t, `"checks": [`, `"checks": [`+goccyCheck+`,`))

	tests := []struct{ name, stored, want string }{
		{"bench", valid, "std"},
		{"gate", strings.Replace(goccyFirst, resultMember, `"gate": {"outcome": "passed"}`, 1), "goccy@base"},
		{"already named", strings.Replace(goccyFirst, workloadMember, `"baseline": "std"`, 1), "std"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			r, err := Parse([]byte(test.stored))
			if err != nil {
				t.Fatal(err)
			}
			if got := r.Workloads[0].Baseline; got != candidate.Parse(test.want) {
				t.Errorf("the baseline is %q, want %q", got, test.want)
			}
		})
	}
}

func TestEveryTruncatedResultIsReportedAsCutOff(t *testing.T) {
	for n := 1; n < len(valid); n++ {
		_, err := Parse([]byte(valid[:n]))
		if err == nil || !strings.Contains(err.Error(), "it is cut off") {
			t.Fatalf("after %d bytes: %v", n, err)
		}
	}
}

// FuzzParse checks that every error has advice after a semicolon, and that a
// result that is accepted has a workload with a check.
func FuzzParse(f *testing.F) {
	f.Add([]byte(valid))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse(data)
		if err != nil {
			if !strings.Contains(err.Error(), "; ") {
				t.Errorf("the error gives no advice: %v", err)
			}
			return
		}
		if r.Audit == nil && len(r.Workloads[0].Checks) == 0 {
			t.Errorf("accepted a result without checks: %+v", r)
		}
	})
}
