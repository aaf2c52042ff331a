package trial

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

// A comparison sorts the tests by what the swap did to them.
type comparison struct {
	// tests has the passed and the incomplete tests. The failures have yet to be grouped.
	tests result.Tests
	// broken are the failures that the swap is known to cause. alreadyFailed and flaky are set apart.
	broken, alreadyFailed, flaky []failure
	// suspects may fail because of the swap or by chance, and have to be run again.
	suspects []*suspect
	// failOnBothSides may be flaky, which would hide that the swap breaks them. They are run again too.
	failOnBothSides []*suspect
	// oldErrorLocations are the places, as file:line, of the build errors before the swap.
	oldErrorLocations []string
}

// A failure is one run of a test or a build that failed.
type failure struct {
	result.Test
	kind result.FailureKind
	// passing is a run in which the test passed, or nil if none is known.
	passing *testResult
}

// compare compares the first run of each side.
func compare(before, after runResult) *comparison {
	c := new(comparison)
	for _, pkg := range before {
		c.oldErrorLocations = append(c.oldErrorLocations, errorLocationsIn(pkg.buildError)...)
	}
	for _, path := range before.paths() {
		c.addPackage(path, before[path], after[path])
	}
	return c
}

var compilerError = regexp.MustCompile(`(?m)^(\S.*?\.go:\d+):`)

// errorLocationsIn returns the file:line at the start of each of the compiler's messages.
func errorLocationsIn(buildError string) []string {
	var locations []string
	for _, match := range compilerError.FindAllStringSubmatch(buildError, -1) {
		locations = append(locations, filepath.Clean(match[1]))
	}
	return locations
}

// addPackage compares the tests of one package. after is nil if it did not run under the swap.
func (c *comparison) addPackage(path string, before, after *packageResult) {
	if before.buildError != "" {
		test := withNote(result.Test{Package: path, Output: before.buildError}, note{code: result.TestsDoNotBuild})
		c.alreadyFailed = append(c.alreadyFailed, failure{Test: test, kind: result.BuildFails})
		// An old error in a test file, or one from go vet, must not hide a new one from the swap.
		if after != nil && c.hasNewError(after.buildError) {
			c.addBuildFailure(path, after)
		}
		return
	}

	c.addOldFailures(path, before, after)
	switch {
	case after == nil:
		c.addIncomplete(result.Test{Package: path}, note{code: result.PackageNotRun})
	case after.buildError != "":
		c.addBuildFailure(path, after)
	default:
		c.addIfCutShort(path, before, beforeSwap)
		c.addIfCutShort(path, after, underSwap)
		c.addNewFailures(path, before, after)
		c.addPasses(path, before, after)
	}
}

func (c *comparison) hasNewError(buildError string) bool {
	for _, location := range errorLocationsIn(buildError) {
		if !slices.Contains(c.oldErrorLocations, location) {
			return true
		}
	}
	return false
}

func (c *comparison) addBuildFailure(path string, after *packageResult) {
	test := result.Test{Package: path, Output: after.buildError}
	c.broken = append(c.broken, failure{Test: test, kind: result.BuildFails})
}

func (c *comparison) addIncomplete(test result.Test, why note) {
	c.tests.Incomplete = append(c.tests.Incomplete, withNote(test, why))
}

// addOldFailures adds the tests that fail without the swap.
func (c *comparison) addOldFailures(path string, before, after *packageResult) {
	for _, name := range before.innermostTests(failed) {
		f := before.failure(path, name)
		if after.statusOf(name) == failed && after.buildError == "" {
			s := &suspect{pkg: path, name: name, commonName: name}
			s.count(beforeSwap, before)
			s.count(underSwap, after)
			c.failOnBothSides = append(c.failOnBothSides, s)
			continue
		}
		if name != wholePackage && after.statusOf(name) == passed {
			f.Test = withNote(f.Test, note{code: result.PassesUnderSwap})
		}
		c.alreadyFailed = append(c.alreadyFailed, f)
	}
}

// addIfCutShort marks a package as incomplete if its run on one side did not get through all tests.
func (c *comparison) addIfCutShort(path string, pkg *packageResult, on side) {
	test := result.Test{Package: path}
	switch {
	case pkg.timedOut:
		c.addIncomplete(test, note{code: result.PackageTimedOut, side: on, running: pkg.innermostTests(running)})
	case pkg.statusOf(wholePackage) == running:
		c.addIncomplete(test, note{code: result.GoTestEndedEarly, side: on})
	case pkg.crashed && pkg.statusOf(wholePackage) != failed:
		c.addIncomplete(test, note{code: result.TooManyCrashes, side: on})
	}
}

// addNewFailures adds the tests that fail under the swap and did not before.
func (c *comparison) addNewFailures(path string, before, after *packageResult) {
	for _, name := range after.innermostTests(failed) {
		// A subtest that exists only under the swap is compared through its closest parent that ran before.
		commonName := name
		for isSubtest(commonName) && before.statusOf(commonName) == notStarted {
			commonName = parentTest(commonName)
		}
		oldStatus := before.statusOf(commonName)
		switch {
		case oldStatus == passed || oldStatus == skipped:
			s := &suspect{pkg: path, name: name, commonName: commonName}
			s.count(beforeSwap, before)
			s.count(underSwap, after)
			c.suspects = append(c.suspects, s)
		case oldStatus == failed && commonName == name:
			// It is among the old failures.
		case oldStatus == failed || before.isComplete():
			// Otherwise the run before was cut short, which has been reported.
			c.addIncomplete(after.testWithOutput(path, name), note{code: result.NotRunBefore})
		}
	}
}

// addPasses counts the tests that pass on both sides, and reports those that went
// missing under the swap without failing.
func (c *comparison) addPasses(path string, before, after *packageResult) {
	// If the run under the swap was cut short, that has been reported, and explains
	// the missing tests. But a package that fails on both sides is listed only as an
	// old failure, so its missing tests still need a report of their own.
	failsOnBothSides := before.statusOf(wholePackage) == failed && after.statusOf(wholePackage) == failed
	reportMissing := after.isComplete() || failsOnBothSides

	subtestsBefore, subtestsAfter := before.subtestCounts(), after.subtestCounts()
	for _, name := range slices.Sorted(maps.Keys(before.tests)) {
		test := result.Test{Package: path, Name: name}
		oldStatus, newStatus := before.statusOf(name), after.statusOf(name)

		// A test that reads its cases from JSON may lose some of them without a new error.
		looksUnharmed := newStatus == passed || newStatus == failed && oldStatus == failed
		if looksUnharmed && subtestsAfter[name] < subtestsBefore[name] {
			c.addIncomplete(test, note{
				code:           result.FewerSubtests,
				subtestsBefore: subtestsBefore[name],
				subtestsAfter:  subtestsAfter[name],
			})
			continue
		}
		if name == wholePackage || oldStatus != passed {
			continue
		}
		switch {
		case newStatus == skipped:
			c.addIncomplete(after.testWithOutput(path, name), note{code: result.SkipsUnderSwap})
		case isSubtest(name):
			// Subtests may be named differently in each run, so only top-level tests are counted.
		case newStatus == passed:
			c.tests.Passed++
		case !newStatus.hasEnded() && reportMissing:
			c.addIncomplete(test, note{code: result.NotRunUnderSwap})
		}
	}
}
