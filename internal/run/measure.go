package run

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v4/mem"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func (p *pipeline) measure(ctx context.Context) error {
	job := measure.Job{
		Documents: sample.Contents(p.Samples.Documents), Time: p.Time, Seed: p.Seed, Memory: workersMemory(),
		Conditions: p.Conditions, Latency: p.Latency,
		Planned: func(total time.Duration) {
			p.Progress.Begin(progress.Stage{Title: p.label + "measuring", Total: int64(total), Expected: total, Quiet: true})
		},
		Done: func(d time.Duration) { p.Progress.Advance(int64(d)) },
	}
	for _, e := range p.entries {
		if s := p.subject(e); len(s.Ops) > 0 {
			job.Subjects = append(job.Subjects, s)
		}
	}
	p.begin("planning", 1)
	series, err := measure.Run(ctx, job)

	w := &p.found
	for _, s := range series {
		if err == nil || s.IsToBlame() {
			p.reportFault(s)
		}
	}
	w.Timings = measure.Timings(series)
	for i := range w.Timings {
		p.addSizes(&w.Timings[i])
	}
	for _, c := range p.Conditions {
		if slices.ContainsFunc(w.Timings, func(t result.Timing) bool { return t.Condition == c.Condition }) {
			w.Conditions = append(w.Conditions, c.Condition)
		}
	}
	p.warn(measure.Warnings(w, series, p.Time)...)
	return err
}

// reportFault makes a finding of a fault, unless the condition is to blame.
func (p *pipeline) reportFault(s *measure.Series) {
	name := s.Condition.Label(s.ID.String() + " " + string(s.Op))
	switch {
	case s.Fault == nil:
	case s.IsBaseline():
		p.warnMissing("time", []string{name + ", and so that of the others,"}, s.Fault)
	case !s.IsToBlame():
	case s.Fault.Limit && s.Fault.Kind == result.Crash && s.Condition.Condition != result.Plain():
		p.warnMissing("time", []string{name}, s.Fault)
	default:
		c, f := p.found.Check(s.ID), check.FindingOf(s.Op, s.Fault, "while it is timed")
		if !slices.ContainsFunc(c.Findings, func(known result.Finding) bool { return known.Op == f.Op && known.Got == f.Got }) {
			f.Explanation = s.Condition.Label(f.Explanation)
			c.Add(f)
		}
	}
}

// workersMemory is the most that the workers of one fork should take together.
func workersMemory() int64 {
	const most = 3e9
	if memory, err := mem.VirtualMemory(); err == nil {
		return min(int64(memory.Available/2), most)
	}
	return most
}

// entry returns the entry with an id. The control's is the baseline's.
func (p *pipeline) entry(id candidate.ID) *entry {
	return p.entries[max(slices.IndexFunc(p.entries, func(e *entry) bool { return e.id == id }), 0)]
}

// subject leaves out the operations that cannot be timed.
func (p *pipeline) subject(e *entry) measure.Subject {
	verdicts := p.found.Check(e.id).Ops
	return measure.Subject{
		ID: e.id, CPP: e.isCPP(), Baseline: e.id.AtBase,
		Ops: slices.DeleteFunc(slices.Clone(p.Ops), func(op result.Op) bool {
			return slices.Contains([]result.Verdict{result.Failed, result.Unavailable, result.NotOffered}, verdicts[op].Samples)
		}),
		Start: func(ctx context.Context, c measure.Condition) (measure.Worker, error) {
			worker, err := c.Apply(p.program(e)).Start(ctx)
			if err != nil {
				return nil, err
			}
			return worker, nil
		},
	}
}

func (p *pipeline) addSizes(t *result.Timing) {
	baseline, own := p.entries[0], p.entry(t.Candidate)
	if baseline.checked.Sizes[t.Op] == 0 {
		baseline = own // in a gate, whose first library may lack the operation
	}
	documents := float64(len(p.Samples.Documents))
	t.EncodedBytes = int64(math.Round(float64(own.checked.Sizes[t.Op]) / documents))
	t.MBPerSecond = 1e3 * float64(baseline.checked.Sizes[t.Op]) / documents / t.NsPerOp
}
