package trial

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// AddOwnCalls runs some packages of a report once more, with a swap that also covers the JSON calls in
// their tests. Such a call may stand for one in the user's program, as when a test marshals a value and
// compares it with a string. The tests that only this breaks are added to the report's.
func (r *Report) AddOwnCalls(ctx context.Context, job Job) error {
	job.Begin("testing with the tests' own calls swapped too")
	after, err := job.run(ctx, underSwap, selection{packages: job.Packages})
	if err != nil {
		return err
	}
	before := runResult{}
	for _, path := range job.Packages {
		// A test that does not build in this form shows nothing about the switch.
		if r.before[path] != nil && after[path] != nil && after[path].buildError == "" {
			before[path] = r.before[path]
		}
	}

	c := compare(before, after)
	c.failOnBothSides = nil // the report has them
	if err := job.rerun(ctx, c); err != nil {
		return err
	}
	for _, group := range groupByCause(job.located(c.broken)) {
		group.OwnCalls = true
		r.Broken = append(r.Broken, group)
	}
	r.Passed -= r.countPassedAmong(c.broken)
	return nil
}

// countPassedAmong counts the top-level tests of some failures that passed without the swap.
func (r *Report) countPassedAmong(failures []failure) int {
	topLevel := lists.Map(failures, func(f failure) result.Test {
		return result.Test{Package: f.Package, Name: topLevelTest(f.Name)}
	})
	hadPassed := func(t result.Test) bool {
		return t.Name != wholePackage && r.before[t.Package].statusOf(t.Name) == passed
	}
	return len(lists.Filter(lists.Distinct(topLevel), hadPassed))
}
