// Package trial runs a user's tests before and after a swap, and tells what the
// swap broke from what was broken already or fails by chance.
//
// It never passes what it did not see pass: a test that timed out, or that did
// not run under the swap, makes the trial incomplete.
package trial

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

// A Job is tests to compare.
type Job struct {
	// GoTest runs go test with the arguments. A test that fails may make it return an error.
	GoTest   func(ctx context.Context, swapped bool, out io.Writer, args ...string) error
	Packages []string
	Args     Args
	// Begin is told what starts, and Done of each package that has been tested.
	Begin func(title string)
	Done  func()
}

// A Report is what became of the tests.
type Report struct {
	result.Tests
	// Working has the packages in which a test passes without the swap. Only those can tell anything about it.
	Working []string
}

// Run compares the tests.
func Run(ctx context.Context, job Job) (Report, error) {
	all := selection{packages: job.Packages}
	job.Begin("testing as it is")
	before, err := job.run(ctx, false, all)
	if err != nil {
		return Report{}, err
	}
	job.Begin("testing with the swap")
	after, err := job.run(ctx, true, all)
	if err != nil {
		return Report{}, err
	}

	c := compare(before, after)
	if err := job.retry(ctx, c.suspects); err != nil {
		return Report{}, err
	}
	for _, s := range c.suspects {
		var v verdict
		switch v, s.Note = s.verdict(); v {
		case broken:
			c.failures = append(c.failures, s.failure)
		case flaky:
			c.Flaky = append(c.Flaky, s.Test)
		case unclear:
			c.Incomplete = append(c.Incomplete, s.Test)
		}
	}
	c.Broken = byCause(c.failures)
	working := slices.DeleteFunc(slices.Sorted(maps.Keys(before)), func(path string) bool { return !before[path].hasPass() })
	return Report{c.Tests, working}, nil
}

// run goes on after a test that ends its process, with those that it kept from running.
func (j Job) run(ctx context.Context, swapped bool, s selection) (outcomes, error) {
	const mostCrashes = 20
	all, err := j.runOnce(ctx, swapped, s)
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(all)) {
		o := all[path]
		for range mostCrashes {
			if !o.died || o.statusOf("") == failed {
				break
			}
			ended := o.endedTests()
			if len(s.only) > 0 && slices.Equal(s.only, ended) {
				break
			}
			rest, err := j.runOnce(ctx, swapped, selection{packages: []string{path}, only: s.only, except: ended})
			if err != nil {
				return nil, err
			}
			o.resume(rest[path])
		}
	}
	return all, nil
}

func (j Job) runOnce(ctx context.Context, swapped bool, s selection) (outcomes, error) {
	r := &recorder{packages: outcomes{}, builds: map[string]string{}, done: j.Done}
	err := j.GoTest(ctx, swapped, r, j.Args.command(s)...)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	for _, o := range r.packages {
		if len(o.innermost(failed)) > 0 || o.timedOut {
			return r.packages, nil
		}
	}
	if err != nil {
		return nil, fmt.Errorf("go test: %w", err)
	}
	return r.packages, nil
}
