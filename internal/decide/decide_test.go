package decide

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/result"
)

func TestCheckFailsOnWhatBreaks(t *testing.T) {
	for name, test := range map[string]struct {
		finding              result.Finding
		passes, passesStrict bool
	}{
		"another value": {result.Finding{Kind: result.Value}, false, false},
		"a refusal":     {result.Finding{Kind: result.Rejects}, false, false},
		"other bytes":   {result.Finding{Kind: result.Bytes}, true, false},
		"accepted":      {result.Finding{Kind: result.Crash, Accepted: true}, true, true},
	} {
		r := withFinding(test.finding)
		if Check(r, false) != test.passes || Check(r, true) != test.passesStrict {
			t.Errorf("%s: passes is %t, and with strict %t", name, Check(r, false), Check(r, true))
		}
	}
}

func TestATrialPassesOnlyIfSwappedCodeWasTested(t *testing.T) {
	for name, test := range map[string]struct {
		trial result.Trial
		want  result.TrialOutcome
	}{
		"all pass":        {result.Trial{Tested: 1, Tests: result.Tests{Passed: 1}}, result.TrialPassed},
		"no test":         {result.Trial{Tested: 1}, result.TrialIncomplete},
		"no swapped site": {result.Trial{Tests: result.Tests{Passed: 1}}, result.TrialIncomplete},
		"one unfinished":  {result.Trial{Tested: 1, Tests: result.Tests{Passed: 1, Incomplete: []result.Test{{}}}}, result.TrialIncomplete},
		"one broken":      {result.Trial{Tests: result.Tests{Broken: []result.FailureGroup{{}}}}, result.TrialBroken},
	} {
		if got := Trial(&test.trial); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
