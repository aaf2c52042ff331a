package check

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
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
		found = []mismatch{faultMismatch(got.fault).against(want.failure())}
	case got.observation[0].Step == wire.Inapplicable:
	case p.Call.Script.Calls > 0:
		found = compareScript(r.Op, p.Call.Script, want, got.observation)
	case r.Op == wire.Valid || p.Call.Option.Reformats():
		found = compareOnText(r.Op, want[0], got.observation[0])
	case r.Op.Decodes() && want[0].Failed:
		found = compareRefusal(p, want, got)
	default:
		found = compare(r.Op, p.Input, want, got.observation)
	}
	if r.Op == wire.Indent {
		markOtherText(want, found)
	}
	if len(found) == 0 && haveBothRefused(p, want, got) && r.Op != wire.Valid {
		found = compareFailures(r.Op, p, want, got.observation)
	}

	// One call shows a map's random order only by chance. Other probes are repeated to find that.
	if want[0].Maps && !p.Ordered {
		found = slices.DeleteFunc(found, func(m mismatch) bool { return m.Cause.Code.IsAboutOrder() })
	}
	if !r.Baseline.ID.IsStandard() && hasMapsInBrokenJSON(want) {
		found = slices.DeleteFunc(found, func(m mismatch) bool { return m.Cause.Code == cause.NotJSON })
	}
	for i, m := range found {
		if m.isAboutAcceptance() || m.Cause.Code == cause.RefusedByOthers {
			found[i].Place = diff.Place{Path: cmp.Or(p.Path, m.Path)}
		} else if m.kind != result.Error {
			// Encoded JSON does not show which objects are maps, but the target does.
			_, found[i].Pattern = r.target.Follow(m.Pattern)
		}
	}
	return found
}

// haveBothRefused reports whether a probe is a single call that has returned an error on both sides.
func haveBothRefused(p probe.Probe, want observation, got probeResult) bool {
	return p.Call.Script.Calls == 0 && want.failure() != nil && got.failure() != nil && !got.panicked()
}

// markOtherText gives the mismatches their cause if the baseline's output is not one JSON value, as with a prefix.
func markOtherText(want observation, found []mismatch) {
	for i, m := range found {
		isNotJSON := m.Cause.Code == cause.NotJSON || m.Cause.Code == cause.BaselineNotJSON
		isOtherText := func(o wire.Outcome) bool { return o.Step != wire.Source && !o.Failed && !json.Valid(o.Data) }
		if isNotJSON && slices.ContainsFunc(want, isOtherText) {
			found[i].Cause.Code = cause.OtherText
		}
	}
}

