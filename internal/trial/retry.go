package trial

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

const (
	// A test that fails by the toss of a coin gets through the rounds alone with a chance of 1 in 64.
	roundsAlone = 3
	// Rounds of whole packages stop early once they have taken roundsBudget.
	leastRounds, mostRounds = 2, 8
	roundsBudget            = 2 * time.Minute
)

// A suspect is a test that passed before the swap, and failed under it.
type suspect struct {
	failure
	// known is the name by which both sides know it.
	known string
	// before and after count its further runs.
	before, after tally
}

type tally struct{ passed, failed int }

// retry runs the suspects again on both sides, each time in a new process.
// First they run alone, which is quick and can convict them. Only their whole
// packages can acquit them, since a test may depend on those before it.
func (j Job) retry(ctx context.Context, suspects []*suspect) error {
	if len(suspects) == 0 {
		return nil
	}
	j.Begin("running " + units.Count(len(suspects), "test") + " again")
	open := slices.Clone(suspects)
	for round := 0; round < roundsAlone && len(open) > 0; round++ {
		if err := j.round(ctx, round, open, true); err != nil {
			return err
		}
		open = slices.DeleteFunc(open, func(s *suspect) bool { return s.before.passed <= round || s.after.failed <= round })
	}

	open = slices.DeleteFunc(slices.Clone(suspects), func(s *suspect) bool { return slices.Contains(open, s) })
	for _, s := range open {
		s.before, s.after = tally{}, tally{}
	}
	start := time.Now()
	for round := 0; round < mostRounds && len(open) > 0 && (round < leastRounds || time.Since(start) < roundsBudget); round++ {
		if err := j.round(ctx, round+1, open, false); err != nil {
			return err
		}
		open = slices.DeleteFunc(open, func(s *suspect) bool { return s.before.failed > 0 && s.after.passed > 0 })
	}
	return nil
}

// round runs each side once. They take turns to go first, or a test that fails
// every other time would always fail on the same side.
func (j Job) round(ctx context.Context, number int, suspects []*suspect, alone bool) error {
	var s selection
	for _, suspect := range suspects {
		s.packages, s.only = append(s.packages, suspect.Package), append(s.only, topLevel(suspect.known))
	}
	slices.Sort(s.only)
	if s.packages, s.only = slices.Compact(s.packages), slices.Compact(s.only); !alone || s.only[0] == "" {
		s.only = nil
	}
	for _, swapped := range []bool{number%2 == 0, number%2 != 0} {
		all, err := j.run(ctx, swapped, s)
		if err != nil {
			return err
		}
		for _, suspect := range suspects {
			t := &suspect.before
			if swapped {
				t = &suspect.after
			}
			switch all[suspect.Package].statusOf(suspect.known) {
			case failed:
				t.failed++
			case passed, skipped:
				t.passed++
			default:
			}
		}
	}
	return nil
}

type verdict int

const (
	broken verdict = iota
	flaky
	unclear
)

// verdict does not excuse a test for passing now and then: with a library that
// writes maps in random order, that is how tests break.
func (s *suspect) verdict() (_ verdict, note string) {
	before, after := s.before, s.after
	counts := fmt.Sprintf("it failed %d of %d times under the swap, and %d of %d without it",
		after.failed+1, after.failed+after.passed+1, before.failed, before.failed+before.passed+1)
	switch {
	case before.failed == 0 && after.passed == 0:
		return broken, ""
	case s.Name == "" && s.kind == result.TestCrashes && (before.failed > 0 || after.failed == 0):
		return unclear, counts + ", and its tests were not compared"
	case before.failed > 0 && (after.passed > 0 || before.failed >= before.passed), after.failed == 0:
		return flaky, counts
	case after.failed == 1 && after.passed > 0:
		return unclear, counts + ", which is too seldom to tell why"
	}
	return broken, counts
}
