package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// Trial returns the report of the command try: the tests that a swap breaks, and what tests may miss.
func Trial(t *result.Trial) outline.Report {
	report := trialHeading(t)
	report.Answer.Sentences = trialConclusion(t)
	report.Answer.Tone = map[result.TrialOutcome]outline.Tone{
		result.TrialPassed: outline.Good, result.TrialBroken: outline.Bad, result.TrialIncomplete: outline.Caution,
	}[t.Outcome]
	report.Sections = append(migrationSections(t), nonEmpty(
		outline.Section{ID: "tests", Title: "Tests", Blocks: testBlocks(t)},
		benchmarkSection(t),
		frameworkSection(t),
		outline.Section{ID: "risks", Title: "Places to read", Blocks: riskBlocks(t)},
		sideEffects(t),
	)...)
	return report
}

// trialConclusion says what was seen and what was not, and never that a switch is safe.
func trialConclusion(t *result.Trial) []string {
	sentences := []string{trialHeadline(t)}
	if t.Migration != nil {
		sentences = append(sentences, migrationOf(t).conclusion()...)
	}
	sentences = append(sentences, setApartSentences(t.Tests)...)
	if slices.ContainsFunc(t.Broken, func(g result.FailureGroup) bool { return g.OwnCalls }) {
		sentences = append(sentences, "These tests fail only once their own JSON calls are swapped too, which the patch "+
			"does not do. The same calls in your program change in the same way. If it has none, --keep the test's file.")
	}
	if len(t.OtherSources) > 0 {
		sentences = append(sentences, wording.OtherSources(t.OtherSources)+".")
	}
	if len(t.UnswappedBuilds) > 0 {
		sentences = append(sentences, unswappedSentence(t.UnswappedBuilds))
	}
	if t.Outcome == result.TrialPassed && t.Tested < t.Sites {
		sentences = append(sentences,
			fmt.Sprintf("The tests that passed are built from only %d of the %d call sites.", t.Tested, t.Sites))
	}
	sentences = append(sentences, publicErrorSentences(t.Risks)...)
	sentences = append(sentences, benchmarkConclusion(t)...)
	sentences = append(sentences, frameworkCaveats(t)...)
	if t.Outcome == result.TrialPassed {
		if len(t.Risks) > 0 {
			sentences = append(sentences,
				"Before you switch, read the "+units.Count(len(listedPlaces(t.Risks)), "place")+" that tests may miss.")
		}
		sentences = append(sentences, probeAdvice(t))
	}
	if t.RisksNotMeasured != "" {
		sentences = append(sentences, "Risks were not measured, so tests may miss more than is listed.")
	}
	return sentences
}

func trialHeadline(t *result.Trial) string {
	passed := units.Count(t.Passed, "top-level test") + " passed both times."
	switch {
	case t.Migration.HasFailures():
		return migrationOf(t).failureHeadline()
	case t.Outcome == result.TrialBroken:
		return switchName(t) + " breaks " + countBroken(t) + ". " + passed
	case t.Outcome == result.TrialPassed && len(t.AlreadyFailed)+len(t.Flaky)+len(t.UnswappedBuilds) > 0:
		return switchName(t) + " breaks none of the tests that could be compared. " + passed
	case t.Outcome == result.TrialPassed:
		return switchName(t) + " breaks none of these tests. " + passed
	case !t.HasChange() && t.Migration != nil && len(t.Migration.Left) > 0:
		return "Incomplete: every call has to stay as it is, so there is nothing to switch."
	case !t.HasChange():
		return "Incomplete: your code has no call to swap, so no test was run."
	case t.Migration.ComparedNothing():
		return "Incomplete: no type could be compared, so the switch was not checked on any document. " +
			"Name packages whose types reach JSON."
	case !t.ChangeWasTested():
		return "Incomplete: no passing test is built from code that was swapped, so nothing was tried. " +
			"Name packages whose tests use it."
	case len(t.Incomplete) > 0:
		return "Incomplete: not all tests could be compared, so the switch may break some. " + passed
	case t.Passed == 0:
		return "Incomplete: no test passes before the swap, so there is nothing to compare."
	}
	return "Incomplete: not all benchmarks could be compared. " + passed
}

