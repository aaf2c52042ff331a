package decide

import "github.com/marshalbench/marshalbench/internal/result"

// Benchmarks returns the best outcome that a trial's benchmarks allow. Their speed
// plays no part. If benchmarks were asked for, at least one must have been timed.
func Benchmarks(b result.Benchmarking) result.TrialOutcome {
	noneTimed := b.BenchPattern != "" && len(b.Benchmarks) == 0
	switch {
	case len(b.UntimedWith(result.TrialBroken)) > 0:
		return result.TrialBroken
	case len(b.UntimedWith(result.TrialIncomplete)) > 0 || noneTimed:
		return result.TrialIncomplete
	}
	return result.TrialPassed
}
