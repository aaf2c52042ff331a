package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/revision"
	"github.com/marshalbench/marshalbench/internal/trial"
)

// addTests runs the user's tests on both sides, and adds their results to the trial.
func (a *preparedTrial) addTests(ctx context.Context, o Options, t TryOptions) error {
	report, err := trial.Run(ctx, testJob(o, t, a.tests, a.patterns))
	if err != nil {
		return err
	}
	// A switch that is known to break tests needs no further search for a break.
	if len(report.Broken) == 0 && a.trial.Sites > 0 {
		if err := a.addOwnCalls(ctx, o, t, &report); err != nil {
			return err
		}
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

// addOwnCalls adds the tests that fail once their own JSON calls, which the switch leaves, are swapped too.
func (a *preparedTrial) addOwnCalls(ctx context.Context, o Options, t TryOptions, report *trial.Report) error {
	tests, err := a.tests.WithOwnCalls(ctx, a.change)
	if err != nil || tests == nil {
		return err
	}
	return report.AddOwnCalls(ctx, testJob(o, t, tests, tests.Packages))
}

func testJob(o Options, t TryOptions, tests *build.Tests, patterns []string) trial.Job {
	return trial.Job{
		GoTest: tests.Run, Packages: patterns, Args: t.Args, Locate: tests.Locate,
		Begin: func(title string) {
			o.Progress.Begin(progress.Stage{Title: title, Total: int64(len(tests.Packages))})
		},
		Done: func() { o.Progress.Advance(1) },
	}
}
