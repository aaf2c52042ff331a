package compose

import (
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

func auditOfCodeOn(inUse, baseline string, inMarshalers int) audit {
	return newAudit(&result.Result{Audit: &result.Audit{
		Baseline:  candidate.Parse(baseline),
		Libraries: []result.LibraryCalls{{ID: candidate.Parse(inUse), Calls: 1, InMarshalers: inMarshalers}},
	}})
}

func TestTheNextStepIsACommandThatWorks(t *testing.T) {
	for _, test := range []struct{ inUse, best, want string }{
		{"std", "goccy", "Next: marshalbench try goccy"},
		{"std", "std@go1.27.3", "Next: marshalbench try std@go1.27.3"},
		{"std", "goccy@go1.27.3", "Next: GOTOOLCHAIN=go1.27.3 marshalbench try goccy"},
		{"goccy", "goccy", "Your code is on goccy already."},
		{"goccy", "goccy/fast", "Next: marshalbench try goccy/fast --from goccy"},
		{"goccy", "goccy@go1.27.3", "Next: marshalbench try std@go1.27.3"},
		{"goccy", "std@go1.27.3", "Next: marshalbench try std@go1.27.3 --from goccy"},
		{"sonic/std", "sonic/std@v1.15.5", "Next: go get github.com/bytedance/sonic@v1.15.5"},
		{"jsonv2", "goccy", "try cannot rewrite the calls of jsonv2, so that switch is yours to make."},
	} {
		got := auditOfCodeOn(test.inUse, test.inUse, 0).nextStep(candidate.Parse(test.best))
		if got != test.want {
			t.Errorf("from %s to %s: got %q, want %q", test.inUse, test.best, got, test.want)
		}
	}
}

func TestSaysWhenEncodingJSONDoesTheWorkOfAnotherBaseline(t *testing.T) {
	for _, test := range []struct {
		inUse, baseline string
		inMarshalers    int
		want            bool
	}{
		{"std", "goccy", 1, true},
		{"std", "goccy", 0, false},
		{"std", "goccy+deep", 1, false},
		{"std", "std", 1, false},
		{"std", "wire.Codec", 1, false},
		{"goccy", "goccy", 1, false},
	} {
		got := auditOfCodeOn(test.inUse, test.baseline, test.inMarshalers).baselineLeavesStdInMarshalers()
		if got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestSaysWhatTheNextStepLeaves(t *testing.T) {
	calls := func(id string) result.LibraryCalls { return result.LibraryCalls{ID: candidate.Parse(id), Calls: 1} }
	gin := result.LibraryCalls{ID: candidate.Std(), Calls: 2, ThroughFramework: 2, Framework: "gin"}
	for want, libraries := range map[string][]result.LibraryCalls{
		"leaves your calls of encoding/json. --from jsoniter,std switches": {calls("jsoniter/compat"), calls("std")},
		"calls goccy already, but gin is on encoding/json":                 {gin, calls("goccy")},
		"": {calls("jsoniter/compat"), calls("jsoniter/fastest"), calls("goccy")},
	} {
		a := newAudit(&result.Result{Audit: &result.Audit{Baseline: libraries[0].ID, Libraries: libraries}})
		got := strings.Join(a.nextStepNotes(candidate.Parse("goccy")), " ")
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
