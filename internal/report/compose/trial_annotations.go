package compose

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// TrialAnnotations returns the conclusion of a trial, with an error for each cause of broken
// tests, a warning for what could not be compared, and a notice for each risk.
func TrialAnnotations(t *result.Trial) outline.Annotations {
	all := outline.Annotations{Summary: trialConclusion(t)}
	add := func(level outline.Level, file string, line int, title string, lines ...string) {
		all.Notes = append(all.Notes, outline.Annotation{
			Level: level, File: inRepository(t.Dir, file), Line: line, Title: title, Lines: lists.NonEmpty(lines),
		})
	}
	id := t.Candidate.ID.String()
	if t.Migration != nil {
		all.Notes = migrationOf(t).annotations()
	}

	for _, group := range t.Broken {
		first := group.Tests[0]
		lines := []string{brokenTitle(group), units.List(lists.Map(group.Tests, testWithNote), testsNamed)}
		lines = append(lines, itemTexts(briefFailureItems(first))...)
		add(outline.Error, first.File, first.Line, id+" breaks "+testName(first), lines...)
	}
	for _, u := range t.UntimedWith(result.TrialBroken) {
		add(outline.Error, "", 0, id+" breaks a benchmark", untimedLines(u)...)
	}

	for _, test := range t.Incomplete {
		add(outline.Warning, test.File, test.Line, "Incomplete: "+testName(test), testWithNote(test))
	}
	for _, u := range t.UntimedWith(result.TrialIncomplete) {
		add(outline.Warning, "", 0, "Incomplete: a benchmark", untimedLines(u)...)
	}
	for _, test := range lists.Filter(t.AlreadyFailed, failsDifferently) {
		add(outline.Warning, test.File, test.Line, testName(test)+" fails differently with "+id, changedFailureLines(test)...)
	}
	for _, b := range t.UnswappedBuilds {
		add(outline.Warning, "", 0, "A test builds your code without the swap", unswappedText(b))
	}

	for _, r := range t.Risks {
		add(outline.Notice, r.File, r.Line, "Tests may miss this: "+r.Name, r.Reason)
	}
	return all
}

func itemTexts(items []outline.Item) []string {
	return lists.Map(items, func(item outline.Item) string { return item.Text })
}

func untimedLines(u result.UntimedBenchmark) []string {
	headline := strings.TrimSpace(u.Package+" "+u.Name) + ": " + untimedReason(u.Reason)
	return append([]string{headline}, itemTexts(outputItems(u.Output))...)
}

// inRepository returns a file's path from the repository's root, given that of the directory
// in which the command ran. It is empty if the file lies outside.
func inRepository(dir, file string) string {
	if file == "" || path.IsAbs(filepath.ToSlash(file)) || filepath.IsAbs(file) {
		return ""
	}
	file = path.Join(dir, filepath.ToSlash(file))
	if !filepath.IsLocal(file) {
		return ""
	}
	return file
}
