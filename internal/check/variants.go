package check

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A VariantReport says how far the probes of a target's variants have reached.
type VariantReport struct {
	// Unprobed names the variants on which the baseline fails.
	Unprobed []string
	// ReachedAll is set if a probe gave a value to each field of the other variants.
	ReachedAll bool
}

// Variants probes the types that a target's marshalers hand to JSON, each as a target of its own.
// The job is the target's, with only its deep candidates. Their hazards and the coverage are added
// to the workload, which has been checked. The job's Done is told of each variant.
//
// Variants have many fields that are alike, so they share their probes as a module's types do.
func Variants(ctx context.Context, job Job, variants []target.Related, w *result.Workload) (VariantReport, error) {
	var module Module
	defer module.StopWorkers()
	summary := VariantReport{ReachedAll: true}
	for _, variant := range variants {
		inner := job.forVariant(variant, &module)
		if len(inner.Ops) == 0 {
			job.Done(1)
			continue
		}
		report, err := Run(ctx, inner)
		job.Done(1)
		if ctx.Err() != nil {
			return summary, ctx.Err()
		}
		if err != nil || report.Probing.Ran == 0 {
			summary.Unprobed = append(summary.Unprobed, variant.Name)
			continue
		}
		summary.ReachedAll = summary.ReachedAll && len(report.Probing.Unreached) == 0
		w.Probing.Variants = append(w.Probing.Variants, variant.ID())
		w.Probing.Ran += report.Probing.Ran
		w.Probing.SetAside += report.Probing.SetAside
		w.Probing.LeftOut += report.Probing.LeftOut
		for _, c := range job.Candidates {
			onVariant := report.Outcomes[c.ID].Check
			summary.ReachedAll = summary.ReachedAll && onVariant.ProbesRun > 0
			addVariantCheck(w.Check(c.ID), onVariant, variant, job.Ops)
		}
	}
	return summary, nil
}

// forVariant returns the job that probes a variant in the calls that the marshalers make with it.
func (j Job) forVariant(variant target.Related, module *Module) Job {
	inner := Job{
		Baseline: j.Baseline.forVariant(variant), Module: module, Probe: true, Seed: j.Seed,
		Quick: true, isVariant: true, Probing: func(int) {}, Done: func(int) {},
	}
	for _, c := range j.Candidates {
		inner.Candidates = append(inner.Candidates, c.forVariant(variant))
	}
	if variant.Variant.Decoded && slices.ContainsFunc(j.Ops, result.Op.Decodes) {
		inner.Ops = append(inner.Ops, wire.Decode)
	}
	if variant.Variant.Encoded && slices.ContainsFunc(j.Ops, func(op result.Op) bool { return !op.Decodes() }) {
		inner.Ops = append(inner.Ops, wire.Encode)
	}
	return inner
}

func (c Candidate) forVariant(variant target.Related) Candidate {
	c.Program.Target = variant.ID()
	c.Program.Separately = true
	c.OtherConfigs = lists.Map(c.OtherConfigs, func(other Candidate) Candidate { return other.forVariant(variant) })
	return c
}

// getsToVariant reports whether a marshaler may give a variant what a probe does. Malformed JSON
// is refused before any unmarshaler sees it, and the value to decode into is a new one. If either
// is not so, the target's own probes show it.
func getsToVariant(op result.Op, p probe.Probe) bool {
	return !op.Decodes() || len(p.Base) == 0 && len(p.Edits) == 0 && json.Valid(p.Input)
}

// addVariantCheck gives a candidate the hazards on a variant whose causes it does not have yet.
// ops are the operations of the run.
func addVariantCheck(c *result.Check, onVariant result.Check, variant target.Related, ops []result.Op) {
	c.ProbesRun += onVariant.ProbesRun
	c.ProbesSkipped += onVariant.ProbesSkipped
	for _, f := range onVariant.FindingsFrom(result.FromProbe) {
		// What becomes of an error, or of memory that a variant shares, is up to the marshaler.
		if f.Kind == result.Error || f.Kind == result.Alias || f.Details.ByValue && !variant.Variant.ByValue {
			continue
		}
		f.Op = *lists.Find(ops, func(op result.Op) bool { return op.Decodes() == f.Op.Decodes() })
		f.Type = variant.ID()
		isKnown := slices.ContainsFunc(c.Findings, func(known result.Finding) bool { return repeatsFinding(f, known) })
		if !isKnown && c.Ops[f.Op].Probes.Compared() {
			c.Add(f)
		}
	}
}

// repeatsFinding reports whether a hazard on a variant says nothing more than a known finding.
func repeatsFinding(f, known result.Finding) bool {
	if f.Op != known.Op || f.Kind != known.Kind || f.Cause != known.Cause {
		return false
	}
	// The target's own probes may have got to the same field through an interface. Their cause then lacks its tag.
	isThroughInterface := known.Recipe != nil && known.Recipe.PassesInterface()
	return f.Details == known.Details || isThroughInterface && f.Want == known.Want && f.Got == known.Got
}
