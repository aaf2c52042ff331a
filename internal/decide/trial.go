package decide

import "github.com/marshalbench/marshalbench/internal/result"

// Trial returns the outcome of the command try. A trial passes only if tests
// passed that have swapped code in them, and if its benchmarks allow it. A migration
// must also have been compared on some type, without a failure.
func Trial(t *result.Trial) result.TrialOutcome {
	benchmarks := Benchmarks(t.Benchmarking)
	switch {
	case len(t.Broken) > 0 || benchmarks == result.TrialBroken || t.Migration.HasFailures():
		return result.TrialBroken
	case len(t.Incomplete) > 0 || t.Passed == 0 || !t.ChangeWasTested() || t.Migration.ComparedNothing():
		return result.TrialIncomplete
	}
	return benchmarks
}
