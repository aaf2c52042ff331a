package trial

import "github.com/marshalbench/marshalbench/internal/result"

// These counts decide that the swap breaks a test. A flaky test may reach one of them although
// the swap does nothing to it. Each comment gives the chance of that, if the test fails with the
// chance q in every run. verdict_test.go measures the rates of the whole procedure.
const (
	// passesOfSteadyTest is the number of passes without the swap that is enough if the test has
	// never failed there, and never passed under it. The chance is (q(1-q))⁴, at most 1 in 256.
	passesOfSteadyTest = 4
	// passesOfFlakyTest replaces it once the test is known to be flaky. Each pass would be
	// as likely on one side as on the other, so the chance is below 1 in 2⁸.
	passesOfFlakyTest = 8
	// failuresOfOneSide is the number of failures under the swap that is enough if the test never
	// fails without it, even if it also passes under the swap. That is how tests break with a
	// library that writes maps in random order. The chance is below 1 in 2⁶.
	failuresOfOneSide = 6
)

// A verdict is what the runs of a suspect show.
type verdict int

const (
	undecided verdict = iota
	broken
	flaky
)

// verdict decides as soon as the counts allow it.
func (s *suspect) verdict() verdict {
	before, after := s.runs.Before, s.runs.After
	switch {
	case after.Passed == 0 && before.Passed >= passesOfFlakyTest:
		return broken
	case after.Passed == 0 && before.Passed >= passesOfSteadyTest && !s.looksFlaky():
		return broken
	case before.Failed == 0 && after.Passed > 0 && after.Failed >= failuresOfOneSide:
		return broken
	case before.Failed > 0 && after.Passed > 0:
		return flaky
	}
	return undecided
}

// looksFlaky reports whether the suspect has failed without the swap, or in more than one way under it.
func (s *suspect) looksFlaky() bool {
	return s.runs.Before.Failed > 0 || len(s.failuresByLocation()) > 1
}

// isUnrepeated reports whether the suspect has failed only once under the swap, or passed
// only once without it. Further runs of the same kind are then unlikely to show anything.
func (s *suspect) isUnrepeated() bool { return s.runs.After.Failed <= 1 || s.runs.Before.Passed <= 1 }

// finalVerdict decides when there will be no further runs.
func (s *suspect) finalVerdict() verdict {
	before, after := s.runs.Before, s.runs.After
	switch v := s.verdict(); {
	case v != undecided:
		return v
	case before.Failed == 0 && after.Passed == 0:
		return broken // the time ran out, and no run says otherwise
	case before.Failed == 0 && after.Failed == 1:
		return flaky
	case before.Passed == 1 && before.Failed >= inPackages.patience:
		// It hardly ever passes, as when its first run leaves a file behind.
		return flaky
	}
	return undecided
}

// addSuspect puts a suspect in its list, once it has been run again.
func (c *comparison) addSuspect(s *suspect) {
	f := s.typicalFailure()
	noted := func(code result.TestReason) result.Test {
		return withNote(f.Test, note{code: code, runs: new(s.runs)})
	}
	v := s.finalVerdict()
	if v == broken && s.runs.Before.Failed == 0 && s.runs.After.Passed == 0 {
		c.broken = append(c.broken, f)
		return
	}
	f.Test = noted(result.FailsSometimes)
	switch {
	case v == broken:
		c.broken = append(c.broken, f)
	case f.Name == wholePackage && f.kind == result.TestCrashes:
		// The crash may be chance, but it kept the package's tests from running.
		c.tests.Incomplete = append(c.tests.Incomplete, noted(result.PackageCrashesSometimes))
	case v == flaky:
		c.flaky = append(c.flaky, f)
	default:
		c.tests.Incomplete = append(c.tests.Incomplete, noted(result.TooFewRuns))
	}
}
