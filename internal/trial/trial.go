// Package trial runs a user's tests before and after a swap, and finds out which
// tests the swap broke.
//
// It runs go test -json once on each side and compares the results, test by test:
//
//	before  after    outcome
//	pass    pass     passed
//	pass    fail     run again on both sides, then broken or flaky
//	fail    fail     run again without the swap; if it then passes, as in the line above
//	fail    other    failed already, so not the swap's doing
//	pass    missing  incomplete
//
// A failure is run again (rerun.go) until the counts tell a broken test from one that
// fails by chance (verdict.go). The failures are then grouped by cause (causes.go), so
// that fifty tests that print one error are reported as one problem.
//
// A test counts as passed only if it was seen to pass. One that timed out, skipped
// itself or did not run under the swap makes the trial incomplete.
package trial

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Job says which tests to compare, and how to run them.
type Job struct {
	// GoTest runs go test with the arguments, on the swapped code or on the
	// original, and writes its output to out. It may return an error when a test fails.
	GoTest   func(ctx context.Context, swapped bool, out io.Writer, args ...string) error
	Packages []string
	Args     Args
	// Locate, if set, returns the path of a file that a package's tests name, as reports show it, or "".
	Locate func(pkg, file string) string
	// Begin is called at the start of each phase, with a title to show.
	Begin func(title string)
	// Done is called each time the tests of a package end.
	Done func()
}

// A Report is the outcome of a trial.
type Report struct {
	result.Tests
	// Working lists the packages in which at least one test passes without the
	// swap. Only those can show anything about it.
	Working []string

	// before is the first run without the swap.
	before runResult
}

// A side is one of the two versions of the code that are compared.
type side bool

const (
	beforeSwap side = false
	underSwap  side = true
)

// Run runs the tests on both sides and compares them.
func Run(ctx context.Context, job Job) (Report, error) {
	everything := selection{packages: job.Packages}
	job.Begin("testing as it is")
	before, err := job.run(ctx, beforeSwap, everything)
	if err != nil {
		return Report{}, err
	}
	job.Begin("testing with the swap")
	after, err := job.run(ctx, underSwap, everything)
	if err != nil {
		return Report{}, err
	}

	c := compare(before, after)
	if err := job.rerun(ctx, c); err != nil {
		return Report{}, err
	}

	report := Report{Tests: c.tests, before: before}
	report.Broken = groupByCause(job.located(c.broken))
	report.AlreadyFailed = withSharedMessages(job.located(c.alreadyFailed))
	report.Flaky = withSharedMessages(job.located(c.flaky))
	for _, path := range before.paths() {
		if before[path].hasPassingTest() {
			report.Working = append(report.Working, path)
		}
	}
	return report, nil
}

// located returns the failures with the file and line at which each was reported.
func (j Job) located(failures []failure) []failure {
	return lists.Map(failures, func(f failure) failure {
		file, line := f.fileAndLine()
		if file != "" && j.Locate != nil {
			f.File = j.Locate(f.Package, file)
		}
		if f.File != "" {
			f.Line = line
		}
		return f
	})
}

// maxRestarts is how often the tests of one package are restarted after a crash.
const maxRestarts = 20

// run runs the selected tests on one side. A test that crashes its process keeps
// the later tests from running, so run starts those again in a new process.
func (j Job) run(ctx context.Context, on side, selected selection) (runResult, error) {
	results, err := j.runOnce(ctx, on, selected)
	if err != nil {
		return nil, err
	}
	for _, path := range results.paths() {
		pkg := results[path]
		for range maxRestarts {
			// A crash outside any test, as in init, would only happen again.
			if !pkg.crashed || pkg.statusOf(wholePackage) == failed {
				break
			}
			ended := pkg.endedTests()
			if len(selected.only) > 0 && slices.Equal(selected.only, ended) {
				break
			}
			remaining := selection{packages: []string{path}, only: selected.only, except: ended}
			restarted, err := j.runOnce(ctx, on, remaining)
			if err != nil {
				return nil, err
			}
			pkg.addRestart(restarted[path])
		}
	}
	return results, nil
}

// runOnce runs go test once. It returns an error only if go test failed for a
// reason that its results do not show, such as a wrong flag.
func (j Job) runOnce(ctx context.Context, on side, selected selection) (runResult, error) {
	events := newEventReader(j.Done)
	err := j.GoTest(ctx, on == underSwap, events, j.Args.goTestArgs(selected)...)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil && !events.results.hasFailure() {
		return nil, fmt.Errorf("go test: %w", err)
	}
	return events.results, nil
}
