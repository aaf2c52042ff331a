package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/tune"
)

// largestRetried bounds the bytes of an input on which fixes are tried, since that takes about ten runs.
const largestRetried = 1 << 20

// A checkToFix is one candidate's check of one type, with the workers that gave it.
type checkToFix struct {
	*result.Check
	target              target.Symbol
	baseline, candidate builtCandidate
}

// checksToFix returns the checks in a draft that have findings, of the libraries that have options.
func (d *draft) checksToFix(t target.Symbol) []checkToFix {
	var all []checkToFix
	baseline := find(d.candidates, d.Baseline).builtCandidate
	for _, c := range d.candidates {
		found := d.Check(c.id)
		hasFindings := len(found.Findings)+len(found.UnusedFindings) > 0
		if hasFindings && c.recipe.Codec == nil && !c.class.IsOtherFormat() && len(c.recipe.Candidate.Options()) > 0 {
			all = append(all, checkToFix{Check: found, target: t, baseline: baseline, candidate: c.builtCandidate})
		}
	}
	return all
}

// tryFixes runs the input of each finding again, with other options and with edited
// tags, and writes into the finding what removes it.
func (s stages) tryFixes(ctx context.Context, p plan, checks []checkToFix) error {
	if len(checks) == 0 {
		return nil
	}
	s.begin("trying fixes", len(checks))
	var building sync.Mutex
	byCandidate := lists.GroupBy(checks, func(c checkToFix) candidate.ID { return c.Candidate.Outer() })
	return parallel.EachWaiting(byCandidate, func(checks []checkToFix) error {
		finder := &fixFinder{stages: s.silent(), plan: p, building: &building, extra: map[extraWorker]builtCandidate{}}
		finder.fixer.AnyDirection = !p.baseline.id.IsStandard()
		defer finder.retrier.Close()
		finder.findTagEdits(ctx, checks[0].candidate)
		for _, c := range checks {
			for f := range c.AllFindings() {
				if err := finder.try(ctx, c, f); err != nil {
					return err
				}
			}
			s.Progress.Advance(1)
		}
		return nil
	})
}

// A fixFinder tries fixes for the findings of one candidate.
type fixFinder struct {
	stages
	plan    plan
	retrier check.Retrier
	fixer   tune.Fixer
	// tags are the edits that suit the library, unless the candidate has them already.
	tags []swap.TagEdit
	// extra has the workers that were built only to try fixes.
	extra map[extraWorker]builtCandidate
	// building is shared with the other finders, which take turns with the user's code and the builder.
	building *sync.Mutex
}

// An extraWorker is a checked worker that is built again, configurable and perhaps with edited tags.
type extraWorker struct {
	checkedPath string
	// editKinds lists the kinds of the edits.
	editKinds string
}

func (x *fixFinder) findTagEdits(ctx context.Context, c builtCandidate) {
	x.building.Lock()
	defer x.building.Unlock()
	if x.plan.code != nil && c.tags == nil {
		x.tags = x.builder.TagEdits(ctx, x.plan.code, c.recipe.Candidate, swap.Selection{ForMerging: true})
	}
}

// try fills in a finding's TriedFixes.
func (x *fixFinder) try(ctx context.Context, c checkToFix, f *result.Finding) error {
	options := c.candidate.recipe.Candidate
	compatible, others := x.fixer.Changes(options)
	triesOptions := len(compatible)+len(others) > 0
	// An auto that has every compatible value has been through them all.
	f.NoOptionFixes = !triesOptions && c.Candidate.IsAuto()
	kindSets := tune.TagEditsFor(*f, describeEdits(x.tags))
	isTooLarge := f.Recipe != nil && len(f.Recipe.Input)+len(f.Recipe.Base) > largestRetried
	if !triesOptions && len(kindSets) == 0 || isTooLarge {
		return nil
	}

	input, err := x.retrier.Example(ctx, c.baseline.forFinding(*f), *f)
	if input == nil {
		return err
	}
	if triesOptions {
		err = x.tryOptions(ctx, c, f, input)
	}
	if len(kindSets) > 0 && unlessNotRun(err) == nil {
		err = x.tryTags(ctx, c, f, input, kindSets)
	}
	return unlessNotRun(err)
}

