package trial

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A cause is what a failure's output says about why it failed.
type cause struct {
	key causeKey
	// message and mismatches describe it to a reader.
	message    string
	mismatches []result.Mismatch
}

// A causeKey is equal for the failures that are grouped. Each failure has only one, so
// two causes are never joined by way of a test that has something of both.
type causeKey struct {
	kind result.FailureKind
	// pattern is the message without what varies from test to test.
	pattern string
	// mismatches has the codes of the ways in which two printed values differ.
	mismatches string
	// place is the line of a test, or the function that crashed. It is set if the other fields say too little.
	place string
}

// cause finds the cause of a failure, by the first of these that its message has:
//
//  1. An error of a JSON library, whatever the test says around it.
//  2. Two values that differ in a way that libraries are known to, such as the order of keys.
//  3. A text that is distinctive even without its names and values, or the very same sentence about some code.
//  4. Otherwise, only tests that fail on the same line, with messages of one pattern, share a cause.
func (f failure) cause() cause {
	e := f.mainEntry()
	c := cause{key: causeKey{kind: f.kind}, message: cmp.Or(e.headline(), noMessage)}
	if f.kind == result.BuildFails {
		c.key.pattern = f.Output
		return c
	}
	if errors := libraryErrorsIn(e.text); len(errors) > 0 {
		c.key.pattern = errorsPattern(errors)
		if got := lists.Find(errors, func(e libraryError) bool { return !e.wanted }); got != nil {
			c.message = got.text
		}
		return c
	}

	got, want, comparesValues := gotAndWant(e.text)
	if comparesValues {
		mismatches := mismatchesOf(got, want)
		c.key.mismatches = fmt.Sprint(lists.Map(mismatches, func(m result.Mismatch) result.MismatchCode { return m.Code }))
		if len(mismatches) > 0 && !slices.ContainsFunc(mismatches, isVague) {
			c.mismatches = mismatches
			return c
		}
	}

	text := pattern(withoutSubtestName(c.message, f.Name))
	c.key.pattern = innermost(text)
	// Such a message names what was compared, and not why it differs.
	isAssertion := comparesValues || beforeWanted.MatchString(e.text) || strings.Contains(e.text, "\n")
	switch {
	case len(f.crashLines()) > 0:
		c.key.place = crashedFunction(f.crashLines())
	case e.location == "" || e.headline() == "" || !isAssertion && isDistinctive(text):
		// The pattern is enough, or is all that there is.
	case !isAssertion && namesItsSubject(c.message):
		c.key.pattern = withoutNumbers(c.message)
	default:
		c.key.pattern = text
		c.key.place = f.Package + " " + e.location
	}
	return c
}

// withoutSubtestName masks a subtest's name, which the tests of a table often repeat in their messages.
func withoutSubtestName(message, test string) string {
	if !isSubtest(test) {
		return message
	}
	name := test[strings.LastIndexByte(test, '/')+1:]
	// go test has turned the name's spaces into underscores.
	asPrinted, err := regexp.Compile(`\b` + strings.ReplaceAll(regexp.QuoteMeta(name), "_", "[_ ]") + `\b`)
	if err != nil || name == "" {
		return message
	}
	return asPrinted.ReplaceAllString(message, mask)
}

// groupByCause groups the failures that have one cause. The largest group comes first.
func groupByCause(failures []failure) []result.FailureGroup {
	var groups []result.FailureGroup
	indexByKey := map[causeKey]int{}
	for _, f := range failures {
		c := f.cause()
		index, ok := indexByKey[c.key]
		if !ok {
			index = len(groups)
			indexByKey[c.key] = index
			groups = append(groups, result.FailureGroup{Kind: f.kind, Message: c.message, Mismatches: c.mismatches})
		}
		groups[index].Tests = append(groups[index].Tests, f.Test)
	}
	slices.SortStableFunc(groups, func(a, b result.FailureGroup) int { return cmp.Compare(len(b.Tests), len(a.Tests)) })
	return groups
}

// withSharedMessages returns the tests of some failures, each with the message of its cause.
func withSharedMessages(failures []failure) []result.Test {
	var tests []result.Test
	for _, group := range groupByCause(failures) {
		for _, test := range group.Tests {
			test.Message = group.Message
			tests = append(tests, test)
		}
	}
	return tests
}
