package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/units"
)

// minTypesToSplit is the number of types from which their two halves are checked at once.
// Each half runs the shared probes anew, which does not pay in a small module. The split
// ignores the number of cores, so that every machine gives the same result.
const minTypesToSplit = 200

// checkTypes checks each type that has workers.
func (a *auditor) checkTypes(ctx context.Context) error {
	built := a.checkableTypes()
	for _, t := range built {
		t.skip = &result.Skip{Code: result.NotReached}
	}
	a.begin("checking "+units.Count(len(built), "type"), len(built))
	if len(built) < minTypesToSplit {
		return a.checkInOrder(ctx, built)
	}
	halves := [][]*auditedType{built[:len(built)/2], built[len(built)/2:]}
	return parallel.Each(halves, func(half []*auditedType) error { return a.checkInOrder(ctx, half) })
}

// checkableTypes returns the types that have workers.
func (a *auditor) checkableTypes() []*auditedType {
	return lists.Filter(a.types, func(t *auditedType) bool { return t.group != nil })
}

// checkInOrder checks types in the order of their names. That order decides which field
// is the first of its kind, so the same code gives the same result.
func (a *auditor) checkInOrder(ctx context.Context, types []*auditedType) error {
	var checks check.Module
	defer checks.StopWorkers()
	lastInGroup := map[*workerGroup]*auditedType{}
	for _, t := range types {
		lastInGroup[t.group] = t
	}
	for _, t := range types {
		done := a.Progress.Working(t.Symbol.Name)
		err := a.checkType(ctx, &checks, t)
		done()
		if err != nil {
			return err
		}
		if t == lastInGroup[t.group] {
			// Otherwise the workers of every package main would wait until the end.
			checks.StopWorkers()
		}
		a.Progress.Advance(1)
	}
	return nil
}

// workersFor returns the baseline and the candidates, each in the form that a type is checked with.
func (a *auditor) workersFor(t *auditedType) []builtCandidate {
	all := []builtCandidate{t.group.baseline.forTarget(t)}
	for _, forms := range t.group.candidates {
		all = append(all, a.forType(forms, t))
	}
	return all
}

// jobFor returns a job with a type's documents. It has no operations if there is nothing to check.
func (a *auditor) jobFor(ctx context.Context, checks *check.Module, t *auditedType, job check.Job) (check.Job, error) {
	if err := a.screenOnce(ctx, checks, t); err != nil {
		return job, err
	}
	job.Module = checks
	job.Recorded = t.screened
	if t.OnlyOps != nil {
		job.Ops = t.OnlyOps
	}
	if !a.Probes {
		job.Ops = lists.Without(job.Ops, job.Unsampled())
	}
	return job, nil
}

// checkType gives a type its draft, or a reason to skip it. An error ends the audit.
func (a *auditor) checkType(ctx context.Context, checks *check.Module, t *auditedType) error {
	all := a.workersFor(t)
	baseline := all[0]
	job, err := a.jobFor(ctx, checks, t, a.checkJob(all, a.options.Ops))
	if err != nil {
		return t.skipAfter(ctx, err)
	}
	if a.options.Saver != nil {
		if err := a.options.Saver.Save(t.saveAs, t.screened); err != nil {
			return err
		}
	}
	if len(job.Ops) == 0 {
		t.skip = &result.Skip{Code: result.NoDocuments}
		return nil
	}
	checked, err := runCheck(ctx, job, all)
	if err != nil {
		return t.skipAfter(ctx, err)
	}

	t.skip = nil
	t.draft = a.newDraft(plan{Workload: Workload{Ops: job.Ops}, target: t.Symbol, baseline: baseline.plannedCandidate})
	t.draft.show = func(result.Warning) {} // the report sums them up
	t.draft.Keys = checked.keys
	t.draft.addChecked(checked)
	t.draft.addGeneratorFailures(t.Symbol)
	t.draft.noteInterfaces(t.relations, t.Symbol)
	t.draft.describeRecorded(t.screened)
	t.draft.warn(a.unswappedWarnings(t)...)
	a.noteMarshalerLibraries(t)
	return t.warnIfEncodingDropsData(ctx, baseline)
}

// checksToFix returns those of all checked types.
func (a *auditor) checksToFix() []checkToFix {
	var all []checkToFix
	for _, t := range a.types {
		if t.draft != nil {
			all = append(all, t.draft.checksToFix(t.Symbol)...)
		}
	}
	return all
}

// warnIfEncodingDropsData looks at a type whose marshalers call another library than encoding/json.
// Such a type is often made only to be decoded.
func (t *auditedType) warnIfEncodingDropsData(ctx context.Context, baseline builtCandidate) error {
	if len(t.draft.MarshalersUse) == 0 {
		return nil
	}
	// After a failure there are no warnings. The check has already reported it.
	warnings, _ := check.EncodingWarnings(ctx, baseline.forCheck(), t.draft.Name, t.draft.Ops, t.screened.Decoded)
	// The other warning is about values that an audit leaves out.
	t.draft.warn(lists.Filter(warnings, func(w result.Warning) bool { return w.Code == result.LossyRoundTrip })...)
	return ctx.Err()
}

// skipAfter skips a type that the baseline cannot handle. It returns an error only if ctx has ended.
func (t *auditedType) skipAfter(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	t.skip = &result.Skip{Code: result.BaselineFails, Detail: firstLines(err.Error(), reasonLines)}
	if fault := process.AsFault(err); fault != nil {
		t.skip.Detail = fault.Error()
	}
	return nil
}

// describeRecorded counts the documents that a type was checked on.
func (d *draft) describeRecorded(screened check.Screened) {
	var used sample.Set
	seen := map[string]bool{}
	add := func(data []byte) {
		if !seen[string(data)] {
			seen[string(data)] = true
			used.Documents = append(used.Documents, sample.Document{Data: data})
		}
	}
	for _, op := range d.Ops {
		for _, document := range screened.For(op) {
			add(document.Data)
		}
		if op.Decodes() {
			for _, input := range screened.Refused {
				add(input)
			}
		}
	}
	d.describeSamples(plan{}, used)
	if screened.Lossy > 0 {
		args := &result.WarningArgs{Target: d.Name, Count: screened.Lossy, Total: screened.Lossy + len(screened.Encoded)}
		d.warn(result.Warning{Code: result.LossyRoundTrip, Args: args})
	}
}
