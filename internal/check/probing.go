package check

import (
	"context"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// checkProbes runs the probes of every operation, and says how much of the target they covered.
func (c *checker) checkProbes(ctx context.Context) (*result.Probing, error) {
	target, err := c.baseline.describe(ctx)
	if err != nil {
		return nil, err
	}
	plan, err := c.planProbes(ctx, target)
	if err != nil {
		return nil, err
	}
	probesOf := func(op result.Op) []probe.Probe {
		if op.Decodes() {
			return plan.Documents
		}
		return plan.Values
	}
	total := 0
	for _, op := range c.Ops {
		total += len(probesOf(op))
	}
	c.Probing(total)

	coverage := &result.Probing{}
	var filled []string
	for _, op := range c.Ops {
		r := newProbeRun(c, op, target, probesOf(op))
		if err := r.run(ctx); err != nil {
			return nil, err
		}
		coverage.Ran += r.ran
		coverage.SetAside += r.setAside
		filled = append(filled, r.filled...)
	}
	coverage.Unreached = unreached(plan.Fields, filled)
	for _, cand := range c.candidates {
		if cand.Check.Class == result.Binary {
			copyEncodeVerdicts(&cand.Check)
		}
	}
	return coverage, nil
}

// planProbes makes the probes. The plan asks the baseline which documents it accepts.
func (c *checker) planProbes(ctx context.Context, target shape.Shape) (probe.Plan, error) {
	values, err := c.baseline.worker.Plan(ctx, c.Seed)
	if err != nil {
		return probe.Plan{}, err
	}
	var budget crashBudget
	accepts := func(document string) bool {
		if budget.exhausted() {
			return false
		}
		p := probe.Probe{Input: []byte(document)}
		got, err := c.baseline.probeOne(ctx, wire.Decode, p)
		if got.fault != nil {
			budget.spend(0, p, got.fault)
		}
		return err == nil && got.fault == nil && got.failure() == nil
	}
	plan := probe.New(probe.Sources{Shape: target, Documents: c.Documents, Values: values, Seed: c.Seed, Accepts: accepts})
	return plan, ctx.Err()
}

// unreached returns the fields that were not filled, and have nothing filled beneath them.
func unreached(fields, filled []string) []string {
	reached := map[string]bool{}
	for _, path := range filled {
		for ; path != ""; path = path[:strings.LastIndexByte(path, '/')] {
			reached[path] = true
		}
	}
	return slices.DeleteFunc(fields, func(path string) bool { return reached[path] })
}

// copyEncodeVerdicts gives a binary format's decoding the verdict of its encoding.
// It cannot decode the probes, which are JSON, but every value that it encodes is decoded again.
func copyEncodeVerdicts(c *result.Check) {
	for decode, encode := range map[result.Op]result.Op{wire.Decode: wire.Encode, wire.StreamDecode: wire.StreamEncode} {
		if verdicts, ok := c.Ops[encode]; ok && c.Ops[decode].Samples.Probed() {
			c.SetProbeVerdict(decode, verdicts.Probes)
		}
	}
}