// unswappedSentence says that some passes may be those of the code as it is.
func unswappedSentence(builds []result.UnswappedBuild) string {
	const mostPackages = 3
	packages := lists.Distinct(lists.Map(builds, func(b result.UnswappedBuild) string { return b.Package }))
	tests := "Some tests"
	if !slices.Contains(packages, "") {
		tests = "Tests in " + units.List(packages, mostPackages)
	}
	return tests + " may build your code without the swap. They then pass even if the switch breaks it, " +
		"so run them again once you have switched."
}

// publicErrorSentences name the risk that breaks the callers' code, even if all of the user's tests pass.
func publicErrorSentences(risks []result.Risk) []string {
	const mostFunctions = 2
	public := lists.Filter(risks, func(r result.Risk) bool { return r.Kind == result.PublicError })
	functions := lists.Distinct(lists.Map(public, func(r result.Risk) string { return r.Name }))
	if len(functions) == 0 {
		return nil
	}
	return []string{"The switch changes the type of errors that callers get from " + units.List(functions, mostFunctions) + "."}
}

// countBroken returns a text such as "the build of 1 package and 3 tests".
func countBroken(t *result.Trial) string {
	var packages, tests, benchmarks, benchmarkPackages int
	for _, group := range t.Broken {
		if group.Kind == result.BuildFails {
			packages += len(group.Tests)
		} else {
			tests += len(group.Tests)
		}
	}
	for _, u := range t.UntimedWith(result.TrialBroken) {
		if u.Name != "" {
			benchmarks++
		} else {
			benchmarkPackages++
		}
	}
	var parts []string
	if packages > 0 {
		parts = append(parts, "the build of "+units.Count(packages, "package"))
	}
	if tests > 0 {
		parts = append(parts, units.Count(tests, "test"))
	}
	if benchmarks > 0 {
		parts = append(parts, units.Count(benchmarks, "benchmark"))
	}
	// As a rule the tests of such a package are broken too, and have been counted.
	if len(parts) == 0 {
		return "the benchmarks of " + units.Count(benchmarkPackages, "package")
	}
	return strings.Join(parts, " and ")
}

// setApartSentences count the tests that say nothing about the switch, with why they fail.
func setApartSentences(t result.Tests) []string {
	var sentences []string
	if len(t.AlreadyFailed) > 0 {
		sentences = append(sentences,
			"Set apart as failing without the swap: "+countTests(t.AlreadyFailed)+mainCauses(t.AlreadyFailed)+".")
	}
	if differently := lists.Filter(t.AlreadyFailed, failsDifferently); len(differently) > 0 {
		sentences = append(sentences,
			fmt.Sprintf("The swap changes the failure of %d of them, so it may break more.", len(differently)))
	}
	if len(t.Flaky) > 0 {
		sentences = append(sentences, "Set apart as flaky: "+countTests(t.Flaky)+mainCauses(t.Flaky)+".")
	}
	return sentences
}

// countTests returns a text such as "2 tests and 1 whole package".
func countTests(tests []result.Test) string {
	packages := len(lists.Filter(tests, func(t result.Test) bool { return t.Name == "" }))
	var parts []string
	if packages < len(tests) {
		parts = append(parts, units.Count(len(tests)-packages, "test"))
	}
	if packages > 0 {
		parts = append(parts, units.Count(packages, "whole package"))
	}
	return strings.Join(parts, " and ")
}

// mainCauses returns a text such as `, 3 with "no database" and 1 with "wrong date"`.
// It is empty for a trial of a release that stored no messages.
func mainCauses(tests []result.Test) string {
	const mostCauses, longestQuote = 2, 60
	if tests[0].Message == "" {
		return ""
	}
	groups := byMessage(tests)
	withMessage := func(group []result.Test) string { return `with "` + cutEnd(group[0].Message, longestQuote) + `"` }
	if len(groups) == 1 {
		return ", " + withMessage(tests)
	}
	var parts []string
	others := len(tests)
	for _, group := range groups[:min(len(groups), mostCauses)] {
		parts = append(parts, fmt.Sprintf("%d %s", len(group), withMessage(group)))
		others -= len(group)
	}
	if others > 0 {
		return fmt.Sprintf(", %s and %d more", strings.Join(parts, ", "), others)
	}
	return ", " + strings.Join(parts, " and ")
}
