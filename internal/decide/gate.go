package decide

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

// Gate fills in the gate's changes, one for each candidate and operation, and its
// outcome, which is the worst of them. With strict, the same JSON in other bytes
// counts as changed. A gate that was interrupted can fail, but not pass.
func Gate(r *result.Result, strict bool) {
	g, w := r.Gate, &r.Workloads[0]
	g.Outcome = result.Passed
	g.Changes = []result.Change{}
	for _, c := range w.Checks {
		for _, op := range w.Ops {
			verdict := c.Ops[op].Samples
			if c.Candidate.AtBase || verdict == result.NotOffered {
				continue
			}
			change := result.Change{Candidate: c.Candidate, Op: op}
			change.Outcome, change.Time = compareTimings(w.Timing(c.Candidate.Base(), op), w.Timing(c.Candidate, op), g.Threshold)
			if verdict.Breaks() || strict && verdict == result.Equivalent {
				change.Outcome = result.Changed
			}
			if r.Interrupted {
				change.Outcome = worseOutcome(change.Outcome, result.Inconclusive)
			}
			g.Changes = append(g.Changes, change)
			g.Outcome = worseOutcome(g.Outcome, change.Outcome)
		}
	}
}

// leastAllocs is the smallest rise in allocations per call that counts. Refilling
// a pool after a collection adds a smaller fraction to the average.
const leastAllocs = 0.1

// compareTimings returns the outcome by time and allocations, and the working
// tree's time over the revision's. The tree is slower only if the whole interval
// lies above the threshold.
func compareTimings(revision, tree *result.Timing, threshold float64) (result.Outcome, *result.Interval) {
	if revision == nil || tree == nil {
		return result.Inconclusive, nil
	}
	limit := 1 + threshold
	time := &result.Interval{Value: 1 / tree.Speedup.Value, Low: 1 / tree.Speedup.High, High: 1 / tree.Speedup.Low}
	switch {
	case tree.AllocsPerOp > max(revision.AllocsPerOp*limit, revision.AllocsPerOp+leastAllocs):
		return result.Allocates, time
	case time.Low > limit:
		return result.Slower, time
	case time.High > limit:
		return result.Inconclusive, time
	}
	return result.Passed, time
}

func worseOutcome(a, b result.Outcome) result.Outcome {
	if order := result.Outcomes(); slices.Index(order, b) > slices.Index(order, a) {
		return b
	}
	return a
}
