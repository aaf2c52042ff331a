package run

import (
	"cmp"
	"context"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/units"
)

const (
	// defaultLayouts is few, since each has to be linked again for every library after every edit.
	defaultLayouts = 3
	// leastTimeForLayouts is the --time below which noise is larger than what layouts change.
	leastTimeForLayouts = 100 * time.Millisecond
)

// addLayouts links the candidates' workers again, with their functions in other orders.
func (s stages) addLayouts(ctx context.Context, candidates []checkedCandidate) error {
	if s.Precision == 0 && s.Time < leastTimeForLayouts {
		return nil
	}
	wanted := cmp.Or(s.layouts, defaultLayouts)
	var binaries []*build.Binary
	for _, c := range candidates {
		binaries = append(binaries, c.binary)
	}
	begin := func(links int) { s.begin("linking "+units.Count(links, "other layout"), links) }
	return build.AddLayouts(ctx, binaries, wanted, begin, func() { s.Progress.Advance(1) })
}

// startersOf returns a function that starts a program's workers, for each of its layouts.
func startersOf(program process.Program, layouts []string) []measure.StartFunc {
	var starters []measure.StartFunc
	for _, path := range layouts {
		inLayout := program
		inLayout.Path = path
		starters = append(starters, func(ctx context.Context, c measure.Condition) (measure.Worker, error) {
			worker, err := c.Apply(inLayout).Start(ctx)
			if err != nil {
				return nil, err // and not a nil pointer in an interface
			}
			return worker, nil
		})
	}
	return starters
}
