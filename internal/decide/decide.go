// Package decide holds every rule that turns observations into an answer:
//
//   - [Rank] marks ties and recommends a candidate, for bench and suite.
//   - [Accept] and [Check] say whether check passes.
//   - [Audit] sums a module up, and [AcceptAudit] and [FailingCauses] say whether audit passes.
//   - [Gate] says whether a change passes the gate.
//   - [Trial] says whether a switch passes the user's tests.
//
// The rules read only the result document. So the stored result, the report and
// the exit status cannot disagree.
package decide

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

// Check reports whether the command check passes. It fails on a finding that
// breaks a switch and was not accepted. With strict it fails on any finding that
// was not accepted. A candidate that nobody asked for fails nothing.
func Check(r *result.Result, strict bool) (passed bool) {
	for _, w := range r.Workloads {
		for _, c := range w.Checks {
			fails := func(f result.Finding) bool {
				return !f.Accepted && (strict || breaks(f.Kind, f.Source, c.Search))
			}
			if !c.Unasked && slices.ContainsFunc(c.Findings, fails) {
				return false
			}
		}
	}
	return true
}

// breaks reports whether a finding breaks a switch. search is nil unless the candidate is in the configuration
// auto. Reviewed options were chosen to keep the samples' very bytes, so for those any difference on a sample does.
func breaks(kind result.Kind, source result.Source, search *result.Search) bool {
	return kind.Verdict().Breaks() || search != nil && search.Reviewed && source == result.FromSample
}

// Undecided returns a check that keeps the command check from deciding, or nil. With
// strict, that is any check that leaves out a part of what was asked for.
func Undecided(r *result.Result, strict bool) *result.Check {
	if !strict {
		return nil
	}
	for _, w := range r.Workloads {
		for _, c := range w.OtherChecks() {
			if !c.Unasked && (!IsComparedInFull(&w, c) || c.GoesByStruct()) {
				return &c
			}
		}
	}
	return nil
}

// IsComparedInFull reports whether a candidate has a verdict on all the samples and
// probes that the run had, in every operation that it offers.
func IsComparedInFull(w *result.Workload, c result.Check) bool {
	for op, verdicts := range c.Ops {
		if verdicts.Samples == result.NotOffered {
			continue
		}
		lacksSamples := w.IsSampled(op) && !verdicts.Samples.Compared()
		lacksProbes := w.Probing != nil && !verdicts.Probes.Compared()
		if lacksSamples || lacksProbes {
			return false
		}
	}
	return c.Compared()
}
