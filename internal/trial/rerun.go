package trial

import (
	"context"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A phase is a series of rounds. A round runs some tests once, each time in a new process.
type phase struct {
	// Rounds go on until maxRounds. They stop once they have taken the budget, but not before minRounds.
	minRounds, maxRounds int
	budget               time.Duration
	// patience is the number of rounds after which a suspect is given up if [suspect.isUnrepeated].
	patience int
	// wholePackages is set if the other tests of the suspects' packages run too.
	wholePackages bool
}

var (
	// withoutSwap looks for a pass among the tests that failed on both sides. One that fails 3 times in
	// 10 stays hidden with a chance of 1 in 170,000, and one that fails half the time with 1 in 1,024.
	withoutSwap = phase{minRounds: 1, maxRounds: 9, budget: time.Minute}
	// In 32 rounds, a test that fails half the time has its passesOfFlakyTest with a chance of 99.9%.
	onTheirOwn = phase{minRounds: 3, maxRounds: 32, budget: 2 * time.Minute, patience: 3}
	inPackages = phase{minRounds: 2, maxRounds: 32, budget: 2 * time.Minute, patience: 8, wholePackages: true}
)

// allows reports whether a phase that began at start may have a round of this number, counted from 1.
func (p phase) allows(round int, start time.Time) bool {
	return round <= p.minRounds || round <= p.maxRounds && time.Since(start) < p.budget
}

// rerun runs the failures again, and puts each in its list.
//
// They first run on their own, which is quick, and is enough to show that a test
// is broken. It cannot show that a test is sound, because a test may fail only after
// others have run. So those that are left run again with their whole packages.
func (j Job) rerun(ctx context.Context, c *comparison) error {
	if count := len(c.suspects) + len(c.failOnBothSides); count > 0 {
		j.Begin("running " + units.Count(count, "test") + " again")
	}
	if err := j.lookForPasses(ctx, c.failOnBothSides); err != nil {
		return err
	}
	suspects := slices.Clone(c.suspects)
	for _, s := range c.failOnBothSides {
		if s.runs.Before.Passed > 0 {
			suspects = append(suspects, s)
		} else {
			c.alreadyFailed = append(c.alreadyFailed, s.asOldFailure())
		}
	}

	firstRuns := lists.Map(suspects, func(s *suspect) suspect { return *s })
	if err := j.runPhase(ctx, onTheirOwn, suspects); err != nil {
		return err
	}
	var left []*suspect
	for i, s := range suspects {
		// A test that failed on both sides is cleared by a pass under the swap.
		isCleared := s.verdict() == flaky && firstRuns[i].runs.Before.Failed > 0
		if s.verdict() == broken || isCleared {
			continue
		}
		// On its own, a test may fail on both sides or on neither for lack of the others. So those
		// runs are forgotten, unless they have repeated a failure that only the swapped code has.
		if s.runs.Before.Failed > 0 || s.runs.After.Failed == 1 {
			*s = firstRuns[i]
		}
		left = append(left, s)
	}
	if err := j.runPhase(ctx, inPackages, left); err != nil {
		return err
	}
	for _, s := range suspects {
		c.addSuspect(s)
	}
	return nil
}

// lookForPasses runs tests without the swap, each until it has passed.
func (j Job) lookForPasses(ctx context.Context, failing []*suspect) error {
	start := time.Now()
	for round := 1; len(failing) > 0 && withoutSwap.allows(round, start); round++ {
		if err := j.runRound(ctx, withoutSwap, []side{beforeSwap}, failing); err != nil {
			return err
		}
		failing = lists.Filter(failing, func(s *suspect) bool { return s.runs.Before.Passed == 0 })
	}
	return nil
}

// runPhase runs suspects on both sides, each until it has a verdict or is given up.
func (j Job) runPhase(ctx context.Context, p phase, open []*suspect) error {
	start := time.Now()
	for round := 1; len(open) > 0 && p.allows(round, start); round++ {
		if err := j.runRound(ctx, p, sideOrder(round), open); err != nil {
			return err
		}
		open = lists.Filter(open, func(s *suspect) bool {
			isGivenUp := round >= p.patience && s.isUnrepeated()
			return s.verdict() == undecided && !isGivenUp
		})
	}
	return nil
}

// sideOrder makes the sides take turns to go first. Otherwise a test that fails
// on every second run would always fail on the same side.
func sideOrder(turn int) []side {
	if turn%2 == 0 {
		return []side{beforeSwap, underSwap}
	}
	return []side{underSwap, beforeSwap}
}

// runRound runs the suspects once on each of the sides, and counts their results.
func (j Job) runRound(ctx context.Context, p phase, sides []side, suspects []*suspect) error {
	// A package that has failed outside its tests needs all of them, but the other packages do not.
	needsAllTests := func(s *suspect) bool { return p.wholePackages || s.commonName == wholePackage }
	for _, batch := range lists.GroupBy(suspects, needsAllTests) {
		selected := selection{packages: sortedSet(batch, func(s *suspect) string { return s.pkg })}
		if !needsAllTests(batch[0]) {
			selected.only = sortedSet(batch, func(s *suspect) string { return topLevelTest(s.commonName) })
		}
		for _, on := range sides {
			results, err := j.run(ctx, on, selected)
			if err != nil {
				return err
			}
			for _, s := range batch {
				s.count(on, results[s.pkg])
			}
		}
	}
	return nil
}

func sortedSet(suspects []*suspect, nameOf func(*suspect) string) []string {
	names := lists.Map(suspects, nameOf)
	slices.Sort(names)
	return slices.Compact(names)
}
