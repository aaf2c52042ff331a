package trial

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A note explains the category that a test is reported in. [note.String] words it.
// Which of the fields are set depends on the code.
type note struct {
	code result.TestReason
	// side is the run that was cut short.
	side side
	// running are the tests that were running at a timeout.
	running []string
	// subtestsBefore and subtestsAfter count a test's subtests on each side.
	subtestsBefore, subtestsAfter int
	// runs counts all the runs of a test that was run again.
	runs *result.Runs
}

// noMessage is shown as the cause of the failures that printed nothing.
const noMessage = "it fails without a message"

func withNote(test result.Test, n note) result.Test {
	test.Reason = n.code
	test.Note = n.String()
	test.Runs = n.runs
	return test
}

func (n note) String() string {
	switch n.code {
	case "":
		return ""
	case result.TestsDoNotBuild:
		return "it does not build"
	case result.PassesUnderSwap:
		return "it passes under the swap"
	case result.FailsDifferently:
		return "it fails differently under the swap"
	case result.PackageNotRun:
		return "go test did not get to it under the swap"
	case result.PackageTimedOut:
		if len(n.running) == 0 {
			return fmt.Sprintf("it timed out %s", n.side)
		}
		return fmt.Sprintf("it timed out %s, in %s", n.side, units.List(n.running, 3))
	case result.GoTestEndedEarly:
		return fmt.Sprintf("go test ended before it did, %s", n.side)
	case result.TooManyCrashes:
		return fmt.Sprintf("so many tests crashed %s that the others were not run", n.side)
	case result.NotRunBefore:
		return "it fails under the swap, and did not run before it"
	case result.NotRunUnderSwap:
		return "it passed before, and did not run under the swap"
	case result.SkipsUnderSwap:
		return "it passed before, and skips itself under the swap"
	case result.FewerSubtests:
		return fmt.Sprintf("it runs %s under the swap, and %d without it",
			units.Count(n.subtestsAfter, "subtest"), n.subtestsBefore)
	case result.FailsSometimes:
		return n.failureRates()
	case result.TooFewRuns:
		return n.failureRates() + ", which is too few runs to tell why"
	case result.PackageCrashesSometimes:
		return n.failureRates() + ", and its tests were not compared"
	}
	panic(fmt.Sprintf("trial: note %s has no wording", n.code))
}

func (n note) failureRates() string {
	return fmt.Sprintf("it failed %d of %d times under the swap, and %d of %d without it",
		n.runs.After.Failed, n.runs.After.Total(), n.runs.Before.Failed, n.runs.Before.Total())
}

func (s side) String() string {
	if s == underSwap {
		return "under the swap"
	}
	return "before the swap"
}
