package trial

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// This file finds the part of a test's output that says why it failed.

var (
	// logPrefix matches the "file.go:12:" that t.Log and t.Error put before a message.
	logPrefix = regexp.MustCompile(`^\s*(\S+\.go:\d+):(\s|$)`)
	// complaint matches words that t.Error is more likely to print than t.Log.
	complaint = regexp.MustCompile(`(?i)fail|err|want|expect|\bgot\b|cannot|can't|unable|refused|missing|\bnot?\b`)
)

// An entry is what one call of t.Log or t.Error has printed.
type entry struct {
	// location is file:line. It is empty for output that the testing package has not logged.
	location string
	// text may have several lines.
	text string
}

// headline returns an entry's first line that says something, with single spaces between
// its words. If that line only introduces the next, it returns both.
func (e entry) headline() string {
	var words []string
	for line := range strings.Lines(e.text) {
		words = append(words, strings.Fields(line)...)
		if len(words) > 0 && !strings.HasSuffix(words[len(words)-1], ":") {
			break
		}
	}
	return strings.Join(words, " ")
}

// entriesIn returns what was logged in an output.
func entriesIn(output string) []entry {
	var entries []entry
	var indent int // of the last entry, or 0 if it can have no further line
	for line := range strings.SplitSeq(output, "\n") {
		depth := len(line) - len(strings.TrimLeft(line, " "))
		match := logPrefix.FindStringSubmatch(line)
		switch {
		case indent > 0 && depth > indent:
			// The testing package indents the further lines of a message by more than the first.
			entries[len(entries)-1].text += "\n" + line[depth:]
		case match != nil:
			entries = append(entries, entry{location: match[1], text: line[len(match[0]):]})
			indent = depth
		default:
			indent = 0
		}
	}
	for i := range entries {
		entries[i].text = withoutTestifyLabels(entries[i].text)
	}
	return entries
}

// testifyError matches testify's report, and captures what it has under the label Error.
var testifyError = regexp.MustCompile(`(?s)^\s*Error Trace:.*?\n\s*Error:\s*(.*?)(?:\n\s*Test: .*)?$`)

func withoutTestifyLabels(text string) string { return testifyError.ReplaceAllString(text, "$1") }

// logLocationsIn returns the distinct locations in an output, in order.
func logLocationsIn(lines []string) []string {
	return lists.Distinct(lists.Map(entriesIn(strings.Join(lines, "")), func(e entry) string { return e.location }))
}

// reports returns all that a failure has logged, and the first line of its crash.
func (f failure) reports() []entry {
	entries := entriesIn(f.Output)
	if crash := f.crashLines(); len(crash) > 0 {
		entries = append(entries, crashEntry(crash))
	}
	return entries
}

// mainEntry returns the entry that best says why the test failed.
func (f failure) mainEntry() entry {
	if crash := f.crashLines(); len(crash) > 0 {
		return crashEntry(crash)
	}
	entries := entriesIn(f.Output)
	if len(entries) == 0 || f.kind == result.BuildFails {
		return entry{text: f.Output}
	}
	// The output of t.Error looks like that of t.Log, so look for a place at which the test
	// does not log when it passes. For a test that has never passed, go by the words.
	isError := func(e entry) bool { return complaint.MatchString(e.text) }
	if f.passing != nil {
		isError = func(e entry) bool { return !slices.Contains(f.passing.logLocations, e.location) }
	}
	if found := lists.Find(entries, isError); found != nil {
		return *found
	}
	return entries[len(entries)-1]
}

// location returns the file:line at which the failure was logged, or "".
func (f failure) location() string { return f.mainEntry().location }

// fileAndLine returns the file and the line that go test has named for a failure, if any.
func (f failure) fileAndLine() (file string, line int) {
	location := f.location()
	if locations := errorLocationsIn(f.Output); f.kind == result.BuildFails && len(locations) > 0 {
		location = locations[0]
	}
	colon := strings.LastIndexByte(location, ':')
	line, _ = strconv.Atoi(location[colon+1:]) // without a location, the file is empty too
	return location[:max(colon, 0)], line
}

// crashLines returns the output from the first line of a crash on, or nil.
func (f failure) crashLines() []string {
	lines := strings.Split(f.Output, "\n")
	start := slices.IndexFunc(lines, crashLine.MatchString)
	if start < 0 || f.kind != result.TestCrashes {
		return nil
	}
	return lines[start:]
}

func crashEntry(lines []string) entry {
	message, _, _ := strings.Cut(lines[0], " [recovered")
	return entry{text: message}
}

// stackFrame matches a line of a stack that names a function, and captures the name.
var stackFrame = regexp.MustCompile(`^([^\s(]+\.\S+)\(.*\)$`)

// crashedFunction returns the innermost function of a crash that is not part of the runtime, or "".
func crashedFunction(lines []string) string {
	for _, line := range lines {
		match := stackFrame.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		if pkg, _, _ := strings.Cut(match[1], "."); pkg != "runtime" && pkg != "testing" && !strings.HasPrefix(pkg, "internal/") {
			return match[1]
		}
	}
	return ""
}
