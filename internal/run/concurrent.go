package run

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/result"
)

// checkConcurrently checks with the most goroutines and cores that were asked for.
func (p *pipeline) checkConcurrently(ctx context.Context) error {
	p.warn(measure.CoreWarnings(p.Conditions, runtime.NumCPU())...)
	var most measure.Condition
	for _, c := range p.Conditions {
		most.CPU, most.Goroutines = max(most.CPU, c.CPU), max(most.Goroutines, c.Goroutines)
	}
	if most.Goroutines == 1 {
		return nil
	}
	p.begin(fmt.Sprintf("checking with %d goroutines", most.Goroutines), len(p.entries)*len(p.Ops))
	stress, err := check.NewStress(ctx, most.Apply(p.program(p.entries[0])), p.Ops, p.Samples.Documents)
	if err != nil {
		return err
	}
	found := map[candidate.ID][]result.Finding{}
	for _, e := range p.entries {
		for _, op := range p.Ops {
			p.Progress.Advance(1)
			if e.isCPP() || !p.found.Check(e.id).Ops[op].Samples.Matches() {
				continue
			}
			findings, err := stress.Run(ctx, check.Subject{ID: e.id, Class: p.class(e), Program: most.Apply(p.program(e))}, op)
			if err != nil {
				return err
			}
			if e == p.entries[0] && len(findings) > 0 {
				p.refuseConcurrency(findings[0])
				return nil
			}
			found[e.id] = append(found[e.id], findings...)
		}
	}
	for id, findings := range found {
		for _, f := range findings {
			p.found.Check(id).Add(f)
		}
	}
	return nil
}

// refuseConcurrency is for a target that is itself not safe for goroutines, for which no library is to blame.
func (p *pipeline) refuseConcurrency(f result.Finding) {
	p.warn(result.Warning{Code: result.NotConcurrent, Message: fmt.Sprintf(
		"on %s, encoding/json itself %s, so your marshalers likely share state without a lock; only one goroutine is used", f.Op, f.Explanation)})
	p.Conditions = slices.DeleteFunc(slices.Clone(p.Conditions), func(c measure.Condition) bool { return c.Goroutines > 1 })
}
