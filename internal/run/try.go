package run

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/trial"
	"github.com/marshalbench/marshalbench/internal/units"
)

// TryOptions say what to switch to, and what to test.
type TryOptions struct {
	Candidate catalog.Candidate
	// Packages are patterns. Without any, all of the user's packages are tested.
	Packages []string
	Args     trial.Args
	// From names the libraries whose calls are rewritten.
	From []string
	// Keep has the places to leave as they are, as FILE or FILE:LINE.
	Keep []string
	// Patch is set if the switch is printed, and not tested.
	Patch bool
	Bench BenchOptions
}

// A preparedTrial is the user's modules, switched and ready to be tested.
type preparedTrial struct {
	builder *build.Builder
	change  *build.Switch
	tests   *build.Tests
	// patterns name the packages to test.
	patterns []string
	// trial has all that is known without running anything.
	trial *result.Trial
}

// Try runs the user's tests before and after a switch.
func Try(ctx context.Context, o Options, t TryOptions) (*result.Trial, error) {
	defer o.Progress.End()
	a, err := prepare(ctx, o, t)
	if err != nil {
		return nil, err
	}
	defer a.builder.Close()
	if err := a.addRisks(ctx, o, t.Candidate); err != nil {
		return nil, err
	}
	if err := a.addPatchEffects(ctx, o); err != nil {
		return nil, err
	}
	report, err := trial.Run(ctx, trial.Job{
		GoTest: a.tests.Run, Packages: a.patterns, Args: t.Args,
		Begin: func(title string) {
			o.Progress.Begin(progress.Stage{Title: title, Total: int64(len(a.tests.Packages))})
		},
		Done: func() { o.Progress.Advance(1) },
	})
	if err != nil {
		return nil, err
	}
	a.trial.Tests = report.Tests
	// If no test passes even without the swap, the report should blame that, and not untested call sites.
	if len(report.Working) > 0 {
		a.trial.Tested = a.tests.Sites(report.Working)
	}
	if err := a.addBenchmarks(ctx, o, t); err != nil {
		return nil, err
	}
	a.trial.Outcome = decide.Trial(a.trial)
	return a.trial, nil
}

// prepare rewrites the user's modules for the candidate. The caller closes the builder.
func prepare(ctx context.Context, o Options, t TryOptions) (_ *preparedTrial, err error) {
	a := &preparedTrial{patterns: t.Packages}
	a.builder, err = build.Open(ctx, o.Dir, o.Tags, o.Pins)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, a.builder.Close())
		}
	}()
	o.Progress.Begin(progress.Stage{Title: "rewriting", Total: 1})
	code, err := a.builder.ModuleCode(ctx)
	if err != nil {
		return nil, err
	}
	selection, err := a.selection(ctx, o, t, code)
	if err != nil {
		return nil, err
	}
	a.change, err = a.builder.Switch(ctx, code, t.Candidate, selection)
	if err != nil {
		return nil, fmt.Errorf("%s %w", t.Candidate.ID(), err)
	}
	if len(a.change.Sites) == 0 {
		return nil, nothingToSwap(t.Candidate, a.change, code)
	}
	if len(a.patterns) == 0 {
		a.patterns = a.builder.OwnPackages()
	}
	a.tests, err = a.builder.Tests(ctx, a.change, a.patterns)
	if err != nil {
		return nil, err
	}
	a.trial = &result.Trial{
		Format: result.Format, Run: o.Run, Candidate: a.change.Library,
		Sites: len(a.change.Sites), Tested: a.tests.Sites(a.tests.Packages), Files: a.change.Files(), GoLine: a.change.GoLine,
		Stayed: a.change.Stayed, Dependencies: code.Dependencies(),
	}
	a.trial.Candidate.Moved = a.tests.Moved
	return a, nil
}

func nothingToSwap(c catalog.Candidate, s *build.Switch, code *build.Code) error {
	lines := []string{
		"there is nothing to swap: your code has no call of encoding/json that " + c.Library.Name + " can take over",
	}
	for _, site := range s.Stayed {
		lines = append(lines, fmt.Sprintf("%s:%d: %s: %s", site.File, site.Line, site.Name, site.Reason))
	}
	text := firstLines(strings.Join(lines, "\n"), 10)
	if dependencies := code.Dependencies(); len(dependencies) > 0 {
		text += "\ndependencies are not swapped: " + units.List(dependencies, 4) + "; bench on one of their types measures that"
	}
	return errors.New(text)
}