func unlessNotRun(err error) error {
	if errors.Is(err, check.ErrNotRun) {
		return nil
	}
	return err
}

func (x *fixFinder) tryOptions(ctx context.Context, c checkToFix, f *result.Finding, input *check.Example) error {
	worker := c.candidate
	if worker.id.Deep && worker.recipe.Switch != nil {
		var err error
		worker, err = x.extraWorker(ctx, c, nil)
		if err != nil {
			return err
		}
	}
	// With any option, a library's streams may go through helpers. A finding that
	// those alone remove must not be credited to an option, so every run has them.
	options := c.candidate.recipe.Candidate.Configurable()
	example := exampleOn(&x.retrier, input, *f, worker)
	shown, err := example.Run(ctx, options)
	if !slices.ContainsFunc(shown, func(again result.Finding) bool { return again.Kind == f.Kind }) {
		return cmp.Or(err, check.ErrNotRun)
	}
	fix, err := x.fixer.Fix(ctx, options, example)
	if err != nil {
		return err
	}
	f.NoOptionFixes = len(fix) == 0
	f.FixOptions, err = tune.WithCompanions(ctx, options, example, fix)
	return err
}

// tryTags gives the finding the first set of kinds with whose edits it no longer shows.
func (x *fixFinder) tryTags(
	ctx context.Context, c checkToFix, f *result.Finding, input *check.Example, kindSets [][]result.TagEditKind,
) error {
	before, err := x.retrier.Run(ctx, input, c.candidate.forFinding(*f))
	if err != nil || len(before) == 0 {
		return err
	}
	for _, kinds := range kindSets {
		edited, err := x.extraWorker(ctx, c, kinds)
		if err != nil {
			return err
		}
		after, err := x.retrier.Run(ctx, input, edited.forFinding(*f))
		if err != nil {
			return err
		}
		if len(after) == 0 {
			f.FixTags = kinds
			return nil
		}
	}
	return nil
}

// extraWorker builds a worker when the first finding needs it. The error is [check.ErrNotRun] if there is none.
func (x *fixFinder) extraWorker(ctx context.Context, c checkToFix, kinds []result.TagEditKind) (builtCandidate, error) {
	key := extraWorker{checkedPath: c.candidate.binary.Path, editKinds: fmt.Sprint(kinds)}
	worker, isKnown := x.extra[key]
	// A built-in workload has no code of the user's to fix.
	if !isKnown && x.plan.code != nil {
		var err error
		worker, err = x.build(ctx, c, kinds)
		if err != nil {
			return worker, err
		}
		x.extra[key] = worker
	}
	if worker.binary == nil {
		return worker, check.ErrNotRun
	}
	onExtraWorker := c.candidate
	onExtraWorker.program.Path = worker.binary.Path
	return onExtraWorker, nil
}

func (x *fixFinder) build(ctx context.Context, c checkToFix, kinds []result.TagEditKind) (builtCandidate, error) {
	x.building.Lock()
	defer x.building.Unlock()
	planned := c.candidate.builtAs
	if len(kinds) > 0 {
		edits := lists.Filter(x.tags, func(e swap.TagEdit) bool { return slices.Contains(kinds, e.Kind) })
		planned = x.withTags(ctx, planned, x.plan, edits)
	}
	planned = x.replanned(ctx, planned, planned.recipe.Candidate.Configurable())
	built, err := x.buildCandidates(ctx, c.target, c.baseline, []plannedCandidate{planned})
	if err != nil {
		return builtCandidate{}, err
	}
	return built[0], nil
}
