package run

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/revision"
	"github.com/marshalbench/marshalbench/internal/stats"
	"github.com/marshalbench/marshalbench/internal/target"
)

// GateOptions say what to compare the working tree with.
type GateOptions struct {
	// Base names the revision, and Target the type there, if it has another name.
	Base   string
	Target target.Spec
	// Threshold is the rise that fails, as a fraction.
	Threshold float64
	// Strict also fails the same JSON in other bytes.
	Strict bool
}

// Gate compares each candidate of one workload with itself at a revision.
func Gate(ctx context.Context, o Options, g GateOptions) (*result.Result, error) {
	defer o.Progress.End()
	o.Precision = min(o.Precision, precisionFor(g.Threshold))
	rev, err := revision.Resolve(ctx, o.Dir, moduleDir(o), g.Base)
	if err != nil {
		return nil, err
	}
	tree, err := buildSide(ctx, o, "")
	if err != nil {
		return nil, err
	}
	defer tree.builder.Close()

	root, err := tree.builder.Checkout(ctx, rev, renamedDirs(o, g)...)
	if err != nil {
		return nil, err
	}
	atRevision, err := optionsAt(o, rev, root, g.Target)
	if err != nil {
		return nil, err
	}
	base, err := buildSide(ctx, atRevision, "at "+g.Base+": ")
	if err != nil {
		return nil, errors.Join(ctx.Err(), fmt.Errorf(
			"at %s: %w\nonly what was committed is there; if the type had another name, give that with --base-type", g.Base, err))
	}
	defer base.builder.Close()

	tree.layouts = layoutsFor(g.Threshold)
	d, err := tree.runGate(ctx, tree.plan, tree.baseline, pairUp(base.candidates, tree.candidates))
	if err != nil && (ctx.Err() == nil || d == nil) {
		return nil, err
	}
	r := &result.Result{
		Format: result.Format, Run: o.Run, Interrupted: err != nil,
		Gate: &result.Gate{Base: g.Base, Commit: rev.Commit, Threshold: g.Threshold},
	}
	// No dependency is reported as moved: against the revision, that would be the change under test.
	recordWorkload(r, d, func(_, _ *build.Binary) []result.Move { return nil })
	decide.Gate(r, g.Strict)
	return r, err
}

// precisionFor returns the precision with which unchanged code passes a threshold, and a rise of twice as much fails it.
func precisionFor(threshold float64) float64 {
	const finest = 0.005
	return max(threshold/3, finest)
}

// layoutsFor returns enough layouts that an edit which only moves code stays well within a threshold.
func layoutsFor(threshold float64) int {
	const most, standardErrors = 24, 5
	return min(max(stats.LayoutsFor(max(threshold, 0.01)/standardErrors), defaultLayouts), most)
}

// renamedDirs returns the directory that had the target at the revision, if --base-type names one.
func renamedDirs(o Options, g GateOptions) []string {
	if dir := g.Target.Dir(o.Dir); dir != "" && g.Target.Package != "" {
		return []string{dir}
	}
	return nil
}

// A side is the working tree or the revision, with its workers.
type side struct {
	stages
	plan plan
	// baseline reads the samples. It is compared only if it is among the candidates too.
	baseline   builtCandidate
	candidates []builtCandidate
}

// buildSide builds all of one side's candidates. The caller closes its builder.
func buildSide(ctx context.Context, o Options, label string) (_ side, err error) {
	s, err := openStages(ctx, o)
	if err != nil {
		return side{}, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.builder.Close())
		}
	}()
	p, err := s.plan(ctx, o.Workloads[0])
	if err != nil {
		return side{}, err
	}
	s = s.labelled(label).beforeTiming(len(p.candidates), p.Ops)
	baseline, err := s.buildBaseline(ctx, p, []target.Symbol{p.target})
	if err != nil {
		return side{}, err
	}
	// Only the deep candidates that the user has named are gated.
	if slices.ContainsFunc(p.candidates, func(c plannedCandidate) bool { return c.id.Deep }) {
		code, err := s.builder.TargetCode(ctx, p.target)
		if err != nil {
			return side{}, err
		}
		p.candidates = s.rewrite(ctx, code, p)
	}
	candidates, err := s.buildCandidates(ctx, p.target, baseline, withSamples(p.candidates, p.Samples.Documents))
	if err != nil {
		return side{}, err
	}
	for _, c := range candidates {
		// A gate that passes over what it cannot build would pass anything.
		if c.binary == nil {
			return side{}, fmt.Errorf("%s cannot be compared: %s", c.id, c.unavailable)
		}
	}
	if p.includesBaseline() {
		candidates = slices.Insert(candidates, 0, baseline)
	}
	return side{stages: s, plan: p, baseline: baseline, candidates: candidates}, nil
}

// includesBaseline reports whether the user has named the baseline among the candidates.
func (w Workload) includesBaseline() bool {
	return slices.ContainsFunc(w.Candidates, func(c catalog.Candidate) bool { return c.ID() == w.Baseline.ID() })
}

// runGate compares and times the pairs. After an interruption of the timing, it
// returns a draft with the error.
func (s stages) runGate(ctx context.Context, p plan, reader builtCandidate, pairs []pair) (*draft, error) {
	d := s.newDraft(p)
	d.Baseline = pairs[0].revision.id
	d.warn(instrumentationWarnings(reader.binary, s.Time)...)
	samples, warnings, err := s.loadSamples(ctx, p, reader)
	if err != nil {
		return nil, err
	}
	d.describeSamples(p, samples)
	d.warn(warnings...)

	compared, err := s.compareRevisions(ctx, pairs, p.Ops, samples.Documents)
	if err != nil {
		return nil, err
	}
	d.candidates = compared.candidates
	d.Checks = compared.checks
	d.warn(compared.warnings...)
	if len(compared.documents) == 0 {
		return d, nil
	}
	// The baseline may refuse a document that the gated libraries take, so it is asked only if it is one of them.
	if p.includesBaseline() {
		d.Keys, warnings, err = checkFit(ctx, p, reader, compared.documents)
		d.warn(warnings...)
		if err != nil {
			return nil, err
		}
	}
	return d, s.timeWorkload(ctx, d, s.Conditions, compared.documents)
}
