package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A batch bounds how many observations are in memory at once, by count and by size.
const (
	batchProbes        = 256
	batchObservedBytes = 16 << 20
)

// A probeRun is the probing of one way to call the libraries.
//
// Most probes have a background: an earlier probe that is the same, except that it
// lacks the odd input. What a candidate shows on the background too is not the
// doing of that input, and is reported only once, for the background.
type probeRun struct {
	*checker
	probe.API
	// isCallSet is set unless it is one of the run's operations. See calls.go.
	isCallSet bool
	probes    []probe.Probe
	// leftOut has the indexes of the probes that are not run. See large.go.
	leftOut map[int]bool
	// isBackground has the numbers of the probes that are the background of others.
	isBackground map[int]bool
	// backgroundOutputs has what the baseline encodes for each of them, by number.
	backgroundOutputs map[int][]byte
	// isWritten has the paths at which a probe has changed that output.
	isWritten map[string]bool
	// baselineMayVary is set unless the baseline is encoding/json, and the target has no marshalers.
	baselineMayVary bool
	probed          []*probedCandidate

	ran, setAside int
	// notOffered counts the probes whose call the baseline lacks.
	notOffered  int
	largestDump int      // of the baseline's so far
	filled      []string // the paths that were given a value

	baselineBudget crashBudget
	reruns         map[int]*baselineRerun // by index, for the current batch
}

// A probedCandidate is a candidate while one operation is probed.
type probedCandidate struct {
	*runningCandidate
	budget  crashBudget
	hazards hazards
	// onBackground has what it showed on each background probe, by that probe's number.
	onBackground map[int]map[symptomAt]bool
	// failedOn has the numbers of the backgrounds that it or the baseline has no result for.
	failedOn map[int]bool
	// shownHere is what this run adds to the candidate's shownOn.
	shownHere map[plainProbe][]symptomAt
	// firstReported has the recipes of the hazards that no earlier type of the module has shown.
	firstReported map[*probe.Probe]bool
}

func newProbeRun(c *checker, api probe.API, probes []probe.Probe, candidates []*runningCandidate) *probeRun {
	r := &probeRun{
		checker: c, API: api, probes: probes,
		isBackground: map[int]bool{}, backgroundOutputs: map[int][]byte{}, isWritten: map[string]bool{},
	}
	for _, p := range probes {
		r.isBackground[p.Background] = true
	}
	r.baselineMayVary = !c.Baseline.ID.IsStandard() || mayHaveMarshalers(c.target)
	for _, cand := range candidates {
		r.probed = append(r.probed, &probedCandidate{
			runningCandidate: cand,
			onBackground:     map[int]map[symptomAt]bool{},
			failedOn:         map[int]bool{},
			shownHere:        map[plainProbe][]symptomAt{},
			firstReported:    map[*probe.Probe]bool{},
		})
	}
	return r
}

// mayHaveMarshalers reports whether the user's own code may run in a call.
func mayHaveMarshalers(target shape.Shape) bool {
	return slices.ContainsFunc(target, func(t shape.Type) bool { return t.HasMarshalers || t.Separate })
}

// canProbe reports whether the candidate's worker can take an operation's probes.
func (c *runningCandidate) canProbe(op result.Op) bool {
	if op.Decodes() {
		return !c.Check.Class.IsOtherFormat() // the probes are JSON
	}
	return c.buildsValues
}

// takes reports whether a probe applies to the candidate, given the baseline's result.
func (c *probedCandidate) takes(p probe.Probe, want probeResult) bool {
	if c.Check.Class.IsOtherFormat() {
		// That JSON has no form for a value says nothing about another format.
		return want.failure() == nil
	}
	needsValue := len(p.Base) > 0 || len(p.Edits) > 0
	return c.buildsValues || !needsValue
}

func (r *probeRun) run(ctx context.Context) error {
	if len(r.probed) == 0 {
		return nil
	}
	if !r.isCallSet {
		if err := r.addFilledCopies(ctx); err != nil {
			return err
		}
	}
	r.leftOut = r.leaveOutIfLarge()
	// The first batch is one probe, since nothing is known yet of the size of a dump.
	size := 1
	for first := 0; first < len(r.probes); {
		indexes, end := r.nextBatch(first, size)
		if err := r.runBatch(ctx, indexes); err != nil {
			return err
		}
		r.Done(end - first)
		first = end
		size = min(batchProbes, 1+batchObservedBytes/(r.largestDump+1))
	}
	if !r.isCallSet {
		r.baselineOutcome.Check.SetProbeVerdict(r.Op, result.Identical)
	}
	if err := parallel.EachWaiting(r.probed, func(c *probedCandidate) error { return r.conclude(ctx, c) }); err != nil {
		return err
	}
	return r.findAlternatives(ctx)
}

// conclude gives a candidate its verdict on the probes, and a finding for each hazard.
func (r *probeRun) conclude(ctx context.Context, c *probedCandidate) error {
	switch best := bestVerdict(c.Check.Class); {
	case r.isCallSet:
	case r.baselineBudget.exhausted() || r.ran == 0:
		culprit := "the type's own code"
		if !r.Baseline.ID.IsStandard() {
			culprit = "the baseline, or the type's own code,"
		}
		c.Check.Reason = "too few probes ran for a verdict: " + culprit + " panics, exits or hangs on them"
	default:
		c.Check.SetProbeVerdict(r.Op, result.Worse(best, cmp.Or(c.inherited[r.Op], best)))
	}
	for origin, symptoms := range c.shownHere {
		c.shownOn[origin] = append(c.shownOn[origin], symptoms...)
	}
	for _, h := range c.hazards.all {
		if c.history.report(r.API, h.key) {
			small, m := r.shrink(ctx, &c.session, h.probe, h.mismatch)
			f := h.finding(r.Op, small, m)
			c.firstReported[f.Recipe] = true
			r.addHazard(c.runningCandidate, f)
			continue
		}
		// A module needs only one small example of each hazard. Of one that is the same on any type, it needs no other.
		_, counts := r.Reliance.Of(r.Op, h.cause, r.Ops)
		if counts && h.mismatch.kind != result.Error && h.probe.Call.Script.Calls == 0 {
			r.addHazard(c.runningCandidate, h.finding(r.Op, h.probe, h.mismatch))
		}
	}
	return ctx.Err()
}
