package trial

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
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
	// faultyLines are those at which a build failed before the swap.
	faultyLines []string
}

// compare returns what the first run of each side shows.
func compare(before, after outcomes) *comparison {
	c := new(comparison)
	for _, o := range before {
		c.faultyLines = append(c.faultyLines, linesNamedIn(o.buildError)...)
	}
	for _, path := range slices.Sorted(maps.Keys(before)) {
		c.add(path, before[path], after[path])
	}
	return c
}

var compilerMessage = regexp.MustCompile(`(?m)^(\S.*?\.go:\d+):`)

// linesNamedIn returns the files and lines that a build's errors start with.
func linesNamedIn(buildError string) []string {
	var lines []string
	for _, match := range compilerMessage.FindAllStringSubmatch(buildError, -1) {
		lines = append(lines, filepath.Clean(match[1]))
	}
	return lines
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
		// A fault in a test file, or one that only go vet sees, must not hide that the swap adds another.
		isNew := func(line string) bool { return !slices.Contains(c.faultyLines, line) }
		if after != nil && slices.ContainsFunc(linesNamedIn(after.buildError), isNew) {
			c.addBuildFailure(path, after)
		}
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
		c.addBuildFailure(path, after)
		return
	}
	c.addUnfinished(path, before, "before the swap")
	c.addUnfinished(path, after, "under the swap")
	c.addFailures(path, before, after)
	c.addPasses(path, before, after)
}

func (c *comparison) addBuildFailure(path string, after *outcome) {
	c.failures = append(c.failures, failure{Test: result.Test{Package: path, Output: after.buildError}, kind: result.BuildFails})
}

// addPasses follows up each test that passed before the swap, and has not failed under it.
func (c *comparison) addPasses(path string, before, after *outcome) {
	// A package that fails on both sides is set apart, and so explains nothing that is missing.
	unexplained := after.isComplete() || before.statusOf("") == failed && after.statusOf("") == failed
	had, has := before.subtests(), after.subtests()
	for _, name := range slices.Sorted(maps.Keys(before.tests)) {
		switch was, now := before.statusOf(name), after.statusOf(name); {
		case has[name] < had[name] && (now == passed || now == failed && was == failed):
			// Cases that are read from JSON may be lost without a new error.
			c.incomplete(result.Test{Package: path, Name: name},
				fmt.Sprintf("it runs %s under the swap, and %d without it", units.Count(has[name], "subtest"), had[name]))
		case name == "" || was != passed:
		case now == skipped:
			c.incomplete(testIn(path, name, after), "it passed before, and skips itself under the swap")
		case strings.Contains(name, "/"):
			// A subtest's name may change from run to run, and its parent speaks for it.
		case now == passed:
			c.Passed++
		case !now.ended() && unexplained:
			c.incomplete(result.Test{Package: path, Name: name}, "it passed before, and did not run under the swap")
		}
	}
}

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
