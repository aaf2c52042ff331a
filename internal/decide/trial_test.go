package decide

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/result"
)

func TestATrialPassesOnlyIfSwappedCodeWasTested(t *testing.T) {
	migrated := func(m result.Migration) result.Trial {
		return result.Trial{Tested: 1, Tests: result.Tests{Passed: 1}, Migration: &m}
	}
	for name, test := range map[string]struct {
		trial result.Trial
		want  result.TrialOutcome
	}{
		"all pass":           {result.Trial{Tested: 1, Tests: result.Tests{Passed: 1}}, result.TrialPassed},
		"no test":            {result.Trial{Tested: 1}, result.TrialIncomplete},
		"no swapped site":    {result.Trial{Tests: result.Tests{Passed: 1}}, result.TrialIncomplete},
		"one unfinished":     {result.Trial{Tested: 1, Tests: result.Tests{Passed: 1, Incomplete: []result.Test{{}}}}, result.TrialIncomplete},
		"no benchmark timed": {result.Trial{Tested: 1, Tests: result.Tests{Passed: 1}, Benchmarking: result.Benchmarking{BenchPattern: "."}}, result.TrialIncomplete},
		"a broken benchmark": {
			result.Trial{Benchmarking: result.Benchmarking{Untimed: []result.UntimedBenchmark{{Reason: result.BenchmarkBroken}}}},
			result.TrialBroken,
		},
		"a checked migration": {migrated(result.Migration{Types: 1, Causes: []result.AuditCause{{}}}), result.TrialPassed},
		"no type compared":    {migrated(result.Migration{}), result.TrialIncomplete},
		"a failed migration":  {migrated(result.Migration{Types: 1, Failures: []result.AuditCause{{}}}), result.TrialBroken},
		"one broken":          {result.Trial{Tests: result.Tests{Broken: []result.FailureGroup{{}}}}, result.TrialBroken},
	} {
		if got := Trial(&test.trial); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
