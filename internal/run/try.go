package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/benchmark"
	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/trial"
)

// TryOptions say what to switch to, and what to test.
type TryOptions struct {
	Candidate catalog.Candidate
	// Packages are patterns. Without any, all of the user's packages are tested.
	Packages []string
	// GoTestArgs are the user's arguments for go test, and Args their parsed form.
	GoTestArgs []string
	Args       trial.Args
	// From names the libraries whose calls are rewritten. FromGiven is set if the user has
	// named them. Only then does it also limit which frameworks are switched.
	From      []string
	FromGiven bool
	// Keep has the places to leave as they are, as FILE or FILE:LINE.
	Keep []string
	// Patch is set if the switch is printed. Only a migration is then tested too.
	Patch bool
	Bench BenchOptions
}

// isPlainUpgrade reports whether only the version of Go is to change.
func (t TryOptions) isPlainUpgrade() bool {
	return t.Candidate.Toolchain != "" && t.Candidate.IsStandard() && !t.FromGiven
}

// A preparedTrial is the user's modules, switched and ready to be tested.
type preparedTrial struct {
	builder *build.Builder
	code    *build.Code
	// candidate has the options that a migration has chosen.
	candidate catalog.Candidate
	change    *build.Switch
	tests     *build.Tests
	// migration is set for the configuration auto.
	migration *migration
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
	// Where all that can be switched is a framework's setting, both sides would be the same.
	if !a.trial.HasChange() {
		a.trial.Outcome = result.TrialIncomplete
		return a.trial, nil
	}
	a, err = a.run(ctx, o, t)
	if err != nil {
		return nil, err
	}
	return a.trial, nil
}

// run gives the trial its outcome. It returns the trial that has it, since a migration may change on the way.
func (a *preparedTrial) run(ctx context.Context, o Options, t TryOptions) (*preparedTrial, error) {
	// This comes first, so that a bad --bench is refused before any test runs.
	benchmarks, err := a.planBenchmarks(ctx, o, t.Bench)
	if err != nil {
		return nil, err
	}
	if a.migration != nil {
		return a.runMigration(ctx, o, t)
	}
	if err := a.addRisks(ctx, o); err != nil {
		return nil, err
	}
	if err := a.addTests(ctx, o, t); err != nil {
		return nil, err
	}
	return a, a.conclude(ctx, benchmarks)
}

// conclude runs the benchmarks, if there are any, and decides the outcome.
func (a *preparedTrial) conclude(ctx context.Context, benchmarks *benchmark.Job) (err error) {
	a.trial.DependentModules = a.builder.DependentModules(a.change)
	if benchmarks != nil {
		a.trial.Benchmarking, err = benchmark.Run(ctx, *benchmarks)
	}
	a.trial.Outcome = decide.Trial(a.trial)
	return err
}

// countTested notes how much of the switch is compiled into the tests of some packages.
func (a *preparedTrial) countTested(packages []string) {
	a.trial.Tested = a.tests.Sites(packages)
	for i := range a.trial.Frameworks {
		f := &a.trial.Frameworks[i]
		f.Tested = f.Status == result.SwitchedByTag && a.tests.HasModule(packages, f.Module)
	}
}
