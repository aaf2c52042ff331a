package trial

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

var (
	logged  = regexp.MustCompile(`^\s*(\S+\.go:\d+):(\s|$)`)
	varying = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']'|0x[0-9a-f]+|\d+`)
)

// byCause puts failures together that come from the same line of a test, or that
// say the same but for their values. The largest group comes first.
func byCause(failures []failure) []result.Cause {
	var causes []result.Cause
	index := map[[2]string]int{}
	for _, f := range failures {
		place, message := f.reason()
		var keys [][2]string
		if place != "" {
			keys = append(keys, [2]string{f.Package, place})
		}
		// Something as short as "got 1, want 2" says nothing about its cause.
		if pattern := varying.ReplaceAllString(message, ""); f.kind == result.BuildFails {
			keys = append(keys, [2]string{string(f.kind), f.Output})
		} else if place == "" || len(strings.Fields(pattern)) > 4 {
			keys = append(keys, [2]string{string(f.kind), pattern})
		}

		at := len(causes)
		for _, key := range keys {
			if i, known := index[key]; known {
				at = min(at, i)
			}
		}
		if at == len(causes) {
			causes = append(causes, result.Cause{Kind: f.kind, Message: message})
		}
		for _, key := range keys {
			index[key] = at
		}
		causes[at].Tests = append(causes[at].Tests, f.Test)
	}
	slices.SortStableFunc(causes, func(a, b result.Cause) int { return len(b.Tests) - len(a.Tests) })
	return causes
}

// reason returns the line that best says why it failed, and where a test logged that.
func (f failure) reason() (place, message string) {
	lines := strings.Split(f.Output, "\n")
	if f.kind == result.BuildFails {
		return "", lines[0]
	}
	if i := slices.IndexFunc(lines, crashStart.MatchString); i >= 0 && f.kind == result.TestCrashes {
		message, _, _ = strings.Cut(lines[i], " [recovered")
		return "", message
	}
	// Output does not tell t.Log from t.Error, but the run that passed does.
	if places := placesIn(lines); len(places) > 0 {
		place = places[max(slices.IndexFunc(places, func(p string) bool { return !slices.Contains(f.routine, p) }), 0)]
		lines = lines[slices.IndexFunc(lines, func(line string) bool { return placeOf(line) == place }):]
		_, lines[0], _ = strings.Cut(lines[0], place+":")
	}
	for _, line := range lines {
		// The trace is what testify starts with.
		if message = strings.Join(strings.Fields(line), " "); message != "" && !strings.HasPrefix(message, "Error Trace:") {
			break
		}
	}
	return place, cmp.Or(message, "it fails without a message")
}

// placeOf returns the file and line that a logged message starts with, or "".
func placeOf(line string) string {
	if match := logged.FindStringSubmatch(line); match != nil {
		return match[1]
	}
	return ""
}

func placesIn(lines []string) []string {
	var places []string
	for _, line := range lines {
		if place := placeOf(line); place != "" && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}
