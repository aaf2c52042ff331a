package check

import (
	"context"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// checkProbes runs the probes of every operation, and says how much of the target they covered.
func (c *checker) checkProbes(ctx context.Context) (*result.Probing, error) {
	plan, err := c.planProbes(ctx)
	if err != nil {
		return nil, err
	}
	probesOf := func(op result.Op) []probe.Probe {
		switch op {
		case wire.Decode:
			return plan.Documents
		case wire.StreamDecode:
			return probe.ForStream(plan.Documents)
		default:
			return plan.Values
		}
	}
	sets := c.planCalls(plan)
	total := 0
	for _, op := range c.Ops {
		total += len(probesOf(op))
	}
	for _, set := range sets {
		total += len(set.Probes)
	}
	c.Probing(total)

	coverage := &result.Probing{BehindMarshalers: typesWithMarshalers(c.target)}
	var filled []string
	count := func(r *probeRun) {
		coverage.Ran += r.ran
		coverage.SetAside += r.setAside
		coverage.LeftOut += len(r.leftOut)
		filled = append(filled, r.filled...)
	}
	for _, op := range c.Ops {
		r := newProbeRun(c, probe.API{Op: op}, probesOf(op), c.probedIn(op))
		if err := r.run(ctx); err != nil {
			return nil, err
		}
		count(r)
		if err := c.checkEnduranceOnProbe(ctx, op, plan.Filled); err != nil {
			return nil, err
		}
	}
	for _, set := range sets {
		r, err := c.probeCalls(ctx, set)
		if err != nil {
			return nil, err
		}
		count(r)
		if name := callName(set.API); r.notOffered > 0 && r.ran == 0 && !slices.Contains(coverage.BaselineLacks, name) {
			coverage.BaselineLacks = append(coverage.BaselineLacks, name)
		}
	}
	grown, err := c.checkGrowth(ctx, plan.Growing)
	if err != nil {
		return nil, err
	}
	coverage.Ran += grown
	coverage.Unreached = unreached(plan.Fields, filled)
	for _, cand := range c.candidates {
		if cand.Check.Class.IsOtherFormat() {
			c.copyEncodeVerdicts(cand)
		}
	}
	return coverage, nil
}

// checkEnduranceOnProbe checks endurance on a made-up document, if there was no sample for that.
func (c *checker) checkEnduranceOnProbe(ctx context.Context, op result.Op, document string) error {
	if c.endured[op] || document == "" {
		return nil
	}
	o, err := c.baseline.observeOne(ctx, op, []byte(document))
	if err != nil || o.failure() != nil {
		return ctx.Err()
	}
	candidates := slices.DeleteFunc(c.probedIn(op), func(cand *runningCandidate) bool {
		return !cand.Check.Ops[op].Probes.Compared()
	})
	return c.checkEndurance(ctx, op, result.FromProbe, []sample.Document{{Data: []byte(document)}}, candidates)
}

// typesWithMarshalers names the structs, maps and lists in a target whose marshalers decide what JSON sees of them.
func typesWithMarshalers(target shape.Shape) []string {
	var names []string
	for _, t := range target {
		if t.Kind != shape.Leaf && t.MarshalsItself && t.Name != "" && !t.Separate {
			names = append(names, t.Name)
		}
	}
	return names
}

// planProbes returns the probes. The caller must not change them.
func (c *checker) planProbes(ctx context.Context) (probe.Plan, error) {
	return c.Memo.planOnce(func() (probe.Plan, error) { return c.makePlan(ctx) })
}

// makePlan makes the probes. The plan asks the baseline which documents it accepts.
func (c *checker) makePlan(ctx context.Context) (probe.Plan, error) {
	values, err := c.valueProbes(ctx)
	if err != nil {
		return probe.Plan{}, err
	}
	var budget crashBudget
	accepts := func(document string) bool {
		if budget.exhausted() {
			return false
		}
		p := probe.Probe{Input: []byte(document)}
		if !c.baseline.readingOp().Decodes() {
			p = probe.Probe{Base: []byte(document)}
		}
		got, err := c.baseline.probeOne(ctx, c.baseline.readingOp(), p)
		if got.fault != nil {
			budget.spend(0, p, got.fault)
		}
		return err == nil && got.fault == nil && got.failure() == nil
	}
	sources := probe.Sources{
		Shape:     c.target,
		Documents: slices.Concat(c.Documents, c.Recorded.Decoded, c.Recorded.Encoded),
		Values:    values,
		Seed:      c.Seed,
		Accepts:   accepts,
	}
	if c.Module != nil {
		sources.Needs = c.needsFor(result.Op.Decodes)
	}
	return probe.New(sources), ctx.Err()
}

// valueProbes asks the baseline's worker for the probes that are Go values.
func (c *checker) valueProbes(ctx context.Context) ([]probe.Probe, error) {
	if err := c.baseline.open(ctx); err != nil {
		return nil, err
	}
	if c.Module == nil {
		return c.baseline.worker.Plan(ctx, c.Seed, nil)
	}
	values, err := c.baseline.worker.Plan(ctx, c.Seed, c.Module.leafSets.Classes())
	encodes := func(op result.Op) bool { return !op.Decodes() }
	return c.Module.leafSets.Complete(values, c.needsFor(encodes)), err
}

// needsFor returns a function that reports whether any candidate still gets a shared probe,
// in any of the wanted operations.
func (c *checker) needsFor(wanted func(result.Op) bool) func(probe.Probe) bool {
	probed := map[result.Op][]*runningCandidate{}
	ops := slices.DeleteFunc(slices.Clone(c.Ops), func(op result.Op) bool { return !wanted(op) })
	for _, op := range ops {
		probed[op] = c.probedIn(op)
	}
	return func(p probe.Probe) bool {
		isNeeded := false
		for _, op := range ops {
			for _, cand := range probed[op] {
				isNeeded = cand.runOrInherit(probe.API{Op: op}, p) || isNeeded
			}
		}
		return isNeeded
	}
}

// probedIn returns the candidates that get an operation's probes.
func (c *checker) probedIn(op result.Op) []*runningCandidate {
	return slices.DeleteFunc(slices.Clone(c.candidates), func(cand *runningCandidate) bool {
		return !c.isFitForProbes(cand, op) || !cand.canProbe(op)
	})
}

// unreached returns the fields that were not filled, and have nothing filled beneath them.
func unreached(fields, filled []string) []string {
	reached := map[string]bool{}
	for _, path := range filled {
		for ; path != ""; path = path[:strings.LastIndexByte(path, '/')] {
			reached[path] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(fields), func(path string) bool { return reached[path] })
}

// copyEncodeVerdicts gives another format's decoding the verdict of its encoding.
// It cannot decode the probes, which have the documents' format, but every value that it encodes is decoded again.
func (c *checker) copyEncodeVerdicts(cand *runningCandidate) {
	for decode, encode := range map[result.Op]result.Op{wire.Decode: wire.Encode, wire.StreamDecode: wire.StreamEncode} {
		verdicts, ok := cand.Check.Ops[encode]
		if ok && c.isFitForProbes(cand, decode) {
			cand.Check.SetProbeVerdict(decode, verdicts.Probes)
		}
	}
}

// isFitForProbes reports whether a candidate's verdict on the samples leaves anything to learn from probes.
func (c *checker) isFitForProbes(cand *runningCandidate, op result.Op) bool {
	verdict := cand.Check.Ops[op].Samples
	return verdict.Probed() && !cand.dependsOnCallCount[op] || verdict == result.Skipped && slices.Contains(c.Unsampled(), op)
}
