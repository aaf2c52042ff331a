package redact

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

// Trial removes from a trial all that the user's tests have printed, and the names of subtests,
// which are often made from data. Of a migration it removes the recorded documents' content.
// Doing so a second time changes nothing.
//
// The names of packages, files, top-level tests and benchmark functions stay. So do the examples of
// risks, which come from built-in types.
func Trial(t *result.Trial) {
	for i := range t.Broken {
		group := &t.Broken[i]
		group.Message = result.Redacted
		for j := range group.Mismatches {
			group.Mismatches[j].Key = ""
		}
		tests(group.Tests)
	}
	tests(t.AlreadyFailed)
	tests(t.Flaky)
	tests(t.Incomplete)
	Benchmarks(&t.Benchmarking)
	if t.Migration != nil {
		migration(t.Migration)
	}
}

// migration removes what comes from the recorded documents. A trial does not store
// which keys the types declare, so every step of a path goes.
func migration(m *result.Migration) {
	search(&m.Search, func(string) []string { return nil })
	for c := range m.AllCauses() {
		c.Example = example(c.Example, nil)
	}
	for i := range m.Unchecked {
		text(&m.Unchecked[i].Reason) // it may be the baseline's error on a document
	}
}

// withoutSubtest writes * for the part of a test's name that follows the top-level test.
func withoutSubtest(name string) string {
	topLevel, _, isSubtest := strings.Cut(name, "/")
	if !isSubtest {
		return name
	}
	return topLevel + "/*"
}

func tests(list []result.Test) {
	// A shared message says that tests have one cause, so each is replaced by a number.
	var messages []string
	for i := range list {
		test := &list[i]
		if test.Message != "" {
			if !slices.Contains(messages, test.Message) {
				messages = append(messages, test.Message)
			}
			test.Message = fmt.Sprintf("message %d %s", slices.Index(messages, test.Message)+1, result.Redacted)
		}
		test.Name = withoutSubtest(test.Name)
		// The note on a timeout names the tests that were running.
		if strings.Contains(test.Note, "/") {
			text(&test.Note)
		}
		text(&test.Output)
		text(&test.MessageUnderSwap)
		text(&test.OutputUnderSwap)
	}
}

// text redacts a text, unless it is empty.
func text(s *string) {
	if *s != "" {
		*s = result.Redacted
	}
}
