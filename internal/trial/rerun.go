package trial

import (
	"context"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A round runs tests once on each side, each time in a new process.
const (
	// isolatedRounds is the number of rounds in which the new failures run on their
	// own. A test that fails half the time, whatever the side, looks broken in all
	// of them with a chance of 1 in 64.
	isolatedRounds = 3

	// Rounds of whole packages go on until maxPackageRounds. They stop early once
	// they have taken packageRoundsBudget, but not before minPackageRounds.
	minPackageRounds    = 2
	maxPackageRounds    = 8
	packageRoundsBudget = 2 * time.Minute
)

// A newFailure is a test that passed in the first run before the swap, and failed
// in the first run under it.
type newFailure struct {
	failure
	// commonName is the test's name, or that of its closest parent that exists on both sides.
	commonName string
	// before and after count its reruns on each side, without the first run.
	before, after runCounts
}

type runCounts struct{ passed, failed int }

func (c runCounts) total() int { return c.passed + c.failed }

// rerun runs the new failures again, and counts their results.
//
// They first run on their own, which is quick, and is enough to show that a test
// is broken. It cannot show that a test is sound, because a test may fail only after
// others have run. So those that are left run again with their whole packages.
func (j Job) rerun(ctx context.Context, failures []*newFailure) error {
	if len(failures) == 0 {
		return nil
	}
	j.Begin("running " + units.Count(len(failures), "test") + " again")
	confirmed, err := j.rerunIsolated(ctx, failures)
	if err != nil {
		return err
	}
	var unconfirmed []*newFailure
	for _, f := range failures {
		if !slices.Contains(confirmed, f) {
			// Runs on its own are not comparable with runs in its package, so count afresh.
			f.before = runCounts{}
			f.after = runCounts{}
			unconfirmed = append(unconfirmed, f)
		}
	}
	return j.rerunPackages(ctx, unconfirmed)
}

// rerunIsolated runs only the failures. It returns those that passed before the
// swap and failed under it in every round.
func (j Job) rerunIsolated(ctx context.Context, failures []*newFailure) ([]*newFailure, error) {
	consistent := slices.Clone(failures)
	for round := 1; round <= isolatedRounds && len(consistent) > 0; round++ {
		selected := selection{packages: packagesOf(consistent), only: topLevelTestsOf(consistent)}
		if err := j.runRound(ctx, sideOrder(round-1), selected, consistent); err != nil {
			return nil, err
		}
		consistent = slices.DeleteFunc(consistent, func(f *newFailure) bool {
			return f.before.passed < round || f.after.failed < round
		})
	}
	return consistent, nil
}

// rerunPackages runs the whole packages of the failures.
func (j Job) rerunPackages(ctx context.Context, failures []*newFailure) error {
	undecided := slices.Clone(failures)
	start := time.Now()
	for round := 1; round <= maxPackageRounds && len(undecided) > 0; round++ {
		if round > minPackageRounds && time.Since(start) >= packageRoundsBudget {
			break
		}
		if err := j.runRound(ctx, sideOrder(round), selection{packages: packagesOf(undecided)}, undecided); err != nil {
			return err
		}
		// A test that has both passed and failed on each side is flaky, whatever later rounds show.
		undecided = slices.DeleteFunc(undecided, func(f *newFailure) bool {
			return f.before.failed > 0 && f.after.passed > 0
		})
	}
	return nil
}

// sideOrder makes the sides take turns to go first. Otherwise a test that fails
// on every second run would always fail on the same side.
func sideOrder(turn int) []side {
	if turn%2 == 0 {
		return []side{underSwap, beforeSwap}
	}
	return []side{beforeSwap, underSwap}
}

// runRound runs the selected tests on each side, and counts the results of the failures.
func (j Job) runRound(ctx context.Context, order []side, selected selection, failures []*newFailure) error {
	for _, on := range order {
		results, err := j.run(ctx, on, selected)
		if err != nil {
			return err
		}
		for _, f := range failures {
			f.count(on, results[f.Package].statusOf(f.commonName))
		}
	}
	return nil
}

// count adds one rerun. A run in which the test did not end is not counted.
func (f *newFailure) count(on side, s status) {
	counts := &f.before
	if on == underSwap {
		counts = &f.after
	}
	switch s {
	case failed:
		counts.failed++
	case passed, skipped:
		counts.passed++
	}
}

// packagesOf returns the packages of failures, which are ordered by package.
func packagesOf(failures []*newFailure) []string {
	var packages []string
	for _, f := range failures {
		packages = append(packages, f.Package)
	}
	return slices.Compact(packages)
}

// topLevelTestsOf returns the sorted names of the top-level tests that the failures
// are in. If a package itself failed, it returns nil, which selects all tests.
func topLevelTestsOf(failures []*newFailure) []string {
	var names []string
	for _, f := range failures {
		if f.commonName == wholePackage {
			return nil
		}
		names = append(names, topLevelTest(f.commonName))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A failureClass is what the reruns show about a new failure.
type failureClass int

const (
	broken failureClass = iota
	flaky
	inconclusive
)

// classify decides from the reruns whether the swap broke the test.
//
// A test that passes now and then under the swap can still be broken. That is just
// how tests break with a library that writes maps in random order.
func (f *newFailure) classify() (failureClass, note) {
	before, after := f.before, f.after
	noteWith := func(code noteCode) note {
		// The first run passed before the swap and failed under it.
		return note{
			code:       code,
			runsBefore: runCounts{passed: before.passed + 1, failed: before.failed},
			runsAfter:  runCounts{passed: after.passed, failed: after.failed + 1},
		}
	}
	packageCrashed := f.Name == wholePackage && f.kind == result.TestCrashes
	neverFailedAgain := after.failed == 0
	switch {
	case before.failed == 0 && after.passed == 0:
		return broken, note{code: noNote}
	case packageCrashed && (before.failed > 0 || neverFailedAgain):
		// The crash may be chance, but it kept the package's tests from running.
		return inconclusive, noteWith(packageCrashesSometimes)
	case neverFailedAgain:
		return flaky, noteWith(failsSometimes)
	case before.failed > 0 && (after.passed > 0 || before.failed >= before.passed):
		// It has mixed results on both sides, or fails at least half the time without the swap.
		return flaky, noteWith(failsSometimes)
	case after.failed == 1 && after.passed > 0:
		return inconclusive, noteWith(failsTooSeldom)
	}
	return broken, noteWith(failsSometimes)
}
