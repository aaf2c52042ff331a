package decide

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// Audit gives each candidate of an audit its speed-up on the whole module, and recommends one.
// The audit must have its types, candidates and causes, and its profile if there is one.
func Audit(r *result.Result) {
	for i := range r.Workloads {
		w := &r.Workloads[i]
		markTies(w, func(c result.Check) bool { return matchesRecorded(w, c) })
	}
	a := r.Audit
	timed := timedWorkOf(r)
	for i := range a.Candidates {
		addSpeedups(&a.Candidates[i], a, timed)
	}

	unchanging := func(id candidate.ID) bool { return isModuleChoice(r, id) }
	a.Recommendation = fastestForModule(a, timed, unchanging)
	if best := a.Recommendation; best != nil && hasSevereCause(a, best.Candidate) {
		best.Cautious = fastestForModule(a, timed, func(id candidate.ID) bool {
			return unchanging(id) && !hasSevereCause(a, id)
		})
	}
}

// matchesRecorded is like [IsRanked], for a workload that may have documents for only some operations.
func matchesRecorded(w *result.Workload, c result.Check) bool {
	for op, verdicts := range c.Ops {
		if w.IsSampled(op) && !verdicts.Samples.Matches() && verdicts.Samples != result.NotOffered {
			return false
		}
	}
	return true
}

// CanTakeOver reports whether a candidate works for every checked type. It need not have a verdict on all
// probes: where a type's own code fails on them, no candidate has, and that is no reason against any.
func CanTakeOver(r *result.Result, id candidate.ID) bool {
	baselineDiffers := func(u result.UncomparedType) bool { return u.BaselineDiffers }
	if summary := r.Audit.Candidate(id); summary != nil && slices.ContainsFunc(summary.Uncompared, baselineDiffers) {
		return false
	}
	for _, w := range r.Workloads {
		c := w.CheckInAnyForm(id)
		if c == nil || !IsChoice(r, *c) {
			return false
		}
		for op, verdicts := range c.Ops {
			isMissing := verdicts.Samples == result.Unavailable || verdicts.Samples == result.NotOffered
			if isMissing || w.IsSampled(op) && !verdicts.Samples.Compared() {
				return false
			}
		}
	}
	return true
}

// isModuleChoice reports whether a candidate can take over every type, and gives the
// baseline's very results on all recorded documents.
func isModuleChoice(r *result.Result, id candidate.ID) bool {
	return CanTakeOver(r, id) && !slices.ContainsFunc(r.Workloads, func(w result.Workload) bool {
		return len(w.CheckInAnyForm(id).FindingsFrom(result.FromSample)) > 0
	})
}

// hasSevereCause reports whether ordinary data can make a candidate crash or silently
// change it, or whether it refuses a type outright.
func hasSevereCause(a *result.Audit, id candidate.ID) bool {
	return slices.ContainsFunc(a.CausesOf(id), func(c result.AuditCause) bool {
		return !c.Exotic && (c.Harm().IsSevere() || c.Declaration != "")
	})
}

// fastestForModule returns the eligible candidate that takes least time for all the timed work.
func fastestForModule(a *result.Audit, timed []timedWork, eligible func(candidate.ID) bool) *result.Recommendation {
	baseline := totalTimes(timed, a.Baseline)
	if len(baseline.Times) < stats.MinForks {
		return nil
	}
	ids := []candidate.ID{a.Baseline}
	times := []stats.Sample{baseline}
	for _, c := range a.Candidates {
		if len(timedFor(timed, c.ID)) == len(timed) {
			ids = append(ids, c.ID)
			times = append(times, totalTimes(timed, c.ID))
		}
	}
	return newField(ids, times).recommend(a.Baseline, func(id candidate.ID) bool { return id == a.Baseline || eligible(id) })
}
