package trial

import (
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A comparison sorts the tests, a package at a time.
type comparison struct {
	result.Tests
	// failures are the swap's doing. suspects may be, and have to be run again.
	failures []failure
	suspects []*suspect
}

type failure struct {
	result.Test
	kind result.CauseKind
	// routine has the places at which the test logs when it passes.
	routine []string
}

func (c *comparison) add(path string, before, after *outcome) {
	if before.buildError != "" {
		c.AlreadyFailed = append(c.AlreadyFailed, result.Test{Package: path, Note: "it does not build", Output: before.buildError})
		return
	}
	for _, name := range before.innermost(failed) {
		t := testIn(path, name, before)
		if name != "" && after.statusOf(name) == passed {
			t.Note = "it passes under the swap"
		}
		c.AlreadyFailed = append(c.AlreadyFailed, t)
	}
	switch {
	case after == nil:
		c.incomplete(result.Test{Package: path}, "go test did not get to it under the swap")
		return
	case after.buildError != "":
		c.failures = append(c.failures, failure{Test: result.Test{Package: path, Output: after.buildError}, kind: result.BuildFails})
		return
	}
	c.addUnfinished(path, before, "before the swap")
	c.addUnfinished(path, after, "under the swap")
	c.addFailures(path, before, after)

	for _, name := range slices.Sorted(maps.Keys(before.tests)) {
		switch now := after.statusOf(name); {
		case name == "" || before.statusOf(name) != passed:
		case now == skipped:
			c.incomplete(testIn(path, name, after), "it passed before, and skips itself under the swap")
		case strings.Contains(name, "/"):
			// A subtest's name may change from run to run, and its parent speaks for it.
		case now == passed:
			c.Passed++
		case !now.ended() && after.isComplete():
			c.incomplete(result.Test{Package: path, Name: name}, "it passed before, and did not run under the swap")
		}
	}
}

func (o *outcome) isComplete() bool { return !o.timedOut && !o.died && o.statusOf("") == passed }

func (c *comparison) addUnfinished(path string, o *outcome, when string) {
	whole := result.Test{Package: path}
	switch {
	case o.timedOut:
		note := "it timed out " + when
		if names := o.innermost(running); len(names) > 0 {
			note += ", in " + units.List(names, 3)
		}
		c.incomplete(whole, note)
	case o.statusOf("") == running:
		c.incomplete(whole, "go test ended before it did, "+when)
	case o.died && o.statusOf("") != failed:
		c.incomplete(whole, "so many tests crashed "+when+" that the others were not run")
	}
}

func (c *comparison) addFailures(path string, before, after *outcome) {
	for _, name := range after.innermost(failed) {
		// A subtest that is new under the swap is judged by its parent.
		known := name
		for strings.Contains(known, "/") && before.statusOf(known) == "" {
			known = parent(known)
		}
		f := failure{Test: testIn(path, name, after), kind: result.TestFails}
		if after.tests[name].crashed {
			f.kind = result.TestCrashes
		}
		switch was := before.statusOf(known); {
		case was == passed || was == skipped:
			f.routine = before.tests[known].logs
			c.suspects = append(c.suspects, &suspect{failure: f, known: known})
		case was == failed && known == name:
		case was == failed || before.isComplete():
			c.incomplete(f.Test, "it fails under the swap, and did not run before it")
		}
	}
}

func (c *comparison) incomplete(t result.Test, note string) {
	t.Note = note
	c.Incomplete = append(c.Incomplete, t)
}

func testIn(path, name string, o *outcome) result.Test {
	return result.Test{Package: path, Name: name, Output: strings.TrimRight(strings.Join(o.tests[name].lines, ""), "\n")}
}
