package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/revision"
	"github.com/marshalbench/marshalbench/internal/trial"
)

// addTests runs the user's tests on both sides, and adds their results to the trial.
func (a *preparedTrial) addTests(ctx context.Context, o Options, t TryOptions) error {
	report, err := trial.Run(ctx, trial.Job{
		GoTest: a.tests.Run, Packages: a.patterns, Args: t.Args,
		Locate: a.tests.Locate,
		Begin: func(title string) {
			o.Progress.Begin(progress.Stage{Title: title, Total: int64(len(a.tests.Packages))})
		},
		Done: func() { o.Progress.Advance(1) },
	})
	if err != nil {
		return err
	}
	a.trial.Tests = report.Tests
	a.trial.Dir = revision.DirInRepository(ctx, o.Dir)
	// If no test passes even without the swap, the report should blame that, and not untested call sites.
	if len(report.Working) > 0 {
		a.countTested(report.Working)
	}
	a.trial.UnswappedBuilds, err = a.tests.UnswappedBuilds(ctx)
	return err
}
