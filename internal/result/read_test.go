package result

import (
	"strings"
	"testing"
)

const sound = `{"format": 1, "unknown": [1], "workloads": [{"name": "T", "documents": 1, "bytes": 2, "ops": ["decode"],
	"checks": [{"candidate": "std", "class": "typed", "samples": "identical", "probes": "skipped",
		"ops": {"decode": {"samples":"identical", "probes": "skipped"}}, "findings": []}],
	"timings": [{"candidate":"std", "op": "decode", "cpu": 1, "goroutines": 1, "gc": "default",
		"ns_per_op": 5, "speedup": {"value": 1, "low": 1, "high": 1}, "forks": [5, 5]}],
	"recommendation": {"candidate":  "std", "speedup": {"value":1, "low":1, "high":1}}}]}`

func TestParseNamesWhatIsWrong(t *testing.T) {
	if _, err := Parse([]byte("\ufeff" + sound + "\n")); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, new, want string }{
		{sound, " ", "it is empty"},
		{sound, "BenchmarkDecode 1 5 ns/op", "it is not JSON"},
		{sound, "\xff\xfe{\x00", "it is UTF-16"},
		{sound, "\x1f\x8b\x08", "it is compressed"},
		{sound, `[1]`, "it has no format number"},
		{sound, `{"format": 1}`, "it has no workloads"},
		{sound, `{"format": 2, "workloads": 7}`, "it has format 2, and this marshalbench reads up to 1; upgrade it"},
		{sound, sound + sound, "more text after the result"},
		{`"documents": 1`, `"documents": "1"`, "documents cannot be a JSON string"},
		{`"typed"`, `"odd"`, `the check of "std" has the unknown class "odd"`},
		{`"samples":"identical"`, `"samples":"differs"`, `has a better verdict than its "decode" has`},
		{`"samples":"identical"`, `"samples":"skipped"`, `has a better verdict than its "decode" has`},
		{`"findings": []`, `"findings": [{"source": "sample", "op": "decode", "kind": "value"}]`, "says identical in spite of a finding"},
		{`"candidate":"std"`, `"candidate":"other"`, `the timing of "other" in "decode" has no check`},
		{`"ns_per_op": 5`, `"ns_per_op": 0`, "has an impossible time"},
		{`"low": 1`, `"low": 2`, "has an impossible interval"},
		{`"candidate":  "std"`, `"candidate": "other"`, `"other" is recommended, but does not match`},
		{`"unknown": [1]`, `"gate": {"outcome": "passed", "changes": [{"candidate": "std", "outcome": "slower"}]}`, `says passed, although "std" is slower`},
	} {
		if _, err := Parse([]byte(strings.Replace(sound, c.old, c.new, 1))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %.60s: got %v, want %q", c.new, err, c.want)
		}
	}
}

func TestEveryTruncationIsCalledOne(t *testing.T) {
	for n := 1; n < len(sound); n++ {
		if _, err := Parse([]byte(sound[:n])); err == nil || !strings.Contains(err.Error(), "it is cut off") {
			t.Fatalf("after %d bytes: %v", n, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sound))
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := Parse(data); err != nil && !strings.Contains(err.Error(), "; ") || err == nil && len(r.Workloads[0].Checks) == 0 {
			t.Errorf("got %v, %v", r, err)
		}
	})
}
