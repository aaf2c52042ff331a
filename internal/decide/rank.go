package decide

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// IsRanked reports whether a candidate takes part in the ranking. It must match
// the samples in every operation. A hazard is shown, and does not exclude it.
func IsRanked(c result.Check) bool { return c.Samples.Matches() }

// IsChoice reports whether a Go program could switch to a candidate and still
// speak the same JSON. C++ and other formats are timed, but never recommended.
func IsChoice(r *result.Result, c result.Check) bool {
	return isChoice(c, r.Candidate(c.Candidate).IsCPP())
}

func isChoice(c result.Check, isCPP bool) bool { return !c.Class.IsOtherFormat() && !isCPP }

// Rank marks the ties in a workload's timings, and sets its recommendation.
func Rank(r *result.Result, w *result.Workload) {
	markTies(w, IsRanked)
	w.Recommendation = nil
	if !w.AnyCompared() {
		return // the baseline would win only for want of another candidate
	}
	best := fastest(r, w, anyCheck)
	if best != nil && hasSevereFinding(*w.Check(best.Candidate)) {
		best.Cautious = fastest(r, w, hasNoSevereFinding)
	}
	w.Recommendation = best
}

// FastestIdentical is like the recommendation, among the candidates that write
// the baseline's very bytes. It returns nil if the baseline was not timed.
func FastestIdentical(r *result.Result, w *result.Workload) *result.Recommendation {
	return fastest(r, w, isIdentical)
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
				timed := newField(samplesOf(w, class, []result.Op{op}, condition))
				for _, id := range timed.ids {
					w.TimingAt(id, op, condition).TiedWith = timed.tiedWith(id)
				}
			}
		}
	}
}

// Contests returns the sets of candidates of which [Rank] and [FastestIdentical] name the fastest.
// In a gate, every candidate's time matters, so each is in a set by itself.
func Contests(w *result.Workload, isCPP func(candidate.ID) bool) [][]candidate.ID {
	if w.Baseline.AtBase {
		return lists.Map(w.Checks, func(c result.Check) []candidate.ID { return []candidate.ID{c.Candidate} })
	}
	var contests [][]candidate.ID
	for _, eligible := range []func(result.Check) bool{anyCheck, hasNoSevereFinding, isIdentical} {
		contests = append(contests, choices(w, isCPP, eligible))
	}
	return contests
}

func anyCheck(result.Check) bool             { return true }
func hasNoSevereFinding(c result.Check) bool { return !hasSevereFinding(c) }
func isIdentical(c result.Check) bool        { return c.Samples == result.Identical }

func choices(w *result.Workload, isCPP func(candidate.ID) bool, eligible func(result.Check) bool) []candidate.ID {
	var ids []candidate.ID
	for _, c := range w.Checks {
		if IsRanked(c) && isChoice(c, isCPP(c.Candidate)) && eligible(c) {
			ids = append(ids, c.Candidate)
		}
	}
	return ids
}

// fastest returns the eligible choice that takes least time for one of each decisive operation.
func fastest(r *result.Result, w *result.Workload, eligible func(result.Check) bool) *result.Recommendation {
	isCPP := func(id candidate.ID) bool { return r.Candidate(id).IsCPP() }
	all := newField(samplesOf(w, choices(w, isCPP, anyCheck), w.DecisiveOps(), w.MainCondition()))
	// Two candidates that the tables call tied in every operation must not be told apart here.
	for _, a := range all.ids {
		for _, b := range all.ids {
			differsIn := func(op result.Op) bool { return !slices.Contains(w.Timing(a, op).TiedWith, b) }
			if !slices.ContainsFunc(w.DecisiveOps(), differsIn) {
				all.tied[pair{a, b}] = true
			}
		}
	}
	return all.recommend(w.Baseline, func(id candidate.ID) bool { return eligible(*w.Check(id)) })
}

// samplesOf returns the candidates that were timed in all the operations, and for
// each of them the sum of the operations' times in each fork.
func samplesOf(
	w *result.Workload, candidates []candidate.ID, ops []result.Op, condition result.Condition,
) (timed []candidate.ID, samples []stats.Sample) {
	for _, id := range candidates {
		timings := lists.Map(ops, func(op result.Op) *result.Timing { return w.TimingAt(id, op, condition) })
		if slices.Contains(timings, nil) {
			continue
		}
		sums := sumByFork(lists.Map(timings, func(t *result.Timing) []float64 { return t.Forks }))
		if len(sums) >= stats.MinForks {
			timed = append(timed, id)
			samples = append(samples, measure.SampleOf(id, timings[0].Layouts, sums))
		}
	}
	return timed, samples
}

// sumByFork adds up lists of times, for the forks that all of them have.
func sumByFork(all [][]float64) []float64 {
	if len(all) == 0 {
		return nil
	}
	sums := slices.Clone(all[0])
	for _, times := range all[1:] {
		sums = sums[:min(len(sums), len(times))]
		for fork := range sums {
			sums[fork] += times[fork]
		}
	}
	return sums
}
