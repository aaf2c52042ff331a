package trial

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A status is the last thing that a test or a package was seen to do.
type status string

const (
	running status = "run"
	paused  status = "pause"
	passed  status = "pass"
	failed  status = "fail"
	skipped status = "skip"
)

func (s status) ended() bool { return s == passed || s == failed || s == skipped }

// outcomes are by import path.
type outcomes map[string]*outcome

// An outcome is what became of a package's tests.
type outcome struct {
	// tests has the package itself under "". That fails only for what no test is to blame for.
	tests map[string]*test
	// failures has the names of the tests that failed, in that order.
	failures   []string
	buildError string
	timedOut   bool
	// died is set if a test ended the process, so that later ones did not run.
	died bool

	// finished is set once the test binary has given its verdict.
	finished bool
	// crash has the output from the start of a panic or a fatal error on.
	crash []string
}

type test struct {
	status  status
	lines   []string
	crashed bool
	// logs has the places at which it logged, if it passed.
	logs []string
}

var (
	framing    = regexp.MustCompile(`^\s*(=== [A-Z]+ |--- (PASS|FAIL|SKIP): )|^(PASS|FAIL)(\s|$)`)
	crashStart = regexp.MustCompile(`^(panic: |fatal error: |unexpected fault address |SIG[A-Z]+: )`)
)

func (o *outcome) output(name, line string) {
	switch {
	case name == "" && (line == "PASS\n" || line == "FAIL\n"):
		o.finished = true
	case framing.MatchString(line):
		return
	case strings.HasPrefix(line, "*** Test killed"):
		o.timedOut = true
	case o.crash != nil || crashStart.MatchString(line):
		o.crash = appendLine(o.crash, line)
	case o.tests[name] != nil:
		o.tests[name].lines = appendLine(o.tests[name].lines, line)
	}
}

// appendLine keeps the start and the end of a long output.
func appendLine(lines []string, line string) []string {
	const most = 400
	if len(lines) == most {
		lines = slices.Replace(lines, most/4, most/2, "…\n")
	}
	return append(lines, line)
}

func (o *outcome) set(name string, s status) {
	if o.tests[name] == nil {
		o.tests[name] = new(test)
	}
	t := o.tests[name]
	// A process that goes on has not crashed: a test only printed that.
	if s != failed && o.crash != nil {
		t.lines, o.crash = append(t.lines, o.crash...), nil
	}
	if s == failed {
		o.failures = append(o.failures, name)
	}
	// With -count, one failure counts.
	if t.status != failed {
		if t.status = s; s == passed {
			t.logs, t.lines = placesIn(t.lines), nil
		}
	}
}

// end lays the blame for a package that failed.
func (o *outcome) end(s status) {
	whole := o.tests[""]
	whole.status = passed
	alarm := slices.ContainsFunc(o.crash, func(line string) bool { return strings.HasPrefix(line, "panic: test timed out") })
	if o.timedOut = s == failed && !o.finished && (o.timedOut || alarm); s != failed || o.timedOut {
		return
	}
	var culprits []string
	switch {
	case o.buildError != "" || o.finished && len(o.failures) == 0:
		whole.status, whole.lines = failed, append(whole.lines, o.crash...)
		return
	case o.finished:
		last := o.tests[o.lastFailure()]
		last.lines = append(last.lines, o.crash...)
		return
	case len(o.failures) > 0 && strings.Contains(strings.Join(o.crash, ""), "[recovered"):
		culprits = []string{o.lastFailure()} // the testing package has named it
	default:
		if culprits = o.innermost(running); len(culprits) == 0 {
			culprits = []string{""}
		}
	}
	for _, name := range culprits {
		t := o.tests[name]
		t.crashed, t.lines = true, append(t.lines, o.crash...)
		for t.status = failed; strings.Contains(name, "/"); o.set(name, failed) {
			name = parent(name)
		}
	}
	o.died = true
}

// lastFailure returns the test that failed last, other than through a subtest.
func (o *outcome) lastFailure() string {
	i := len(o.failures) - 1
	for i > 0 && strings.HasPrefix(o.failures[i-1], o.failures[i]+"/") {
		i--
	}
	return o.failures[i]
}

// innermost returns the tests with a status that none of their subtests has.
func (o *outcome) innermost(s status) []string {
	outer := map[string]bool{}
	for name, t := range o.tests {
		for t.status == s && strings.Contains(name, "/") {
			name = parent(name)
			outer[name] = true
		}
	}
	var names []string
	for name, t := range o.tests {
		if t.status == s && !outer[name] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// subtests counts those of each top-level test.
func (o *outcome) subtests() map[string]int {
	counts := map[string]int{}
	for name := range o.tests {
		if top := topLevel(name); top != name {
			counts[top]++
		}
	}
	return counts
}

func (o *outcome) hasPass() bool {
	for name, t := range o.tests {
		if name != "" && t.status == passed {
			return true
		}
	}
	return false
}

func (o *outcome) isComplete() bool { return !o.timedOut && !o.died && o.statusOf("") == passed }

// endedTests returns the top-level tests that have a result.
func (o *outcome) endedTests() []string {
	var names []string
	for name, t := range o.tests {
		if name != "" && !strings.Contains(name, "/") && t.status.ended() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// resume adds what a second process made of the tests that the first did not finish.
func (o *outcome) resume(rest *outcome) {
	if o.died = false; rest == nil {
		return
	}
	maps.DeleteFunc(o.tests, func(_ string, t *test) bool { return !t.status.ended() })
	maps.Copy(o.tests, rest.tests)
	o.died, o.timedOut = rest.died, rest.timedOut
}

// statusOf is empty for a test that did not start.
func (o *outcome) statusOf(name string) status {
	if o == nil || o.tests[name] == nil {
		return ""
	}
	return o.tests[name].status
}

// parent returns "" for a top-level test.
func parent(name string) string { return name[:max(strings.LastIndexByte(name, '/'), 0)] }

func topLevel(name string) string {
	top, _, _ := strings.Cut(name, "/")
	return top
}
