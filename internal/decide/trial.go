package decide

import "github.com/marshalbench/marshalbench/internal/result"

// Trial returns the outcome of the command try. A trial passes only if tests
// passed that have swapped code in them.
func Trial(t *result.Trial) result.TrialOutcome {
	switch {
	case len(t.Broken) > 0:
		return result.TrialBroken
	case len(t.Incomplete) > 0 || t.Passed == 0 || !t.ChangeWasTested():
		return result.TrialIncomplete
	}
	return result.TrialPassed
}
