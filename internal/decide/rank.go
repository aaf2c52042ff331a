package decide

import (
	"math"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// IsRanked reports whether a candidate takes part in the ranking. It must match
// the samples in every operation. A hazard is shown, and does not exclude it.
func IsRanked(c result.Check) bool { return c.Samples.Matches() }

// IsChoice reports whether a Go program could switch to a candidate and still
// speak JSON. C++ and binary formats are timed, but never recommended.
func IsChoice(r *result.Result, c result.Check) bool {
	return c.Class != result.Binary && !r.Candidate(c.Candidate).IsCPP()
}

// Rank marks the ties in a workload's timings, and sets its recommendation.
func Rank(r *result.Result, w *result.Workload) {
	markTies(w, IsRanked)
	w.Recommendation = nil
	if !w.AnyCompared() {
		return // the baseline would win only for want of another candidate
	}
	best := fastest(r, w, func(result.Check) bool { return true })
	if best != nil && hasSevereFinding(*w.Check(best.Candidate)) {
		best.Cautious = fastest(r, w, func(c result.Check) bool { return !hasSevereFinding(c) })
	}
	w.Recommendation = best
}

// FastestIdentical is like the recommendation, among the candidates that write
// the baseline's very bytes. It returns nil if the baseline was not timed.
func FastestIdentical(r *result.Result, w *result.Workload) *result.Recommendation {
	return fastest(r, w, func(c result.Check) bool { return c.Samples == result.Identical })
}

// LeadsIn reports whether a candidate is the fastest choice in one operation, or is
// tied with it. The recommendation can be another, since it adds the operations up.
func LeadsIn(r *result.Result, w *result.Workload, op result.Op, id candidate.ID) bool {
	var leader *result.Timing
	for _, c := range w.Checks {
		t := w.Timing(c.Candidate, op)
		if t != nil && IsRanked(c) && IsChoice(r, c) && (leader == nil || t.NsPerOp < leader.NsPerOp) {
			leader = t
		}
	}
	return leader != nil && (leader.Candidate == id || slices.Contains(leader.TiedWith, id))
}

func hasSevereFinding(c result.Check) bool {
	return slices.ContainsFunc(c.Findings, func(f result.Finding) bool { return f.Harm().IsSevere() })
}

// markTies lists in each timing the candidates of the same class that the run cannot tell from it.
func markTies(w *result.Workload, isRanked func(result.Check) bool) {
	classes := map[result.Class][]candidate.ID{}
	for _, c := range w.Checks {
		if isRanked(c) {
			classes[c.Class] = append(classes[c.Class], c.Candidate)
		}
	}
	for _, class := range classes {
		for _, op := range w.Ops {
			for _, condition := range w.AllConditions() {
				ids, times := forkTimes(w, class, []result.Op{op}, condition)
				for i, tied := range stats.Ties(times) {
					w.TimingAt(ids[i], op, condition).TiedWith = pick(ids, tied)
				}
			}
		}
	}
}

// fastest returns the eligible choice that takes least time for one of each decisive operation.
func fastest(r *result.Result, w *result.Workload, eligible func(result.Check) bool) *result.Recommendation {
	var choices []candidate.ID
	for _, c := range w.Checks {
		if IsRanked(c) && IsChoice(r, c) && eligible(c) {
			choices = append(choices, c.Candidate)
		}
	}
	ids, times := forkTimes(w, choices, w.DecisiveOps(), w.MainCondition())
	return recommend(ids, times, w.Baseline)
}

// recommend takes each candidate's time in each fork. A switch is worth naming only if the
// gain is beyond doubt, so a candidate that is tied with the baseline loses to the baseline.
func recommend(ids []candidate.ID, times [][]float64, baselineID candidate.ID) *result.Recommendation {
	baseline := slices.Index(ids, baselineID)
	if baseline < 0 {
		return nil
	}

	ties := stats.Ties(times)
	best := baseline
	for i := range ids {
		if stats.Typical(times[i]) < stats.Typical(times[best]) && !slices.Contains(ties[baseline], i) {
			best = i
		}
	}
	return &result.Recommendation{
		Candidate: ids[best],
		Speedup:   speedupOf(times[baseline], times[best]),
		TiedWith:  pick(ids, ties[best]),
	}
}

// speedupOf compares a candidate's time in each fork with the baseline's.
func speedupOf(baseline, times []float64) result.Interval {
	ratio := stats.Compare(baseline, times)
	return result.Interval{Value: ratio.Value, Low: ratio.Low, High: ratio.High}
}

// forkTimes returns the candidates that were timed in all the operations, and for
// each of them the sum of the operations' times in each fork.
func forkTimes(
	w *result.Workload, candidates []candidate.ID, ops []result.Op, condition result.Condition,
) ([]candidate.ID, [][]float64) {
	// Times are compared fork by fork. After an interruption some timings have one fork more than others.
	forks := math.MaxInt
	var timed []candidate.ID
	for _, id := range candidates {
		if slices.ContainsFunc(ops, func(op result.Op) bool { return w.TimingAt(id, op, condition) == nil }) {
			continue
		}
		timed = append(timed, id)
		for _, op := range ops {
			forks = min(forks, len(w.TimingAt(id, op, condition).Forks))
		}
	}
	if forks < stats.MinForks {
		return nil, nil
	}

	var times [][]float64
	for _, id := range timed {
		sums := make([]float64, forks)
		for _, op := range ops {
			for fork, ns := range w.TimingAt(id, op, condition).Forks[:forks] {
				sums[fork] += ns
			}
		}
		times = append(times, sums)
	}
	return timed, times
}

func pick(ids []candidate.ID, indexes []int) []candidate.ID {
	var picked []candidate.ID
	for _, i := range indexes {
		picked = append(picked, ids[i])
	}
	return picked
}
