package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
)

// Trial returns the report of the command try: the tests that a swap breaks, and what tests may miss.
func Trial(t *result.Trial) outline.Report {
	report := trialHeading(t)
	report.Answer.Sentences = trialConclusion(t)
	if t.RisksNotMeasured != "" {
		report.Answer.Sentences = append(report.Answer.Sentences, "Risks were not measured, so tests may miss more than is listed.")
	}
	report.Sections = nonEmpty(
		outline.Section{ID: "tests", Title: "Tests", Blocks: testBlocks(t)},
		benchmarkSection(t),
		frameworkSection(t),
		outline.Section{ID: "risks", Title: "Places to read", Blocks: riskBlocks(t)},
		sideEffects(t),
	)
	return report
}

func testBlocks(t *result.Trial) []outline.Block {
	var blocks []outline.Block
	for _, cause := range t.Broken {
		blocks = append(blocks, brokenTests(cause))
	}
	alreadyFailed := testItems(t.AlreadyFailed)
	// If no test passes even without the swap, the output of the first probably says why.
	if t.Passed == 0 && len(t.Broken) == 0 && len(alreadyFailed) > 0 {
		alreadyFailed[0].Items = outputItems(t.AlreadyFailed[0].Output)
	}
	for _, list := range []outline.List{
		{Tone: outline.Caution, Title: "Incomplete:", Items: testItems(t.Incomplete)},
		{Title: "Set apart, because they fail without the swap:", Items: alreadyFailed},
		{Title: "Set apart as flaky:", Items: testItems(t.Flaky)},
	} {
		if len(list.Items) > 0 {
			blocks = append(blocks, list)
		}
	}
	return blocks
}

// brokenTests shows the output of the first tests that fail in one way, and names the others.
func brokenTests(c result.FailureGroup) outline.List {
	title := "Breaks " + units.Count(len(c.Tests), "test") + ": "
	withOutput := 2
	if c.Kind == result.BuildFails {
		title = "Breaks the build of " + units.Count(len(c.Tests), "package") + ": "
		withOutput = 1
	}
	withOutput = min(withOutput, len(c.Tests))

	list := outline.List{Tone: outline.Bad, Title: title + cutEnd(c.Message, terminal.Width-len(title)-1)}
	for _, t := range c.Tests[:withOutput] {
		list.Items = append(list.Items, outline.Item{Text: testWithNote(t), Items: outputItems(t.Output)})
	}
	if others := lists.Map(c.Tests[withOutput:], testName); len(others) > 0 {
		list.Items = append(list.Items, outline.Item{Text: "also " + units.List(others, mostListed)})
	}
	return list
}

// outputItems returns the first and the last lines that a test printed.
func outputItems(output string) []outline.Item {
	const (
		head, tail    = 12, 6
		longestLine   = 280
		deepestIndent = 16
	)
	lines := strings.Split(output, "\n")
	if hidden := len(lines) - head - tail; hidden > 1 {
		lines = slices.Replace(lines, head, head+hidden, fmt.Sprintf("… %d lines, which --format json has", hidden))
	}
	var items []outline.Item
	for _, line := range lines {
		// go test indents all that a test logs by four spaces.
		line = strings.ReplaceAll(strings.TrimPrefix(line, "    "), "\t", "  ")
		if content := strings.TrimLeft(line, " "); content != "" {
			indent := strings.Repeat(" ", min(len(line)-len(content), deepestIndent))
			items = append(items, outline.Item{Tone: outline.Faint, Text: indent + cutEnd(content, longestLine)})
		}
	}
	return items
}

func testItems(tests []result.Test) []outline.Item {
	var items []outline.Item
	for i, t := range tests {
		items = append(items, outline.Item{Text: testWithNote(t), Detail: i >= mostListed})
	}
	return items
}

func testName(t result.Test) string { return strings.TrimSpace(t.Package + " " + t.Name) }

func testWithNote(t result.Test) string {
	if t.Note == "" {
		return testName(t)
	}
	return testName(t) + ": " + t.Note
}

// trialConclusion says what was seen, and never that a switch is safe.
func trialConclusion(t *result.Trial) []string {
	theSwitch := "The switch to " + t.Candidate.ID.String()
	passed := units.Count(t.Passed, "top-level test") + " passed both times."
	switch {
	case t.Outcome == result.TrialBroken:
		return []string{theSwitch + " breaks " + countBroken(t.Broken) + ". " + passed}
	case !t.ChangeWasTested():
		return []string{"Incomplete: no passing test is built from code that was swapped, so nothing was tried. " +
			"Name packages whose tests use it."}
	case len(t.Incomplete) > 0:
		return []string{"Incomplete: not all tests could be compared, so the switch may break some. " + passed}
	case t.Outcome == result.TrialIncomplete:
		return []string{"Incomplete: no test passes before the swap, so there is nothing to compare."}
	}
	sentences := []string{theSwitch + " breaks none of these tests. " + passed}
	if t.Tested < t.Sites {
		sentences = append(sentences, fmt.Sprintf("They are built from only %d of the %d call sites.", t.Tested, t.Sites))
	}
	if len(t.Risks) > 0 {
		sentences = append(sentences,
			"Before you switch, read the "+units.Count(len(listedPlaces(t.Risks)), "place")+" above that tests may miss.")
	}
	return append(sentences, "Tests show only what they check; marshalbench check --swap both probes a type for more.")
}

// countBroken returns a text such as "the build of 1 package and 3 tests".
func countBroken(causes []result.FailureGroup) string {
	var packages, tests int
	for _, c := range causes {
		if c.Kind == result.BuildFails {
			packages += len(c.Tests)
		} else {
			tests += len(c.Tests)
		}
	}
	var parts []string
	if packages > 0 {
		parts = append(parts, "the build of "+units.Count(packages, "package"))
	}
	if tests > 0 {
		parts = append(parts, units.Count(tests, "test"))
	}
	return strings.Join(parts, " and ")
}
