package check

import (
	"cmp"
	"context"
	"slices"
	"sync"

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

// A probeRun is the probing of one operation.
//
// Most probes have a background: an earlier probe that is the same, except that it
// lacks the odd input. What a candidate shows on the background too is not the
// doing of that input, and is reported only once, for the background.
type probeRun struct {
	*checker
	op     result.Op
	probes []probe.Probe
	// isBackground has the numbers of the probes that are the background of others.
	isBackground map[int]bool
	// backgroundOutputs has what the baseline encodes for each of them, by number.
	backgroundOutputs map[int][]byte
	// isWritten has the paths at which a probe has changed that output.
	isWritten map[string]bool
	// runsUserCode is set if the target may have marshalers. Only they can make the baseline vary.
	runsUserCode bool
	probed       []*probedCandidate

	ran, setAside int
	largestDump   int      // of the baseline's so far
	filled        []string // the paths that were given a value

	mu             sync.Mutex // candidates take turns with the baseline's workers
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
	// firstReported has the recipes of the hazards that no earlier type of the module has shown.
	firstReported map[*probe.Probe]bool
}

func newProbeRun(c *checker, op result.Op, probes []probe.Probe) *probeRun {
	r := &probeRun{
		checker: c, op: op, probes: probes,
		isBackground: map[int]bool{}, backgroundOutputs: map[int][]byte{}, isWritten: map[string]bool{},
	}
	for _, p := range probes {
		r.isBackground[p.Background] = true
	}
	r.runsUserCode = slices.ContainsFunc(c.target, func(t shape.Type) bool { return t.HasMarshalers || t.Separate })
	for _, cand := range c.probedIn(op) {
		r.probed = append(r.probed, &probedCandidate{
			runningCandidate: cand,
			onBackground:     map[int]map[symptomAt]bool{},
			failedOn:         map[int]bool{},
			firstReported:    map[*probe.Probe]bool{},
		})
	}
	return r
}

// canProbe reports whether the candidate's worker can take an operation's probes.
func (c *runningCandidate) canProbe(op result.Op) bool {
	if op.Decodes() {
		return c.Check.Class != result.Binary // the probes are JSON
	}
	return c.buildsValues
}

// takes reports whether a probe applies to the candidate, given the baseline's result.
func (c *probedCandidate) takes(p probe.Probe, want probeResult) bool {
	if c.Check.Class == result.Binary {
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
	if err := r.addFilledCopies(ctx); err != nil {
		return err
	}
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
	r.baselineOutcome.Check.SetProbeVerdict(r.op, result.Identical)
	if err := parallel.Each(r.probed, func(c *probedCandidate) error { return r.conclude(ctx, c) }); err != nil {
		return err
	}
	r.findAlternatives(ctx)
	return ctx.Err()
}

// conclude gives a candidate its verdict on the probes, and a finding for each hazard.
func (r *probeRun) conclude(ctx context.Context, c *probedCandidate) error {
	if r.baselineBudget.exhausted() || r.ran == 0 {
		c.Check.Reason = "too few probes ran for a verdict: the type's own code panics, exits or hangs on them"
	} else {
		best := bestVerdict(c.Check.Class)
		c.Check.SetProbeVerdict(r.op, result.Worse(best, cmp.Or(c.inherited[r.op], best)))
	}
	for _, h := range c.hazards.all {
		// A module needs only one small example of each hazard.
		if !c.history.report(r.op, h.key) {
			c.Check.Add(h.finding(r.op, h.probe, h.mismatch))
			continue
		}
		small, m := r.shrink(ctx, &c.session, h.probe, h.mismatch)
		f := h.finding(r.op, small, m)
		c.firstReported[f.Recipe] = true
		c.Check.Add(f)
	}
	return ctx.Err()
}
