package run

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/units"
)

// mayGoDeep reports whether a plan can come to have deep candidates.
func (s stages) mayGoDeep(p plan) bool {
	isNamed := p.baseline.id.Deep || slices.ContainsFunc(p.candidates, func(c plannedCandidate) bool { return c.id.Deep })
	return isNamed || s.Swap == Deep || s.Swap == Both || s.Swap == AsNeeded && s.Time > 0
}

// buildBaselineWithRelated is like buildBaseline, and also returns the plan's target with the related
// types that the workers have. The user has not asked for those, so they must not fail the run.
func (s stages) buildBaselineWithRelated(
	ctx context.Context, p plan, targets []target.Symbol,
) (builtCandidate, target.Symbol, error) {
	p.target.Related = p.relations.Types
	for {
		targets = slices.Clone(targets)
		targets[slices.IndexFunc(targets, func(t target.Symbol) bool { return t.ID() == p.target.ID() })] = p.target
		baseline, err := s.buildBaseline(ctx, p, targets)
		if err == nil && slices.ContainsFunc(p.target.Related, func(r target.Related) bool { return r.Apart }) {
			err = tryStart(ctx, baseline) // another package brings its init functions
		}
		if err == nil || len(p.target.Related) == 0 || ctx.Err() != nil {
			return baseline, p.target, err
		}
		p.target = p.target.WithFewerRelated()
	}
}

func tryStart(ctx context.Context, c builtCandidate) error {
	worker, err := c.program.Start(ctx)
	if err == nil {
		worker.Close()
	}
	return err
}

// lostRelated returns the related types that were found for a target, and that its workers lack.
func lostRelated(relations discover.Relations, built target.Symbol) []target.Related {
	return lists.Filter(relations.Types, func(r target.Related) bool {
		return !slices.ContainsFunc(built.Related, func(kept target.Related) bool { return kept.ID() == r.ID() })
	})
}

// noteInterfaces adds to the coverage which interfaces were not given all their implementations.
func (d *draft) noteInterfaces(relations discover.Relations, built target.Symbol) {
	if d.Probing == nil {
		return
	}
	d.Probing.Interfaces = relations.Incomplete
	if slices.ContainsFunc(lostRelated(relations, built), func(r target.Related) bool { return r.Implements }) {
		d.Probing.Interfaces = relations.Interfaces
	}
}

// probeVariants probes the types behind the target's marshalers, for the deep candidates.
func (s stages) probeVariants(ctx context.Context, d *draft, p plan, baseline builtCandidate, others []builtCandidate) error {
	if d.Probing == nil || p.code == nil {
		return nil
	}
	// Such a type is probed through a worker's outer call. That shows what the
	// marshalers do with it only if they call the same library.
	usesOnlyStd := baseline.id.IsStandard() && len(d.MarshalersUse) == 0
	allCallBaseline := baseline.id.Deep || callsOnly(p.code.Reach, baseline.id) || usesOnlyStd
	someCallBaseline := baseline.id.IsStandard() && slices.ContainsFunc(p.code.Reach.Reached, isStandardCall)
	deep := lists.Filter(others, func(c builtCandidate) bool {
		isDeep := c.id.Deep || baseline.id.Deep && callsOnly(p.code.Reach, c.id)
		return isDeep && d.Check(c.id).Probes.Compared()
	})
	if len(deep) == 0 || !allCallBaseline && !someCallBaseline {
		return nil
	}

	variants := lists.Filter(p.target.Related, target.Related.IsVariant)
	job := s.checkJob(append([]builtCandidate{baseline}, deep...), p.Ops)
	if len(variants) > 0 {
		s.begin("probing "+units.Count(len(variants), "type")+" behind the marshalers", len(variants))
		job.Done = func(n int) { s.Progress.Advance(int64(n)) }
	}
	report, err := check.Variants(ctx, job, variants, &d.Workload)
	if err != nil {
		return err
	}

	lost := lists.Filter(lostRelated(p.relations, p.target), target.Related.IsVariant)
	unprobed := slices.Concat(p.relations.Unprobed, lists.Map(lost, func(r target.Related) string { return r.Name }), report.Unprobed)
	switch {
	case len(unprobed) > 0:
		args := &result.WarningArgs{Target: p.target.Name, Types: unprobed}
		d.warn(result.Warning{Code: result.UnreachedBehindMarshaler, Args: args})
	case report.ReachedAll && allCallBaseline && len(p.code.Reach.Foreign) == 0:
		d.Probing.BehindMarshalers = nil
	}
	return nil
}

// restoreVariantNames gives the findings on variants the user's own names for types.
func (d *draft) restoreVariantNames() {
	for i := range d.Checks {
		for f := range d.Checks[i].AllFindings() {
			restoreTypeNames(f)
		}
	}
}
