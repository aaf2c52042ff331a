package check

import (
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
	target shape.Shape
	probes []probe.Probe
	// isBackground has the numbers of the probes that are the background of others.
	isBackground map[int]bool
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
}

func newProbeRun(c *checker, op result.Op, target shape.Shape, probes []probe.Probe) *probeRun {
	r := &probeRun{checker: c, op: op, target: target, probes: probes, isBackground: map[int]bool{}}
	for _, p := range probes {
		r.isBackground[p.Background] = true
	}
	r.runsUserCode = slices.ContainsFunc(target, func(t shape.Type) bool {
		return t.Name != "" && t.Scalar != shape.Time && t.Scalar != shape.Raw && t.Scalar != shape.Number
	})
	for _, cand := range c.candidates {
		if cand.canProbe(op) {
			r.probed = append(r.probed, &probedCandidate{runningCandidate: cand, onBackground: map[int]map[symptomAt]bool{}})
		}
	}
	return r
}

// canProbe reports whether the candidate gets an operation's probes.
func (c *runningCandidate) canProbe(op result.Op) bool {
	switch {
	case !c.Check.Ops[op].Samples.Probed():
		return false
	case op.Decodes():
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
		end := min(first+size, len(r.probes))
		if err := r.runBatch(ctx, first, end); err != nil {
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

// addFilledCopies is for types whose zero value cannot be encoded, by the baseline
// or by a candidate. A probe that sets one field of a zero value would then fail
// for that reason, and show nothing else. It gets a copy that starts from a filled value.
func (r *probeRun) addFilledCopies(ctx context.Context) error {
	filled := slices.IndexFunc(r.probes, func(p probe.Probe) bool { return p.Filled })
	if filled < 0 {
		return nil
	}
	failing, err := r.failingZeroBackgrounds(ctx)
	if err != nil {
		return err
	}
	var copies []probe.Probe
	for _, p := range r.probes {
		if failing[p.Background] && len(p.Base) == 0 {
			p.Base = r.probes[filled].Base
			p.Background = probeNumber(filled)
			copies = append(copies, p)
		}
	}
	r.probes = slices.Concat(r.probes, copies)
	return nil
}

// failingZeroBackgrounds returns the numbers of the backgrounds that start from the
// zero value, and on which the baseline or any candidate fails.
func (r *probeRun) failingZeroBackgrounds(ctx context.Context) (map[int]bool, error) {
	var backgrounds []int
	for i, p := range r.probes {
		if r.isBackground[probeNumber(i)] && len(p.Base) == 0 {
			backgrounds = append(backgrounds, i)
		}
	}
	sessions := []*session{&r.baseline.session}
	for _, c := range r.probed {
		sessions = append(sessions, &c.session)
	}
	const atOnce = 16 // few, since their dumps may be large
	failing := map[int]bool{}
	for _, s := range sessions {
		var budget crashBudget
		for indexes := range slices.Chunk(backgrounds, atOnce) {
			results, err := s.probeEach(ctx, r.op, r.probes, indexes, &budget)
			if err != nil {
				return nil, err
			}
			for _, i := range indexes {
				if results[i].observation == nil || results[i].failure() != nil {
					failing[probeNumber(i)] = true
				}
			}
		}
	}
	return failing, nil
}

// runBatch runs some probes with the baseline, and then with all candidates at once.
func (r *probeRun) runBatch(ctx context.Context, first, end int) error {
	var indexes []int
	for i := first; i < end; i++ {
		indexes = append(indexes, i)
	}
	want, err := r.baseline.probeEach(ctx, r.op, r.probes, indexes, &r.baselineBudget)
	if err != nil {
		return err
	}
	for _, i := range indexes {
		r.count(r.probes[i], want[i])
	}
	usable := slices.DeleteFunc(indexes, func(i int) bool { return !want[i].isUsable() })
	r.reruns = map[int]*baselineRerun{}

	return parallel.Each(r.probed, func(c *probedCandidate) error {
		own := slices.DeleteFunc(slices.Clone(usable), func(i int) bool { return !c.takes(r.probes[i], want[i]) })
		results, err := c.probeEach(ctx, r.op, r.probes, own, &c.budget)
		if err != nil {
			return err
		}
		c.Check.ProbesRun += len(results)
		c.Check.ProbesSkipped += len(own) - len(results)
		for _, i := range own {
			got, ran := results[i]
			if !ran {
				continue
			}
			if err := r.addHazards(ctx, c, i, want[i].observation, got); err != nil {
				return err
			}
		}
		return nil
	})
}

// count adds a probe to the coverage, by the baseline's result.
func (r *probeRun) count(p probe.Probe, want probeResult) {
	switch {
	case want.observation == nil || want.panicked():
		r.setAside++
	case !want.isUsable():
		// The baseline refuses the document that the value is built from, so there is no probe.
	default:
		r.ran++
		r.largestDump = max(r.largestDump, len(want.observation[0].Data))
		if p.Fills && want.failure() == nil {
			r.filled = append(r.filled, p.Path)
			r.filled = append(r.filled, p.Packed...)
		}
	}
}

// conclude gives a candidate its verdict on the probes, and a finding for each hazard.
func (r *probeRun) conclude(ctx context.Context, c *probedCandidate) error {
	if r.baselineBudget.exhausted() || r.ran == 0 {
		c.Check.Reason = "too few probes ran for a verdict: the type's own code ends or hangs the process on them"
	} else {
		c.Check.SetProbeVerdict(r.op, bestVerdict(c.Check.Class))
	}
	for _, h := range c.hazards.all {
		small, m := r.shrink(ctx, &c.session, h.probe, h.mismatch)
		c.Check.Add(h.finding(r.op, small, m))
	}
	return ctx.Err()
}
