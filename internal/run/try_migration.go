package run

import (
	"cmp"
	"context"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// runMigration is [preparedTrial.run] for a migration. The risks and the benchmarks are of the switch that the tests have settled.
func (a *preparedTrial) runMigration(ctx context.Context, o Options, t TryOptions) (*preparedTrial, error) {
	a, err := a.proveAndTest(ctx, o, t)
	if err != nil {
		return nil, err
	}
	if err := a.addRisks(ctx, o); err != nil {
		return nil, err
	}
	benchmarks, err := a.planBenchmarks(ctx, o, t.Bench)
	if err != nil {
		return nil, err
	}
	return a, a.conclude(ctx, benchmarks)
}

// proveAndTest checks a migration on the user's types, and then runs the tests. If the switch
// breaks tests that pass with encoding/json's errors, it returns the trial that has those errors.
func (a *preparedTrial) proveAndTest(ctx context.Context, o Options, t TryOptions) (*preparedTrial, error) {
	if err := a.addProof(ctx); err != nil || len(a.trial.Migration.Failures) > 0 {
		return a, err
	}
	if err := a.addTests(ctx, o, t); err != nil || len(a.trial.Broken) == 0 {
		return a, err
	}

	broken := brokenTests(a.trial)
	changed := a.migration.withLegacyErrors(ctx)
	if changed == nil {
		return a, nil
	}
	// A broken test may have ended before it wrote all its documents.
	if len(changed.writtenChanges.missing) > 0 {
		if err := changed.compareWritten(ctx); err != nil {
			return a, err
		}
	}
	again := &preparedTrial{builder: a.builder, code: a.code, patterns: a.patterns, migration: changed}
	if err := again.plan(ctx, o, t); err != nil {
		return a, err
	}
	if err := again.addTests(ctx, o, t); err != nil {
		return a, err
	}
	stillBroken := brokenTests(again.trial)
	mended := lists.Without(broken, stillBroken)
	if len(mended) == 0 || len(stillBroken) >= len(broken) {
		return a, nil
	}
	// The patch names the test beside the option. A comment changes nothing that was tested.
	changed.blameLegacyErrorsOn(mended[0])
	tested := again.trial
	if err := again.plan(ctx, o, t); err != nil {
		return a, err
	}
	again.trial = tested
	return again, again.addProof(ctx)
}

func (a *preparedTrial) addProof(ctx context.Context) (err error) {
	a.trial.Migration, err = a.migration.prove(ctx, a.change)
	return err
}

// brokenTests names the tests that the switch breaks, or their packages.
func brokenTests(t *result.Trial) []string {
	var names []string
	for _, group := range t.Broken {
		for _, test := range group.Tests {
			names = append(names, cmp.Or(test.Name, test.Package))
		}
	}
	return names
}
