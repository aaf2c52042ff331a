package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
)

const (
	// causesInFull is how many causes a terminal shows with a test's output. The others get a line each.
	causesInFull = 10
	// testsNamed is the most tests of one cause that a terminal names.
	testsNamed = 3
	// longestMessage keeps the message of a cause within two lines of a terminal.
	longestMessage = 170
)

// testBlocks lists the tests that did not simply pass, the broken ones first.
func testBlocks(t *result.Trial) []outline.Block {
	blocks := brokenBlocks(t.Broken)
	failAlike := lists.Filter(t.AlreadyFailed, func(test result.Test) bool { return !failsDifferently(test) })
	// If no test passes even without the swap, the output probably says why.
	withOutput := t.Passed == 0 && len(t.Broken) == 0
	for _, list := range []outline.List{
		{Tone: outline.Caution, Title: "Incomplete:", Items: testItems(t.Incomplete, mostListed)},
		{Tone: outline.Caution, Title: "Tests that may build your code without the swap:", Items: unswappedItems(t.UnswappedBuilds)},
		{
			Tone: outline.Caution, Title: "Set apart, because they fail without the swap, though in another way:",
			Items: changedFailureItems(lists.Filter(t.AlreadyFailed, failsDifferently)),
		},
		{Title: "Set apart, because they fail without the swap:", Items: setApartItems(failAlike, withOutput)},
		{Title: "Set apart as flaky:", Items: setApartItems(t.Flaky, false)},
	} {
		if len(list.Items) > 0 {
			blocks = append(blocks, list)
		}
	}
	return blocks
}

func brokenBlocks(groups []result.FailureGroup) []outline.Block {
	blocks := lists.Map(groups, brokenTests)
	if len(groups) <= causesInFull+1 {
		return blocks
	}
	rest := outline.List{Tone: outline.Bad, Title: fmt.Sprintf("%d more causes:", len(groups)-causesInFull)}
	for i, group := range groups[causesInFull:] {
		text := cutEnd(brokenTitle(group), terminal.Width-3)
		rest.Items = append(rest.Items, outline.Item{Text: text, Detail: i >= mostListed})
	}
	return append(blocks[:causesInFull:causesInFull], rest, outline.Detail(blocks[causesInFull:]))
}

// brokenTests shows the output of the first test that fails for a cause, and names the others.
func brokenTests(group result.FailureGroup) outline.Block {
	items := causeItems(group.Tests)
	items[0].Items = failureItems(group.Tests[0])
	return outline.List{Tone: outline.Bad, Title: brokenTitle(group), Items: items}
}

// brokenTitle counts the tests of a cause, and says what they have in common.
func brokenTitle(group result.FailureGroup) string {
	if group.Kind == result.BuildFails {
		return "Breaks the build of " + units.Count(len(group.Tests), "package") + ": " + cutEnd(group.Message, longestMessage)
	}
	title := "Breaks " + units.Count(len(group.Tests), "test") + ": "
	if len(group.Mismatches) > 0 {
		return title + "the result has " + strings.Join(lists.Map(group.Mismatches, mismatchPhrase), ", and ")
	}
	return title + cutEnd(group.Message, longestMessage)
}

func mismatchPhrase(m result.Mismatch) string {
	const longestKey = 40
	phrase := map[result.MismatchCode]string{
		result.EmptyAdded:    "empty values that the test does not expect",
		result.EmptyDropped:  "no key for empty values that the test expects",
		result.NullAsEmpty:   "[] or {} in place of null",
		result.EmptyAsNull:   "null in place of [] or {}",
		result.OtherOrder:    "the expected content in another order",
		result.OtherEscaping: "other escapes for characters such as <",
		result.OtherSpacing:  "other white space",
	}[m.Code]
	phrase = cmp.Or(phrase, string(m.Code))
	if m.Key != "" {
		phrase += " (" + cutEnd(m.Key, longestKey) + ")"
	}
	return phrase
}

// causeItems names the tests of one cause. A terminal names only the first if there are many.
func causeItems(tests []result.Test) []outline.Item {
	if len(tests) > testsNamed {
		return testItems(tests, 1)
	}
	return testItems(tests, testsNamed)
}

// testItems names tests, of which a terminal shows at most so many. Pages also show how each fails.
func testItems(tests []result.Test, most int) []outline.Item {
	var items []outline.Item
	for i, t := range tests {
		items = append(items, outline.Item{Text: testWithNote(t), Detail: i >= most, Items: briefFailureItems(t)})
	}
	return items
}

// byMessage groups tests that are set apart by their causes, the most frequent first.
func byMessage(tests []result.Test) [][]result.Test {
	groups := lists.GroupBy(tests, func(t result.Test) string { return t.Message })
	slices.SortStableFunc(groups, func(a, b []result.Test) int { return cmp.Compare(len(b), len(a)) })
	return groups
}

// setApartItems gives each cause once, with its tests beneath it. withOutput adds the output of the first.
func setApartItems(tests []result.Test, withOutput bool) []outline.Item {
	var items []outline.Item
	for i, group := range byMessage(tests) {
		message := group[0].Message
		named := causeItems(group)
		if message == "" { // the first releases stored none
			named = testItems(group, mostListed)
		}
		if withOutput && i == 0 {
			named[0].Items = failureItems(group[0])
		}
		if message == "" {
			items = append(items, named...)
		} else {
			items = append(items, outline.Item{Text: cutEnd(message, longestMessage), Detail: i >= causesInFull, Items: named})
		}
	}
	return items
}

func failsDifferently(t result.Test) bool { return t.Reason == result.FailsDifferently }

func changedFailureItems(tests []result.Test) []outline.Item {
	var items []outline.Item
	for i, t := range tests {
		item := outline.Item{Text: testName(t), Detail: i >= causesInFull}
		for _, line := range changedFailureLines(t) {
			item.Items = append(item.Items, outline.Item{Tone: outline.Faint, Output: true, Text: line})
		}
		items = append(items, item)
	}
	return items
}

func changedFailureLines(t result.Test) []string {
	return []string{"before: " + cutEnd(t.Message, longestOutputLine), "after:  " + cutEnd(t.MessageUnderSwap, longestOutputLine)}
}

func unswappedItems(builds []result.UnswappedBuild) []outline.Item {
	var items []outline.Item
	for i, b := range builds {
		items = append(items, outline.Item{Text: unswappedText(b), Detail: i >= mostListed})
	}
	return items
}

func unswappedText(b result.UnswappedBuild) string {
	why := map[result.UnswappedCause]string{
		result.OtherModule:     "runs the go command in another module, which refers to your files on disk",
		result.FlagAgainstSwap: "runs the go command with " + b.Flag + ", which keeps the swap out",
		result.GoFromRoot:      "may run the go command in GOROOT; only the one on the PATH passes the swap on",
	}[b.Cause]
	return cmp.Or(b.Package, "a test") + ": " + cmp.Or(why, string(b.Cause))
}

func testName(t result.Test) string { return strings.TrimSpace(t.Package + " " + t.Name) }

func testWithNote(t result.Test) string {
	if t.Note == "" {
		return testName(t)
	}
	return testName(t) + ": " + t.Note
}
