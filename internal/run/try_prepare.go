package run

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
)

// prepare switches the user's modules to the candidate. The caller closes the builder.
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
	if len(a.patterns) == 0 {
		a.patterns = a.builder.OwnPackages()
	}
	if t.Candidate.ID().IsAuto() {
		a.migration, err = learnMigration(ctx, o, t, a.builder, a.patterns)
		if err != nil {
			return nil, err
		}
		a.code = a.migration.code
		return a, a.plan(ctx, o, t)
	}
	o.Progress.Begin(progress.Stage{Title: "rewriting", Total: 1})
	a.code, err = a.builder.ModuleCode(ctx)
	if err != nil {
		return nil, err
	}
	return a, a.plan(ctx, o, t)
}

// plan makes the switch, and all that is known of it without running anything.
func (a *preparedTrial) plan(ctx context.Context, o Options, t TryOptions) error {
	if err := a.makeSwitch(ctx, t); err != nil {
		return err
	}

	a.trial = &result.Trial{
		Format: result.Format, Run: o.Run, Candidate: a.change.Library,
		Sites: len(a.change.Sites), Files: a.change.Files(), GoLine: a.change.GoLine, Stayed: a.change.Stayed,
		Switch: result.Switch{
			From: a.change.Sources(), OtherSources: a.otherSources(t), FromGo: a.change.FromGo, Frameworks: a.change.Frameworks,
		},
	}
	if a.migration != nil {
		a.trial.Migration = a.migration.unchecked()
	}
	if a.migration != nil && !a.trial.HasChange() {
		// No tag is edited, and the switch may not have looked up the library.
		a.trial.Migration.TagEdits = nil
		a.trial.Candidate.ID = t.Candidate.ID()
	}
	current, isNewer := a.builder.NewerThanIndirect(a.trial.Candidate.Module)
	if isNewer && a.trial.Candidate.Indirect {
		a.trial.CurrentVersion = current
	}
	a.trial.Dependencies = a.dependenciesLeftBehind(t.Candidate)
	if err := a.refuseEmptySwitch(t); err != nil {
		return err
	}
	var err error
	a.tests, err = a.builder.Tests(ctx, a.change, a.patterns)
	if err != nil {
		return err
	}
	a.countTested(a.tests.Packages)
	a.trial.Candidate.Moved = a.tests.Moved
	a.trial.Candidate.Options = a.candidate.ExtraOptions()
	return nil
}

// makeSwitch works out all that the switch changes: calls, the toolchain, and the frameworks' build tags.
func (a *preparedTrial) makeSwitch(ctx context.Context, t TryOptions) error {
	a.candidate = t.Candidate
	selection, err := t.selection(ctx, a.builder, a.code)
	if err != nil {
		return err
	}
	if a.migration != nil {
		a.candidate = a.migration.candidate()
		selection = a.migration.switchedCode()
	}
	a.change, err = a.builder.Switch(ctx, a.code, a.candidate, selection)
	if err != nil {
		return fmt.Errorf("%s %w", t.Candidate.ID(), err)
	}
	if err := a.builder.SwitchToolchain(ctx, a.change); err != nil {
		return fmt.Errorf("%s: %w", t.Candidate.ID(), err)
	}
	switch {
	case t.FromGiven:
		return a.builder.SwitchFrameworks(ctx, a.change, a.patterns, t.From)
	case t.isPlainUpgrade():
		// A plain upgrade of Go leaves every call and every framework with its library, and has none to list.
		a.change.Stayed = nil
		return nil
	default:
		return a.builder.SwitchFrameworks(ctx, a.change, a.patterns, nil)
	}
}

// dependenciesLeftBehind returns the modules that stay on encoding/json while the user's
// code leaves it. A framework that a build tag switches is not among them.
func (a *preparedTrial) dependenciesLeftBehind(c catalog.Candidate) []string {
	if c.IsStandard() {
		return nil
	}
	return lists.Filter(a.code.Dependencies(), func(module string) bool {
		return !slices.ContainsFunc(a.change.Frameworks, func(f result.Framework) bool {
			return f.Module == module && f.Status == result.SwitchedByTag
		})
	})
}
