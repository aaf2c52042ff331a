package trial

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

var (
	// logPrefix matches the "file.go:12:" that t.Log and t.Error put before a message.
	logPrefix = regexp.MustCompile(`^\s*(\S+\.go:\d+):(\s|$)`)
	// literal matches the strings, characters and numbers in a message.
	literal = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']'|0x[0-9a-f]+|\d+`)
)

// minPatternWords is the number of words that a message needs, without its values,
// to identify a cause. One as short as "got 1, want 2" could come from anything.
const minPatternWords = 5

// A causeKey is a sign of what caused a failure. Failures that share a key are grouped.
type causeKey struct {
	// Either these two are set: where the failure was logged.
	pkg, location string
	// Or these are: how it failed, and its message without values or the lack of a message.
	kind    result.FailureKind
	pattern string
	silent  bool
}

// groupByCause groups the failures that come from the same line of a test, or
// whose messages differ only in their values. The largest group comes first.
func groupByCause(failures []failure) []result.FailureGroup {
	var causes []result.FailureGroup
	indexByKey := map[causeKey]int{}
	for _, f := range failures {
		location, message := f.mainMessage()
		keys := f.causeKeys(location, message)

		// Join the earliest group that shares a key, or else start a new one.
		index := len(causes)
		for _, key := range keys {
			if i, ok := indexByKey[key]; ok {
				index = min(index, i)
			}
		}
		if index == len(causes) {
			causes = append(causes, result.FailureGroup{Kind: f.kind, Message: cmp.Or(message, noMessage)})
		}
		for _, key := range keys {
			indexByKey[key] = index
		}
		causes[index].Tests = append(causes[index].Tests, f.Test)
	}
	slices.SortStableFunc(causes, func(a, b result.FailureGroup) int { return cmp.Compare(len(b.Tests), len(a.Tests)) })
	return causes
}

func (f failure) causeKeys(location, message string) []causeKey {
	if f.kind == result.BuildFails {
		return []causeKey{{kind: f.kind, pattern: f.Output}}
	}
	var keys []causeKey
	if location != "" {
		keys = append(keys, causeKey{pkg: f.Package, location: location})
	}
	pattern := literal.ReplaceAllString(message, "")
	switch {
	case message == "":
		keys = append(keys, causeKey{kind: f.kind, silent: true})
	case location == "" || len(strings.Fields(pattern)) >= minPatternWords:
		keys = append(keys, causeKey{kind: f.kind, pattern: pattern})
	}
	return keys
}

// mainMessage returns the line of output that best says why the test failed, and
// the file:line at which it was logged. Either may be empty.
func (f failure) mainMessage() (location, message string) {
	lines := strings.Split(f.Output, "\n")
	if f.kind == result.BuildFails {
		return "", lines[0]
	}
	if i := slices.IndexFunc(lines, crashLine.MatchString); i >= 0 && f.kind == result.TestCrashes {
		message, _, _ = strings.Cut(lines[i], " [recovered")
		return "", message
	}
	location = f.errorLocation(lines)
	if location != "" {
		start := slices.IndexFunc(lines, func(line string) bool { return logLocation(line) == location })
		lines = lines[start:]
		_, lines[0], _ = strings.Cut(lines[0], location+":")
	}
	return location, firstMessage(lines)
}

// errorLocation returns the file:line at which the test most likely reported its
// failure, or "". The output of t.Error looks like that of t.Log, so this is the
// first place at which the test does not log when it passes.
func (f failure) errorLocation(lines []string) string {
	locations := logLocationsIn(lines)
	if len(locations) == 0 {
		return ""
	}
	for _, location := range locations {
		if !slices.Contains(f.usualLogLocations, location) {
			return location
		}
	}
	return locations[0]
}

// firstMessage returns the first line that says something, or else the last line,
// with single spaces between its words.
func firstMessage(lines []string) string {
	var message string
	for _, line := range lines {
		message = strings.Join(strings.Fields(line), " ")
		// testify prints a trace before the message.
		if message != "" && !strings.HasPrefix(message, "Error Trace:") {
			break
		}
	}
	return message
}

// logLocation returns the file:line that a logged line starts with, or "".
func logLocation(line string) string {
	if match := logPrefix.FindStringSubmatch(line); match != nil {
		return match[1]
	}
	return ""
}

// logLocationsIn returns the distinct locations in an output, in order.
func logLocationsIn(lines []string) []string {
	var locations []string
	for _, line := range lines {
		if location := logLocation(line); location != "" && !slices.Contains(locations, location) {
			locations = append(locations, location)
		}
	}
	return locations
}
