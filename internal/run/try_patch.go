package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// Patch returns the switch as a diff, with a trial that has no tests and no outcome.
func Patch(ctx context.Context, o Options, t TryOptions) (build.Patch, *result.Trial, error) {
	defer o.Progress.End()
	a, err := prepare(ctx, o, t)
	if err != nil {
		return build.Patch{}, nil, err
	}
	defer a.builder.Close()
	patch, err := a.builder.Patch(ctx, a.change)
	return patch, a.trial, err
}

// selection returns the code that the switch may change.
func (a *preparedTrial) selection(_ context.Context, _ Options, t TryOptions, _ *build.Code) (swap.Selection, error) {
	return swap.Selection{From: t.From}, nil
}

func (a *preparedTrial) addPatchEffects(context.Context, Options) error { return nil }
