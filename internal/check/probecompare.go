package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// compareProbe returns how a candidate's result differs from the baseline's
// observation. Unlike a sample, a probe may be one that the baseline refuses.
func (r *probeRun) compareProbe(p probe.Probe, want observation, got probeResult) []mismatch {
	var found []mismatch
	switch {
	case got.fault != nil:
		found = []mismatch{faultMismatch(got.fault)}
	case got.observation[0].Step == wire.Inapplicable:
	case r.op.Decodes() && want[0].Failed:
		found = compareRefusal(p, want, got)
	default:
		found = compare(r.op, p.Input, want, got.observation)
	}

	// One call shows a map's random order only by chance. Other probes are repeated to find that.
	if want[0].Maps && !p.Ordered {
		found = slices.DeleteFunc(found, func(m mismatch) bool { return m.Cause.Code.IsAboutOrder() })
	}
	for i, m := range found {
		if m.isAboutAcceptance() {
			found[i].Place = diff.Place{Path: cmp.Or(p.Path, m.Path)}
		} else {
			// Encoded JSON does not show which objects are maps, but the target does.
			_, found[i].Pattern = r.target.Follow(m.Pattern)
		}
	}
	return found
}

// compareRefusal returns a mismatch unless the candidate refuses a document, as the baseline has.
func compareRefusal(p probe.Probe, want observation, got probeResult) []mismatch {
	switch {
	case got.fault != nil:
		return []mismatch{faultMismatch(got.fault)}
	case got.observation[0].Panicked:
		return []mismatch{failedMismatch(got.observation[0])}
	case !got.observation[0].Failed:
		return []mismatch{acceptedMismatch(want[0], diff.ShowAt(got.observation[0].Data, p.Path))}
	}
	return nil
}

// addHazards adds what a candidate shows on the probe at an index to its hazards, as
// far as that is this probe's doing and is not excused.
func (r *probeRun) addHazards(
	ctx context.Context, c *probedCandidate, index int, want observation, got probeResult,
) error {
	p := r.probes[index]
	found := r.compareProbe(p, want, got)
	if number := probeNumber(index); r.isBackground[number] {
		c.onBackground[number] = map[symptomAt]bool{}
		c.failedOn[number] = want.failure() != nil || slices.ContainsFunc(found, mismatch.isAboutAcceptance)
		for _, m := range found {
			c.onBackground[number][symptomAt{symptomOf(m), m.Pattern}] = true
		}
	}
	if r.showsOnlyDecoding(c, found) {
		c.Check.ProbesRun--
		r.learn(c, p, nil)
		return nil
	}

	var shown []*hazard
	for _, m := range found {
		if c.onBackground[p.Background][symptomAt{symptomOf(m), m.Pattern}] || c.hazards.repeats(p, m) {
			continue
		}
		h := r.hazardOf(p, m)
		excused, err := r.isExcused(ctx, index, want, m, c.hazards.byKey[h.key])
		switch {
		case err != nil:
			return err
		case !excused:
			shown = append(shown, h)
			c.hazards.add(h)
		case m.kind == result.Value || m.kind == result.Bytes:
			c.uncompared[m.Pattern] = true
		}
	}
	// A field that is never written, such as one whose key is in conflict, speaks for no other.
	if len(shown) > 0 || r.op.Decodes() || r.isWritten[p.Path] {
		r.learn(c, p, shown)
	}
	return nil
}

// learn adds a probe to the candidate's history. A probe whose background fails has not
// really been tried, so the next alike place gets it again.
func (r *probeRun) learn(c *probedCandidate, p probe.Probe, shown []*hazard) {
	if !c.failedOn[p.Background] {
		c.history.learn(r.op, p, shown)
	}
}

// showsOnlyDecoding reports whether an encode probe shows only how a deep candidate
// decodes. Its swapped unmarshalers build the value to encode, and where they
// differ from the baseline's, the decode probes report that.
func (r *probeRun) showsOnlyDecoding(c *probedCandidate, found []mismatch) bool {
	if !c.Check.Candidate.Deep || !slices.ContainsFunc(r.Ops, result.Op.Decodes) {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(found, func(m mismatch) bool {
		switch m.Cause.Code {
		case cause.NoValueToEncode:
			return true
		case cause.OtherValueToEncode:
			// Where the baseline's own value varies, the unmarshalers are not the reason.
			return !r.baseline.variations.cover(r.op, m)
		default:
			return false
		}
	})
}

// isExcused reports whether the baseline differs from itself on a probe as the
// candidate does in m. joins is the hazard that m would be added to, or nil.
func (r *probeRun) isExcused(ctx context.Context, index int, want observation, m mismatch, joins *hazard) (bool, error) {
	if !r.runsUserCode || m.isInPlainData(r.target) || joins != nil && joins.lists(m) {
		return false, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	rerun := r.rerunOf(ctx, index, want)
	if rerun.flaky {
		return true, nil
	}
	_, excused, err := rerun.excuse([]mismatch{m}, func(mismatch) bool { return joins != nil })
	if rerun.flaky {
		// The baseline fails on this probe now and then, so it shows nothing about anyone.
		r.ran--
		r.setAside++
		return true, nil
	}
	return len(excused) > 0, err
}

// rerunOf returns the rerun for one probe, which all candidates share.
func (r *probeRun) rerunOf(ctx context.Context, index int, want observation) *baselineRerun {
	if r.reruns[index] != nil {
		return r.reruns[index]
	}
	p := r.probes[index]
	run := func(times int) ([]mismatch, error) {
		observed, err := r.baseline.second.probe(ctx, r.op, slices.Repeat([]probe.Probe{p}, times))
		var found []mismatch
		for _, o := range observed {
			found = append(found, r.compareProbe(p, want, probeResult{observation: o})...)
		}
		return found, err
	}
	// However large the value is, it gets 64 trials, to show the order of a small map in it.
	limit := limitBySize(min(len(want[0].Data)+1, trialBytes/64))
	first := r.compareProbe(p, want, probeResult{observation: want})
	r.reruns[index] = newBaselineRerun(r.op, r.baseline.variations, first, limit, run)
	return r.reruns[index]
}
