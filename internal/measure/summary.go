package measure

import (
	"fmt"
	"math"
	"slices"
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
		perCall := func(total uint64) float64 { return math.Round(100*float64(total)/float64(s.Calls)) / 100 }
		timings = append(timings, result.Timing{
			Candidate: s.ID, Op: s.Op, CPU: 1, Goroutines: 1, GC: "default",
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

// Rank marks the ties among the candidates that match the samples, and recommends one.
func Rank(w *result.Workload, ops []result.Op) {
	var ranked []string
	for _, c := range w.Checks {
		if c.Samples.Matches() {
			ranked = append(ranked, c.Candidate)
		}
	}
	for _, op := range ops {
		ids, series := timesOf(w, ranked, []result.Op{op})
		for i, tied := range stats.Ties(series) {
			w.Timing(ids[i], op).TiedWith = pick(ids, tied)
		}
	}

	ids, series := timesOf(w, ranked, ops)
	if len(ids) == 0 || ids[0] != result.Baseline {
		return
	}
	// A switch is worth naming only if the gain is beyond doubt.
	ties, best := stats.Ties(series), 0
	for i := range series {
		if stats.Typical(series[i]) < stats.Typical(series[best]) && !slices.Contains(ties[0], i) {
			best = i
		}
	}
	w.Recommendation = &result.Recommendation{
		Candidate: ids[best], Speedup: speedup(series[0], series[best]), TiedWith: pick(ids, ties[best]),
	}
}

// timesOf returns those candidates that were timed on all the operations, and
// for each the time in each fork for one of every operation.
func timesOf(w *result.Workload, candidates []string, ops []result.Op) (ids []string, series [][]float64) {
	for _, id := range candidates {
		if slices.ContainsFunc(ops, func(op result.Op) bool { return w.Timing(id, op) == nil }) {
			continue
		}
		// After an interruption, the last operation may be a fork behind.
		sums := make([]float64, len(w.Timing(id, ops[len(ops)-1]).Forks))
		for _, op := range ops {
			for fork := range sums {
				sums[fork] += w.Timing(id, op).Forks[fork]
			}
		}
		ids, series = append(ids, id), append(series, sums)
	}
	return ids, series
}

func pick(ids []string, indexes []int) []string {
	var picked []string
	for _, i := range indexes {
		picked = append(picked, ids[i])
	}
	return picked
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
