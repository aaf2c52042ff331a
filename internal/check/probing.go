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

// probeAll runs the probes of every operation that did not fail on the samples.
func (c *checker) probeAll(ctx context.Context) (*result.Probing, error) {
	plan, target, err := c.plan(ctx)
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

	summary, reached := &result.Probing{}, map[string]bool{}
	for _, op := range c.Ops {
		r := newRound(c, op, target, probesOf(op))
		if err := r.run(ctx); err != nil {
			return nil, err
		}
		summary.Ran, summary.SetAside = summary.Ran+r.ran, summary.SetAside+r.setAside
		for _, path := range r.filled {
			for ; path != ""; path = path[:strings.LastIndexByte(path, '/')] {
				reached[path] = true
			}
		}
	}
	summary.Unreached = slices.DeleteFunc(plan.Fields, func(path string) bool { return reached[path] })

	// A binary format's round trip takes in its decoder too.
	for _, e := range c.entrants {
		for decode, encode := range map[result.Op]result.Op{wire.Decode: wire.Encode, wire.StreamDecode: wire.StreamEncode} {
			if verdicts, ok := e.Check.Ops[encode]; ok && e.Check.Class == result.Binary && e.Check.Ops[decode].Samples.Probed() {
				e.Check.SetProbes(decode, verdicts.Probes)
			}
		}
	}
	return summary, nil
}

func (c *checker) plan(ctx context.Context) (probe.Plan, shape.Shape, error) {
	target, err := c.base.describe(ctx)
	if err != nil {
		return probe.Plan{}, nil, err
	}
	values, err := c.base.worker.Plan(ctx, c.Seed)
	if err != nil {
		return probe.Plan{}, nil, err
	}
	var faults kin
	return probe.New(probe.Sources{
		Shape: target, Documents: c.Documents, Values: values, Seed: c.Seed,
		Accepts: func(document string) bool {
			if faults.exhausted() {
				return false
			}
			p := probe.Probe{Input: []byte(document)}
			s, err := c.base.probeOne(ctx, wire.Decode, p)
			if s.fault != nil {
				faults.record(0, p, s.fault)
			}
			return err == nil && s.fault == nil && s.failure() == nil
		},
	}), target, ctx.Err()
}
