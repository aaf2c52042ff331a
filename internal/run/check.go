package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func (p *pipeline) checkFit(ctx context.Context) error {
	warnings, err := check.Fit(ctx, p.program(p.entries[0]), p.target.Name, p.Samples.Documents)
	p.warn(warnings...)
	return err
}

func (p *pipeline) check(ctx context.Context) error {
	job := check.Job{
		Documents: p.Samples.Documents, Ops: p.Ops, Class: result.Typed,
		Done: func(documents int) { p.Progress.Advance(int64(documents)) },
	}
	if p.target.Untyped() {
		job.Class = result.Tree
	}
	for _, e := range p.entries {
		if e.binary != nil {
			job.Subjects = append(job.Subjects, check.Subject{ID: e.id, Program: p.program(e)})
		}
	}
	p.Progress.Begin(progress.Stage{
		Title: "checking " + units.Count(len(job.Documents), "document"),
		Total: int64(len(job.Documents) * len(job.Ops)), Then: p.measuringTime(),
	})
	outcomes, warnings, err := check.Run(ctx, job)
	p.warn(warnings...)

	for _, e := range p.entries {
		c := result.NewCheck(e.id, job.Class, p.Ops, result.Unavailable)
		if c.Reason = e.unavailable; e.binary != nil {
			c, e.engine, e.sizes = outcomes[0].Check, outcomes[0].Engine, outcomes[0].Sizes
			outcomes = outcomes[1:]
		}
		p.workload.Checks = append(p.workload.Checks, c)
	}
	return err
}
