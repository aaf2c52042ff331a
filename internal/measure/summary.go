package measure

import (
	"math"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// Timings sums up the series that have enough forks. Sizes are left to the caller.
func Timings(all []*Series) []result.Timing {
	timings := []result.Timing{}
	all = slices.DeleteFunc(slices.Clone(all), func(s *Series) bool { return !s.isRunning() || len(s.Forks) < stats.MinForks })
	for _, s := range all {
		perCall := func(total float64) float64 { return math.Round(100*total/float64(s.Documents)) / 100 }
		t := result.Timing{
			Candidate: s.ID, Op: s.Op, Condition: s.Condition.Condition,
			NsPerOp: stats.Typical(s.Forks), BytesPerOp: perCall(s.Bytes), AllocsPerOp: perCall(s.Allocs),
			Speedup: speedup(s.baseline.Forks, s.Forks), Forks: s.Forks, Collections: s.Collections, Latency: latencyOf(s.Latencies),
		}
		if alone := s.under(all, result.Condition{CPU: t.CPU, Goroutines: 1, GC: t.GC}); alone != nil {
			t.Scaling = new(speedup(alone.Forks, s.Forks))
		}
		if first := s.under(all, result.Condition{CPU: t.CPU, Goroutines: t.Goroutines, GC: all[0].Condition.GC}); first != nil {
			t.GCCost = new(speedup(s.Forks, first.Forks))
		}
		timings = append(timings, t)
	}
	return timings
}

// under returns the same candidate's series under another condition, or nil.
func (s *Series) under(all []*Series, c result.Condition) *Series {
	for _, other := range all {
		if other != s && other.ID == s.ID && other.Op == s.Op && other.Condition.Condition == c {
			return other
		}
	}
	return nil
}

func speedup(baseline, candidate []float64) result.Interval {
	r := stats.Compare(baseline, candidate)
	return result.Interval{Value: r.Value, Low: r.Low, High: r.High}
}

// The control's error above which a run is called noisy, and the one to aim for.
const noisyError, goodError = 0.05, 0.03

// Warnings says where a run was too short, given the --time that it had.
func Warnings(timings []result.Timing, all []*Series, each time.Duration) []result.Warning {
	var warnings []result.Warning
	if controlError, ok := result.ControlError(timings); ok && controlError > noisyError {
		// An interval narrows with the square root of the time. Past this factor,
		// a quieter machine is the better cure.
		const mostFactor = 16
		factor := min(controlError*controlError/(goodError*goodError), mostFactor)
		warnings = append(warnings, result.Warning{Code: result.Noisy, Args: &result.WarningArgs{
			Share: controlError, Time: roundUp(time.Duration(factor * float64(each))),
		}})
	}

	var missed []result.Row
	var longestCycle time.Duration
	for _, s := range all {
		if s.plan.missedCycle > 0 && s.ID != candidate.Control() && s.isRunning() {
			missed = append(missed, result.Row{Candidate: s.ID, Op: s.Op, Condition: s.Condition.Condition})
			longestCycle = max(longestCycle, s.plan.missedCycle)
		}
	}
	if len(missed) > 0 {
		warnings = append(warnings, result.Warning{Code: result.FewCollections, Args: &result.WarningArgs{
			Rows: missed, Time: roundUp(longestCycle),
		}})
	}
	return warnings
}

// roundUp returns the next of 1, 2, 5, 10, 20 … milliseconds.
func roundUp(d time.Duration) time.Duration {
	for decade := time.Millisecond; ; decade *= 10 {
		for _, round := range []time.Duration{decade, 2 * decade, 5 * decade} {
			if round >= d {
				return round
			}
		}
	}
}
