package measure

import (
	"fmt"
	"math"
	"time"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
	"github.com/marshalbench/marshalbench/internal/units"
)

// Timings sums up the series that have enough forks. Sizes are left to the caller.
func Timings(all []*Series) []result.Timing {
	timings := []result.Timing{}
	var baseline *Series // the first of each operation
	for _, s := range all {
		if baseline == nil || baseline.Op != s.Op {
			baseline = s
		}
		if s.Fault != nil || len(s.Forks) < stats.MinForks {
			continue
		}
		perCall := func(total float64) float64 { return math.Round(100*total/float64(s.Documents)) / 100 }
		timings = append(timings, result.Timing{
			Candidate: s.ID, Op: s.Op, Condition: result.Plain(),
			NsPerOp: stats.Typical(s.Forks), BytesPerOp: perCall(s.Bytes), AllocsPerOp: perCall(s.Allocs),
			Speedup: speedup(baseline.Forks, s.Forks), Forks: s.Forks, Collections: s.Collections,
		})
	}
	return timings
}

func speedup(baseline, candidate []float64) result.Interval {
	r := stats.Compare(baseline, candidate)
	return result.Interval{Value: r.Value, Low: r.Low, High: r.High}
}

// The control's error above which a run is called noisy, and the one to aim for.
const noisyError, goodError = 0.05, 0.03

// Warnings says where a run of the given --time was too short.
func Warnings(w *result.Workload, all []*Series, each time.Duration) []result.Warning {
	var warnings []result.Warning
	if e, ok := w.ControlError(); ok && e > noisyError {
		// An interval narrows with the root of the time. Past some factor,
		// a quieter machine is the better cure.
		factor := min(e*e/(goodError*goodError), 16)
		warnings = append(warnings, result.Warning{Code: result.Noisy, Message: fmt.Sprintf(
			"this machine is noisy: encoding/json against itself was uncertain by %.1f%%; close other programs, or try --time %s",
			100*e, roundUp(time.Duration(factor*float64(each))))})
	}

	var missed []string
	var longest time.Duration
	for _, s := range all {
		if s.plan.missedCycle > 0 && s.ID != result.Control && w.Timing(s.ID, s.Op) != nil {
			missed, longest = append(missed, s.ID+" "+string(s.Op)), max(longest, s.plan.missedCycle)
		}
	}
	if len(missed) > 0 {
		warnings = append(warnings, result.Warning{Code: result.FewCollections, Message: fmt.Sprintf(
			"the run was too short to include a fair share of garbage collection for %s; try --time %s",
			units.List(missed, 4), roundUp(longest))})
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
