package run

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func (p *pipeline) measure(ctx context.Context) error {
	job := measure.Job{
		Documents: sample.Contents(p.Samples.Documents), Time: p.Time, Seed: p.Seed,
		Planned: func(total time.Duration) {
			p.Progress.Begin(progress.Stage{Title: "measuring", Total: int64(total), Expected: total, Quiet: true})
		},
		Done: func(d time.Duration) { p.Progress.Advance(int64(d)) },
	}
	for _, e := range p.entries {
		if s := p.subject(e); len(s.Ops) > 0 {
			job.Subjects = append(job.Subjects, s)
		}
	}
	p.Progress.Begin(progress.Stage{Title: "planning", Then: p.measuringTime()})
	series, err := measure.Run(ctx, job)

	w := &p.workload
	for _, s := range series {
		if s.Fault != nil {
			w.Check(s.ID).Add(check.FindingOf(s.Op, s.Fault, "while it is timed"))
		}
	}
	w.Timings = measure.Timings(series)
	for i := range w.Timings {
		p.addSizes(&w.Timings[i])
	}
	measure.Rank(w, p.Ops)
	if err == nil {
		p.warn(measure.Warnings(w, series, p.Time)...)
	}
	return err
}

// subject leaves out the operations that cannot be timed.
func (p *pipeline) subject(e *entry) measure.Subject {
	verdicts := p.workload.Check(e.id).Ops
	return measure.Subject{
		ID: e.id,
		Ops: slices.DeleteFunc(slices.Clone(p.Ops), func(op result.Op) bool {
			return slices.Contains([]result.Verdict{result.Failed, result.Unavailable, result.NotOffered}, verdicts[op].Samples)
		}),
		Start: func(ctx context.Context) (measure.Worker, error) {
			worker, err := p.program(e).Start(ctx)
			if err != nil {
				return nil, err
			}
			return worker, nil
		},
	}
}

func (p *pipeline) addSizes(t *result.Timing) {
	baseline := p.entries[0]
	own := baseline // for the control
	if i := slices.IndexFunc(p.entries, func(e *entry) bool { return e.id == t.Candidate }); i >= 0 {
		own = p.entries[i]
	}
	documents := float64(p.workload.Documents)
	t.EncodedBytes = int64(math.Round(float64(own.sizes[t.Op]) / documents))
	t.MBPerSecond = 1e3 * float64(baseline.sizes[t.Op]) / documents / t.NsPerOp
}
