package tune

import (
	"context"
	"errors"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// An Example is a finding whose input can be run again.
type Example struct {
	result.Finding
	// Run returns what the input shows in the finding's place with the candidate's options.
	// The error is [check.ErrNotRun] if the worker cannot run it with them.
	Run func(context.Context, catalog.Candidate) ([]result.Finding, error)
}

// A Fixer finds the options that remove the findings of one library.
type Fixer struct {
	// Fixed names the options that may not be changed.
	Fixed []string
	// AnyDirection also tries the values that lead away from encoding/json, for another baseline.
	AnyDirection bool

	// lastFix has what has removed each cause last time. Most causes have one fix wherever they show.
	lastFix map[cause.Cause][]candidate.Option
}

// Changes returns the options that the Fixer could set on a candidate. Those that lead
// to encoding/json's behaviour are apart from the others.
func (f *Fixer) Changes(c catalog.Candidate) (compatible, others []candidate.Option) {
	for _, option := range c.Options() {
		change := c.Value(option.Name).Opposite()
		switch {
		case !option.Searchable || slices.Contains(f.Fixed, option.Name):
		case change.Off != option.Compatible:
			compatible = append(compatible, change)
		case f.AnyDirection:
			others = append(others, change)
		}
	}
	return compatible, others
}

// Fix returns the options that together remove an example's finding, each of which is needed
// for that. There are none if no option removes it. The error is [check.ErrNotRun]
// if nothing can be said: the candidate does not show the finding again, or runs with no other options.
func (f *Fixer) Fix(ctx context.Context, c catalog.Candidate, e Example) ([]candidate.Option, error) {
	shown, err := e.Run(ctx, c)
	if err != nil {
		return nil, err
	}
	if len(shown) == 0 {
		return nil, check.ErrNotRun
	}

	t := &attempts{candidate: c, example: e}
	compatible, others := f.Changes(c)
	sets := [][]candidate.Option{f.lastFix[e.FullCause()], compatible}
	if f.AnyDirection {
		// With another baseline, one of the compatible values may itself make a difference.
		for _, option := range slices.Concat(compatible, others) {
			sets = append(sets, []candidate.Option{option})
		}
	}
	for _, set := range sets {
		set = t.removing(ctx, set)
		if len(set) == 0 {
			continue
		}
		fix := t.needed(ctx, nil, set)
		if f.lastFix == nil {
			f.lastFix = map[cause.Cause][]candidate.Option{}
		}
		f.lastFix[e.FullCause()] = fix
		return fix, t.err
	}
	if t.err == nil && t.runs == 0 && t.refusals > 0 {
		return nil, check.ErrNotRun
	}
	return nil, t.err
}

// WithCompanions returns a fix with the options that keep it from bringing a difference
// of its own, if they remove the finding together too.
func WithCompanions(ctx context.Context, c catalog.Candidate, e Example, fix []candidate.Option) ([]candidate.Option, error) {
	var all []candidate.Option
	for _, option := range fix {
		all = append(all, option)
		companion := c.Option(option.Name).GoesWith
		if companion != "" && !option.Off && c.With(fix...).Value(companion).Off {
			all = append(all, candidate.Option{Name: companion})
		}
	}
	t := &attempts{candidate: c, example: e}
	if len(all) > len(fix) && t.removes(ctx, all) {
		return all, nil
	}
	return fix, t.err
}

// attempts runs one example with several sets of options. After an error, no set removes the finding.
type attempts struct {
	candidate catalog.Candidate
	example   Example
	err       error
	// runs counts the sets that gave a result, and refusals those that could not be run.
	runs, refusals int
}

// removing returns the options if together they remove the finding, and else nil.
// It leaves out those that cannot be run, since the library's version may lack some.
func (t *attempts) removing(ctx context.Context, options []candidate.Option) []candidate.Option {
	refusalsBefore := t.refusals
	if len(options) == 0 || t.removes(ctx, options) {
		return options
	}
	if t.refusals == refusalsBefore {
		return nil
	}
	runnable := lists.Filter(options, func(option candidate.Option) bool {
		runsBefore := t.runs
		t.removes(ctx, []candidate.Option{option})
		return t.runs > runsBefore
	})
	if len(runnable) > 0 && t.removes(ctx, runnable) {
		return runnable
	}
	return nil
}

func (t *attempts) removes(ctx context.Context, options []candidate.Option) bool {
	if t.err != nil {
		return false
	}
	shown, err := t.example.Run(ctx, t.candidate.With(options...))
	if errors.Is(err, check.ErrNotRun) {
		t.refusals++
		return false
	}
	t.runs++
	t.err = err
	return err == nil && len(shown) == 0
}

// needed returns those of the options that it takes to remove the finding, beside the
// given ones. All of them must remove it, and the given ones alone must not. Where
// either of two would do, it keeps the earlier, since the catalog lists narrow options first.
func (t *attempts) needed(ctx context.Context, given, options []candidate.Option) []candidate.Option {
	if len(options) == 1 {
		return options
	}
	first, second := options[:len(options)/2], options[len(options)/2:]
	if t.removes(ctx, slices.Concat(given, first)) {
		return t.needed(ctx, given, first)
	}
	ofSecond := t.needed(ctx, slices.Concat(given, first), second)
	if t.removes(ctx, slices.Concat(given, ofSecond)) {
		return ofSecond
	}
	return slices.Concat(t.needed(ctx, slices.Concat(given, ofSecond), first), ofSecond)
}
