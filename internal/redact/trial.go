package redact

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

// Trial removes from a trial all that the user's tests have printed, and the names of subtests,
// which are often made from data. Doing so a second time changes nothing.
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
		if topLevel, _, isSubtest := strings.Cut(test.Name, "/"); isSubtest {
			test.Name = topLevel + "/*"
		}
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
