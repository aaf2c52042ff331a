package result

import (
	"strings"
	"testing"
)

const validTrial = `{"format": 1, "candidate": {"id": "goccy"}, "outcome": "passed",
	"sites": 2, "tested": 1, "passed": 3, "unknown": 1}`

func TestATrialIsNotTakenForAResult(t *testing.T) {
	document, err := ParseDocument([]byte(validTrial))
	if err != nil || document.Result != nil || document.Trial.Passed != 3 {
		t.Fatalf("got %+v, %v", document, err)
	}
	if _, err := Parse([]byte(validTrial)); err == nil || !strings.Contains(err.Error(), "it is from try") {
		t.Errorf("got %v", err)
	}
}

func TestParseNamesWhatIsWrongWithATrial(t *testing.T) {
	const more = `"unknown": 1`
	for _, test := range []struct{ old, replacement, want string }{
		{`"format": 1`, `"format": 2`, "it has format 2"},
		{`{"id": "goccy"}`, `{}`, "has no candidate"},
		{`"sites": 2`, `"sites": -2`, "impossible count"},
		{`"sites": 2`, `"sites": "2"`, "sites cannot be a JSON string"},
		{`"outcome": "passed"`, `"outcome": "fine"`, `the outcome "fine" is unknown`},
		{`"outcome": "passed"`, `"outcome": null`, `the outcome "" is unknown`},
		{`"outcome": "passed"`, `"outcome": "broken"`, "broken, but nothing is"},
		{`"passed": 3`, `"passed": 0`, "no passing test is built from the switch"},
		{`"tested": 1`, `"tested": 0`, "no passing test is built from the switch"},
		{more, `"broken": [{"tests": [{"package": "p"}]}]`, "passed, but something is broken"},
		{more, `"untimed_benchmarks": [{"reason": "broken"}]`, "passed, but something is broken"},
		{more, `"incomplete": [{"package": "p"}]`, "passed, but something is incomplete"},
		{more, `"broken": [null]`, "cause 1 has no broken tests"},
		{more, `"flaky": [{"name": "TestA"}]`, `the test "TestA" has no package`},
		{more, `"flaky": [{"package": "p", "runs": {"after": {"failed": -1}}}]`, "impossible count of runs"},
		{more, `"risks": [{"findings": [{}, {}, {}, {}]}]`, "more than 3 findings"},
		{more, `"benchmarks": [{"name": "BenchmarkA"}]`, `the benchmark "BenchmarkA" has`},
	} {
		document, err := ParseDocument([]byte(strings.Replace(validTrial, test.old, test.replacement, 1)))
		if err == nil || !strings.Contains(err.Error(), test.want) || document != (Document{}) {
			t.Errorf("with %s: got %v, want %q", test.replacement, err, test.want)
		}
	}
}
