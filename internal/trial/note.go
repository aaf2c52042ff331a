package trial

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A note explains the category that a test is reported in. [note.String] words it.
// Which of the fields are set depends on the code.
type note struct {
	code noteCode
	// side is the run that was cut short.
	side side
	// running are the tests that were running at a timeout.
	running []string
	// subtestsBefore and subtestsAfter count a test's subtests on each side.
	subtestsBefore, subtestsAfter int
	// runsBefore and runsAfter count all the runs of a test that was run again.
	runsBefore, runsAfter runCounts
}

type noteCode int

const (
	noNote noteCode = iota

	// A test failed already.
	doesNotBuild
	passesUnderSwap

	// A package's run was cut short.
	packageNotRun
	timedOut
	goTestEndedEarly
	tooManyCrashes

	// A test cannot be compared.
	notRunBefore
	notRunUnderSwap
	skipsUnderSwap
	fewerSubtests

	// A test was run again, with mixed results.
	failsSometimes
	failsTooSeldom
	packageCrashesSometimes
)

// noMessage is shown as the cause of the failures that printed nothing.
const noMessage = "it fails without a message"

func withNote(test result.Test, n note) result.Test {
	test.Note = n.String()
	return test
}

func (n note) String() string {
	switch n.code {
	case noNote:
		return ""
	case doesNotBuild:
		return "it does not build"
	case passesUnderSwap:
		return "it passes under the swap"
	case packageNotRun:
		return "go test did not get to it under the swap"
	case timedOut:
		if len(n.running) == 0 {
			return fmt.Sprintf("it timed out %s", n.side)
		}
		return fmt.Sprintf("it timed out %s, in %s", n.side, units.List(n.running, 3))
	case goTestEndedEarly:
		return fmt.Sprintf("go test ended before it did, %s", n.side)
	case tooManyCrashes:
		return fmt.Sprintf("so many tests crashed %s that the others were not run", n.side)
	case notRunBefore:
		return "it fails under the swap, and did not run before it"
	case notRunUnderSwap:
		return "it passed before, and did not run under the swap"
	case skipsUnderSwap:
		return "it passed before, and skips itself under the swap"
	case fewerSubtests:
		return fmt.Sprintf("it runs %s under the swap, and %d without it",
			units.Count(n.subtestsAfter, "subtest"), n.subtestsBefore)
	case failsSometimes:
		return n.failureRates()
	case failsTooSeldom:
		return n.failureRates() + ", which is too seldom to tell why"
	case packageCrashesSometimes:
		return n.failureRates() + ", and its tests were not compared"
	}
	panic(fmt.Sprintf("trial: note %d has no wording", n.code))
}

func (n note) failureRates() string {
	return fmt.Sprintf("it failed %d of %d times under the swap, and %d of %d without it",
		n.runsAfter.failed, n.runsAfter.total(), n.runsBefore.failed, n.runsBefore.total())
}

func (s side) String() string {
	if s == underSwap {
		return "under the swap"
	}
	return "before the swap"
}
