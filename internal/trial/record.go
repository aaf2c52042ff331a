package trial

import (
	"regexp"
	"slices"
	"strings"
)

// This file builds a packageResult from the events of go test. The hard part is
// a crash: go test then says that the package failed, but often not which test did.

var (
	// statusLine matches the lines that the testing package prints around a test's own output.
	statusLine = regexp.MustCompile(`^\s*(=== [A-Z]+ |--- (PASS|FAIL|SKIP): )|^(PASS|FAIL)(\s|$)`)
	// crashLine matches the first line that the runtime prints when a process crashes.
	crashLine = regexp.MustCompile(`^(panic: |fatal error: |unexpected fault address |SIG[A-Z]+: )`)
)

// recordOutput records a line that was printed while the named test ran.
func (p *packageResult) recordOutput(name, line string) {
	switch {
	case name == wholePackage && (line == "PASS\n" || line == "FAIL\n"):
		p.ranToEnd = true
	case statusLine.MatchString(line):
		// The events say the same.
	case strings.HasPrefix(line, "*** Test killed"):
		p.timedOut = true
	case p.crashOutput != nil || crashLine.MatchString(line):
		p.crashOutput = appendLine(p.crashOutput, line)
	case p.tests[name] != nil:
		p.tests[name].output = appendLine(p.tests[name].output, line)
	}
}

// appendLine appends a line to an output. It drops the middle of an output that grows long.
func appendLine(lines []string, line string) []string {
	const maxLines = 400
	if len(lines) == maxLines {
		lines = slices.Replace(lines, maxLines/4, maxLines/2, "…\n")
	}
	return append(lines, line)
}

func (p *packageResult) recordStatus(name string, s status) {
	if p.tests[name] == nil {
		p.tests[name] = new(testResult)
	}
	test := p.tests[name]
	if s == failed {
		p.failedInOrder = append(p.failedInOrder, name)
	} else if p.crashOutput != nil {
		// The process is still going, so a test only printed something that looks like a crash.
		test.output = append(test.output, p.crashOutput...)
		p.crashOutput = nil
	}
	// With -count, a test runs several times. If it fails once, it has failed.
	if test.status == failed {
		return
	}
	test.status = s
	if s == passed {
		test.logLocations = logLocationsIn(test.output)
		test.output = nil
	}
}

// recordEnd records the package's last event. If the package failed, it works out why.
func (p *packageResult) recordEnd(s status) {
	pkg := p.tests[wholePackage]
	pkg.status = passed // unless no test explains the failure
	endedEarly := s == failed && !p.ranToEnd
	p.timedOut = endedEarly && (p.timedOut || slices.ContainsFunc(p.crashOutput, isTimeoutPanic))
	if s != failed || p.timedOut {
		return
	}
	switch {
	case p.buildError != "" || p.ranToEnd && len(p.failedInOrder) == 0:
		// The build failed, or TestMain did after the tests had passed.
		pkg.status = failed
		pkg.output = append(pkg.output, p.crashOutput...)
	case p.ranToEnd:
		// Ordinary failures. Anything that looked like a crash was a test's own output.
		test := p.tests[p.lastFailure()]
		test.output = append(test.output, p.crashOutput...)
	default:
		p.recordCrash()
	}
}

func isTimeoutPanic(line string) bool { return strings.HasPrefix(line, "panic: test timed out") }

// recordCrash marks the tests that crashed as failed, and their parents too.
func (p *packageResult) recordCrash() {
	p.crashed = true
	for _, name := range p.crashedTests() {
		test := p.tests[name]
		test.status = failed
		test.crashed = true
		test.output = append(test.output, p.crashOutput...)
		for isSubtest(name) {
			name = parentTest(name)
			p.recordStatus(name, failed)
		}
	}
}

// crashedTests returns the tests that may have crashed the process.
func (p *packageResult) crashedTests() []string {
	// If a test's own goroutine panics, the testing package recovers, reports the
	// test as failed, and panics again.
	wasRecovered := strings.Contains(strings.Join(p.crashOutput, ""), "[recovered")
	if wasRecovered && len(p.failedInOrder) > 0 {
		return []string{p.lastFailure()}
	}
	if names := p.innermostTests(running); len(names) > 0 {
		return names
	}
	return []string{wholePackage}
}

// lastFailure returns the test that failed last. It skips parents that failed
// only because their subtest had.
func (p *packageResult) lastFailure() string {
	i := len(p.failedInOrder) - 1
	for i > 0 && strings.HasPrefix(p.failedInOrder[i-1], p.failedInOrder[i]+"/") {
		i--
	}
	return p.failedInOrder[i]
}
