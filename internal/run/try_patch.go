package run

import (
	"context"
	"errors"
	"fmt"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// ErrPatchBreaksBuild is for a patch after which a package that built before no longer does.
var ErrPatchBreaksBuild = errors.New("there is no patch, because the switch breaks the build")

// Patch returns the switch as a diff, with a trial that has no tests and no outcome. Only
// a migration is tested first. Its trial has both, and if the outcome is broken there is no diff.
func Patch(ctx context.Context, o Options, t TryOptions) (build.Patch, *result.Trial, error) {
	defer o.Progress.End()
	a, err := prepare(ctx, o, t)
	if err != nil {
		return build.Patch{}, nil, err
	}
	defer a.builder.Close()
	if !a.trial.HasChange() {
		// All that can be switched is a framework's setting, or every call has to stay.
		if a.migration != nil {
			a.trial.Outcome = result.TrialIncomplete
		}
		return build.Patch{}, a.trial, nil
	}
	if a.migration != nil {
		a, err = a.run(ctx, o, t)
		if err != nil {
			return build.Patch{}, nil, err
		}
		if a.trial.Outcome == result.TrialBroken {
			return build.Patch{}, a.trial, nil
		}
	}
	o.Progress.Begin(progress.Stage{Title: "building the patched code", Total: 1})
	patch, err := a.builder.Patch(ctx, a.change, a.tests)
	if failure, ok := errors.AsType[*build.PatchBuildError](err); ok {
		return build.Patch{}, nil, explainBrokenPatch(failure)
	}
	if err != nil {
		return build.Patch{}, nil, err
	}
	if a.migration == nil {
		err = a.addRisks(ctx, o)
	}
	return patch, a.trial, err
}

func explainBrokenPatch(failure *build.PatchBuildError) error {
	const mostLines = 20
	where := ""
	if failure.Module != "" && failure.Module != "." {
		where = " of the module in " + failure.Module
	}
	return fmt.Errorf("%w%s:\n%s\nchange that code first, or leave what it uses as it is with --keep FILE[:LINE]",
		ErrPatchBreaksBuild, where, firstLines(failure.Output, mostLines))
}

// selection returns the code that the switch may change.
func (t TryOptions) selection(ctx context.Context, builder *build.Builder, code *build.Code) (swap.Selection, error) {
	keep, err := builder.Places(code, t.Keep)
	if err != nil {
		return swap.Selection{}, err
	}
	selection := swap.Selection{From: t.From, Keep: keep, ForMerging: true}
	// In a trial, the packages are only those to test.
	if t.Patch && len(t.Packages) > 0 {
		selection.Dirs, err = builder.PackageDirs(ctx, t.Packages)
	}
	return selection, err
}
