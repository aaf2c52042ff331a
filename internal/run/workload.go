package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// runWorkload takes one workload through the stages. Its workers serve all the
// targets. After an error the draft holds what was finished, or is nil.
func (s stages) runWorkload(ctx context.Context, p plan, targets []target.Symbol) (*draft, error) {
	p.candidates = s.withCurrentVersions(p)
	s = s.beforeTiming(len(p.candidates), p.Ops)
	s.memo = new(check.Memo)
	d := s.newDraft(p)
	s.startDownloads(ctx, p)

	// A built-in workload has nothing to do with the module that the command is run in. Nor
	// has protojson with the module's other JSON calls, and it calls no marshaler.
	if p.BuiltIn == nil && !p.target.IsProtojson() {
		var err error
		p.code, err = s.readCode(ctx, p.target)
		if err != nil {
			return nil, err
		}
		if s.Time > 0 {
			d.InUse, err = s.libraryInUse(ctx, p.code)
			if err != nil {
				return nil, err
			}
		}
		if s.Probes {
			survey, err := s.builder.Survey(ctx, p.code, p.target, s.mayGoDeep(p))
			if err != nil {
				return nil, err
			}
			p.relations = survey.Relations
			s.reliance = survey.Reliance
			d.warn(unsearchedCodeWarnings(survey.Unsearched)...)
		}
		p.baseline, err = s.rewriteBaseline(ctx, p.code, p.baseline)
		if err != nil {
			return nil, err
		}
	}

	// The baseline goes first, to show a wrong type or sample before the long builds.
	baseline, built, err := s.buildBaselineWithRelated(ctx, p, targets)
	if err != nil {
		return nil, err
	}
	p.target = built
	if err := check.Serves(ctx, baseline.forCheck(), p.Ops); err != nil {
		return nil, err
	}
	d.warn(instrumentationWarnings(baseline.binary, s.Time)...)
	samples, warnings, err := s.loadSamples(ctx, p, baseline)
	if err != nil {
		return nil, err
	}
	d.describeSamples(p, samples)
	d.warn(warnings...)
	baseline.handover = new(check.Handover)
	d.Keys, warnings, err = previewSamples(ctx, p, baseline, samples.Documents)
	d.warn(warnings...)
	if err != nil {
		return nil, err
	}

	planned, warnings, err := s.planSwaps(ctx, p)
	if err != nil {
		return nil, err
	}
	d.warn(warnings...)
	if p.code != nil {
		d.noteMarshalerLibraries(p, planned)
	}
	s = s.beforeTiming(len(planned), p.Ops)
	others, err := s.buildCandidates(ctx, p.target, baseline, withSamples(planned, samples.Documents))
	if err != nil {
		return nil, err
	}

	others, err = s.addAutoIfV2Differs(ctx, p, baseline, others, samples.Documents)
	if err != nil {
		return nil, err
	}
	s = s.beforeTiming(len(others), p.Ops)
	others, err = s.chooseOptions(ctx, p, baseline, others, samples.Documents)
	if err != nil {
		return nil, err
	}

	conditions, err := s.checkWorkload(ctx, d, p, baseline, others, samples.Documents)
	if err != nil || s.Time == 0 {
		return d, err
	}
	if err := s.timeWorkload(ctx, d, conditions, samples.Documents); err != nil {
		return d, err
	}
	costs, err := s.measureCosts(ctx, p, &d.Workload, d.candidates, conditions, samples.Documents)
	d.addCosts(costs)
	return d, err
}

// checkWorkload runs the stages that check. It returns the conditions under which the workload can be timed.
func (s stages) checkWorkload(
	ctx context.Context, d *draft, p plan, baseline builtCandidate, others []builtCandidate, documents []sample.Document,
) ([]measure.Condition, error) {
	checked, err := s.check(ctx, baseline, others, p.Ops, documents)
	d.addChecked(checked)
	if err != nil {
		return nil, err
	}
	d.addGeneratorFailures(p.target)
	d.noteInterfaces(p.relations, p.target)
	if err := s.probeVariants(ctx, d, p, baseline, others); err != nil {
		return nil, err
	}
	if err := s.tryFixes(ctx, p, d.checksToFix(p.target)); err != nil {
		return nil, err
	}
	d.restoreVariantNames()
	if len(others) > 0 && !d.AnyCompared() {
		d.warn(result.Warning{Code: result.Uncompared})
	}

	swaps, warnings, err := s.proveSwaps(ctx, &d.Workload, d.candidates, documents)
	if err != nil {
		return nil, err
	}
	d.Swaps = swaps
	d.warn(warnings...)

	d.warn(measure.CoreWarnings(s.Conditions, parallel.Cores())...)
	stressed, err := s.stress(ctx, &d.Workload, d.candidates, documents)
	d.addFindings(stressed.findings)
	d.warn(stressed.warnings...)
	if err == nil && s.Repro != "" {
		wording.ExplainFindings(&d.Workload) // a test's comment has the explanation
		err = s.writeRepros(ctx, p, d.candidates, d.Checks)
	}
	return stressed.conditions, err
}

// timeWorkload times the candidates. After an interruption the draft has the forks that were finished.
func (s stages) timeWorkload(
	ctx context.Context, d *draft, conditions []measure.Condition, documents []sample.Document,
) error {
	timed, err := s.time(ctx, &d.Workload, d.candidates, conditions, documents)
	d.Timings = timed.timings
	d.Conditions = timed.conditions
	d.addFindings(timed.findings)
	d.warn(timed.warnings...)
	return err
}