// compareRefusal returns a mismatch unless the candidate refuses a document, as the baseline has.
func compareRefusal(p probe.Probe, want observation, got probeResult) []mismatch {
	switch {
	case got.fault != nil:
		return []mismatch{faultMismatch(got.fault).against(&want[0])}
	case got.observation[0].Panicked:
		return []mismatch{failedMismatch(got.observation[0]).against(&want[0])}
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
	if !c.buildsValues {
		// A program in another language has no errors that Go's could be compared with.
		found = slices.DeleteFunc(found, func(m mismatch) bool { return m.kind == result.Error })
	}
	r.noteSymptoms(c, index, want, found)
	if r.showsOnlyDecoding(c, found) {
		r.learn(c, p, nil)
		return nil
	}
	if got.fault != nil || got.observation[0].Step != wire.Inapplicable {
		c.Check.ProbesRun++
	}

	var shown []*hazard
	for _, m := range found {
		if c.isOnBackground(p, m) || c.hazards.repeats(p, m) {
			continue
		}
		h := r.hazardOf(p, m)
		if r.isCallSet && r.repeatsSimplerCall(c, h) {
			continue
		}
		excused, err := r.isExcused(ctx, c, index, want, h)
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

	// Errors and other calls hardly depend on the field, so their hazards are not looked for on the others.
	shown = slices.DeleteFunc(shown, func(h *hazard) bool { return r.isCallSet || h.mismatch.kind == result.Error })
	// A field that is never written, such as one whose key is in conflict, speaks for no other.
	speaksForOthers := len(shown) > 0 || r.Op.Decodes() || r.isWritten[p.Path]
	if r.isCallSet {
		speaksForOthers = !c.failedOn[probeNumber(index)]
	}
	if speaksForOthers {
		r.learn(c, p, shown)
	}
	return nil
}

// noteSymptoms keeps what a candidate shows on a probe, for the probes that build on it or repeat it.
func (r *probeRun) noteSymptoms(c *probedCandidate, index int, want observation, found []mismatch) {
	number := probeNumber(index)
	var symptoms []symptomAt
	for _, m := range found {
		symptoms = append(symptoms, symptomAt{symptomOf(m), m.Pattern})
	}
	origin := number
	if r.isCallSet {
		origin = r.probes[index].Origin
	}
	// What only an Encoder shows must not hide the same in MarshalIndent.
	isEncoderSet := r.isCallSet && r.Op == wire.StreamEncode
	isSimple := r.Option == "" && !isEncoderSet || r.Layout == call.Spaces
	if origin != 0 && isSimple {
		c.shownHere[plainProbe{r.Op.Decodes(), origin, r.Option}] = symptoms
	}
	if r.isBackground[number] {
		c.onBackground[number] = map[symptomAt]bool{}
		c.failedOn[number] = want.failure() != nil || slices.ContainsFunc(found, mismatch.isAboutAcceptance)
		for _, s := range symptoms {
			c.onBackground[number][s] = true
		}
	}
}

// isOnBackground reports whether a mismatch may be the doing of what a probe has in common with its background.
func (c *probedCandidate) isOnBackground(p probe.Probe, m mismatch) bool {
	symptoms := c.onBackground[p.Background]
	switch {
	case m.Cause.Code == cause.StopsAtTypeError, m.Cause.Code == cause.OtherValueAfterError:
		return len(symptoms) > 0 // the value would differ without the error too
	case m.kind == result.Error, m.calls > 0:
		// It may have failed for the background's reason, and not for the one that the baseline has.
		if c.failedOn[p.Background] {
			return true
		}
	}
	// A script's calls add details that the single call of its background lacks.
	m.Cause.Method, m.Cause.AfterError = "", false
	return symptoms[symptomAt{symptomOf(m), m.Pattern}]
}

// learn adds a probe to the candidate's history. A probe whose background fails has not
// really been tried, so the next alike place gets it again.
func (r *probeRun) learn(c *probedCandidate, p probe.Probe, shown []*hazard) {
	if !c.failedOn[p.Background] {
		c.history.learn(r.API, p, shown)
	}
}

// showsOnlyDecoding reports whether an encode probe shows only how a candidate decodes.
// Unmarshalers build the value to encode. Where a deep swap on either side makes them
// differ, the decode probes report that.
func (r *probeRun) showsOnlyDecoding(c *probedCandidate, found []mismatch) bool {
	haveOtherUnmarshalers := c.Check.Candidate.Deep || r.Baseline.ID.Deep
	if len(found) == 0 || !haveOtherUnmarshalers || !slices.ContainsFunc(r.Ops, result.Op.Decodes) {
		return false
	}
	r.baselineMu.Lock()
	defer r.baselineMu.Unlock()
	return slices.ContainsFunc(found, func(m mismatch) bool {
		switch m.Cause.Code {
		case cause.NoValueToEncode:
			return true
		case cause.OtherValueToEncode:
			// Where the baseline's own value varies, the unmarshalers are not the reason.
			return !r.baseline.variations.cover(r.Op, m)
		default:
			return false
		}
	})
}

// isExcused reports whether the baseline differs from itself on a probe as the candidate does in a hazard's example.
func (r *probeRun) isExcused(ctx context.Context, c *probedCandidate, index int, want observation, h *hazard) (bool, error) {
	m := h.mismatch
	joins := c.hazards.byKey[h.key]
	if !r.baselineMayVary || !r.baseline.mayVaryAt(r.target, m) || joins != nil && joins.lists(m) {
		return false, nil
	}
	r.baselineMu.Lock()
	defer r.baselineMu.Unlock()
	rerun := r.rerunOf(ctx, index, want)
	if rerun.flaky {
		return true, nil
	}
	recurs := recursIn(func() []mismatch {
		again, err := c.probeOne(ctx, r.Op, h.probe)
		if err != nil {
			return nil
		}
		return r.compareProbe(h.probe, want, again)
	})
	_, excused, err := rerun.excuse([]mismatch{m}, func(mismatch) bool { return joins != nil }, recurs)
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
		observed, err := r.baseline.second.probe(ctx, r.Op, slices.Repeat([]probe.Probe{p}, times))
		var found []mismatch
		for _, o := range observed {
			found = append(found, r.compareProbe(p, want, probeResult{observation: o})...)
		}
		return found, err
	}
	// However large the value is, it gets 64 trials, to show the order of a small map in it.
	limit := limitBySize(min(len(want[0].Data)+1, trialBytes/64))
	first := r.compareProbe(p, want, probeResult{observation: want})
	r.reruns[index] = newBaselineRerun(r.Op, r.baseline.variations, first, limit, run)
	return r.reruns[index]
}
