package trial

import (
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

// A status is the last thing that a test or a package was seen to do. The values
// are the actions of go test -json.
type status string

const (
	notStarted status = ""
	running    status = "run"
	paused     status = "pause"
	passed     status = "pass"
	failed     status = "fail"
	skipped    status = "skip"
)

func (s status) hasEnded() bool { return s == passed || s == failed || s == skipped }

// A runResult has the results of one run of the tests, by import path.
type runResult map[string]*packageResult

func (r runResult) paths() []string { return slices.Sorted(maps.Keys(r)) }

// hasFailure reports whether any test or package failed or timed out.
func (r runResult) hasFailure() bool {
	for _, pkg := range r {
		if len(pkg.innermostTests(failed)) > 0 || pkg.timedOut {
			return true
		}
	}
	return false
}

// wholePackage is the name of an extra test that stands for the package itself.
// It fails only for what no real test caused, such as a build error or a panic in init.
const wholePackage = ""

// A packageResult has the results of one package's tests.
type packageResult struct {
	// tests has the tests and subtests by full name, and [wholePackage].
	tests map[string]*testResult
	// buildError has the compiler's messages if the tests did not build.
	buildError string
	timedOut   bool
	// crashed is set if the test process ended early, so that later tests did not run.
	crashed bool

	// The remaining fields are needed only while the events are read.

	// failedInOrder has the names of the failed tests, in the order in which they failed.
	failedInOrder []string
	// ranToEnd is set once the test binary has printed its final PASS or FAIL.
	ranToEnd bool
	// crashOutput has the output from the first line that looks like a panic or a fatal error.
	crashOutput []string
}

type testResult struct {
	status status
	// output has the lines that the test printed. They are dropped when it passes.
	output  []string
	crashed bool
	// logLocations has the places, as file:line, at which the test logged if it passed.
	logLocations []string
}

func newPackageResult() *packageResult {
	return &packageResult{tests: map[string]*testResult{wholePackage: {status: running}}}
}

// statusOf returns a test's status. p is nil for a package that was not run.
func (p *packageResult) statusOf(name string) status {
	if p == nil || p.tests[name] == nil {
		return notStarted
	}
	return p.tests[name].status
}

// testWithOutput returns a test of the package at path, as it is reported.
func (p *packageResult) testWithOutput(path, name string) result.Test {
	output := strings.Join(p.tests[name].output, "")
	return result.Test{Package: path, Name: name, Output: strings.TrimRight(output, "\n")}
}

// failure returns a test of the package at path that has failed.
func (p *packageResult) failure(path, name string) failure {
	f := failure{Test: p.testWithOutput(path, name), kind: result.TestFails}
	if p.tests[name].crashed {
		f.kind = result.TestCrashes
	}
	return f
}

// isComplete reports whether every test had its turn, and the package itself did not fail.
func (p *packageResult) isComplete() bool {
	return !p.timedOut && !p.crashed && p.statusOf(wholePackage) == passed
}

func (p *packageResult) hasPassingTest() bool {
	for name, test := range p.tests {
		if name != wholePackage && test.status == passed {
			return true
		}
	}
	return false
}

// innermostTests returns the sorted names of the tests with a status, without those
// that have a subtest with it. If TestA/x fails, TestA does too, but only TestA/x is returned.
func (p *packageResult) innermostTests(s status) []string {
	isAncestor := map[string]bool{}
	for name, test := range p.tests {
		if test.status != s {
			continue
		}
		for isSubtest(name) {
			name = parentTest(name)
			isAncestor[name] = true
		}
	}
	var names []string
	for name, test := range p.tests {
		if test.status == s && !isAncestor[name] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// endedTests returns the sorted names of the top-level tests that have ended.
func (p *packageResult) endedTests() []string {
	var names []string
	for name, test := range p.tests {
		if name != wholePackage && !isSubtest(name) && test.status.hasEnded() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// subtestCounts returns the number of subtests of each top-level test, at any depth.
func (p *packageResult) subtestCounts() map[string]int {
	counts := map[string]int{}
	for name := range p.tests {
		if isSubtest(name) {
			counts[topLevelTest(name)]++
		}
	}
	return counts
}

// addRestart adds the results of a new process, which ran the tests that a crash
// had kept from ending. restart is nil if go test reported nothing for the package.
func (p *packageResult) addRestart(restart *packageResult) {
	if restart == nil {
		p.crashed = false
		return
	}
	maps.DeleteFunc(p.tests, func(_ string, test *testResult) bool { return !test.status.hasEnded() })
	maps.Copy(p.tests, restart.tests)
	p.crashed = restart.crashed
	p.timedOut = restart.timedOut
}

func isSubtest(name string) bool { return strings.Contains(name, "/") }

// parentTest returns the test that ran a subtest.
func parentTest(subtest string) string { return subtest[:strings.LastIndexByte(subtest, '/')] }

func topLevelTest(name string) string {
	topLevel, _, _ := strings.Cut(name, "/")
	return topLevel
}
