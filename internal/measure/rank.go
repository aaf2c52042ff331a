package measure

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// Rank marks the ties among the candidates that match the samples, within each
// class, and recommends one of the baseline's class under the main condition.
// usable says whether a Go program could switch to a candidate.
func Rank(w *result.Workload, usable func(id string) bool) {
	ranked := map[result.Class][]string{}
	for _, c := range w.Checks {
		if c.Samples.Matches() {
			ranked[c.Class] = append(ranked[c.Class], c.Candidate)
		}
	}
	for _, class := range ranked {
		for _, op := range w.Ops {
			for _, c := range w.TimedUnder() {
				ids, series := timesOf(w, class, []result.Op{op}, c)
				for i, tied := range stats.Ties(series) {
					w.TimingAt(ids[i], op, c).TiedWith = pick(ids, tied)
				}
			}
		}
	}

	if !w.AnyCompared() {
		return // the baseline would win without a rival
	}
	choices := slices.DeleteFunc(ranked[w.Checks[0].Class], func(id string) bool { return !usable(id) })
	w.Recommendation = choose(w, choices)
	isGrave := func(id string) bool {
		return slices.ContainsFunc(w.Check(id).Findings, func(f result.Finding) bool { return f.Kind.IsGrave() })
	}
	if w.Recommendation != nil && isGrave(w.Recommendation.Candidate) {
		w.Recommendation.Cautious = choose(w, slices.DeleteFunc(choices, isGrave))
	}
}

// choose returns the fastest of the candidates, the first of which is the baseline.
func choose(w *result.Workload, candidates []string) *result.Recommendation {
	ids, series := timesOf(w, candidates, w.DecisiveOps(), w.Main())
	if len(ids) == 0 || ids[0] != result.Baseline {
		return nil
	}
	// A switch is worth naming only if the gain is beyond doubt.
	ties, best := stats.Ties(series), 0
	for i := range series {
		if stats.Typical(series[i]) < stats.Typical(series[best]) && !slices.Contains(ties[0], i) {
			best = i
		}
	}
	return &result.Recommendation{Candidate: ids[best], Speedup: speedup(series[0], series[best]), TiedWith: pick(ids, ties[best])}
}

// timesOf returns those candidates that were timed on all the operations, and
// for each the time in each fork for one of every operation.
func timesOf(w *result.Workload, candidates []string, ops []result.Op, c result.Condition) (ids []string, series [][]float64) {
	for _, id := range candidates {
		if slices.ContainsFunc(ops, func(op result.Op) bool { return w.TimingAt(id, op, c) == nil }) {
			continue
		}
		// After an interruption, the last operation may be a fork behind.
		sums := make([]float64, len(w.TimingAt(id, ops[len(ops)-1], c).Forks))
		for _, op := range ops {
			for fork := range sums {
				sums[fork] += w.TimingAt(id, op, c).Forks[fork]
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
