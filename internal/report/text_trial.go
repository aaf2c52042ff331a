package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
)

// WriteTrial renders what the command try found, as text.
func WriteTrial(out io.Writer, t *result.Trial, o Options) error {
	p := &page{Options: o}
	p.trialHeading(t)
	for _, cause := range t.Broken {
		p.cause(cause)
	}
	p.tests(caution, "Incomplete:", t.Incomplete)
	p.tests(plain, "Set apart, because they fail without the swap:", t.AlreadyFailed)
	if t.Passed == 0 && len(t.Broken) == 0 && len(t.AlreadyFailed) > 0 {
		p.output(t.AlreadyFailed[0].Output) // which is likely why all do
	}
	p.tests(plain, "Set apart as flaky:", t.Flaky)
	p.risks(t)
	p.sideEffects(t)
	p.answer(trialConclusion(t))
	_, err := io.WriteString(out, p.text.String())
	return err
}

// WritePatchNotes says what a patch does and what it leaves, and ends with the next steps.
func WritePatchNotes(out io.Writer, t *result.Trial, steps string) error {
	p := new(page)
	p.trialHeading(t)
	p.sites(plain, stayedTitle, t.Stayed)
	p.sideEffects(t)
	p.blank()
	p.paragraph(plain, "", steps)
	_, err := io.WriteString(out, p.text.String())
	return err
}

func (p *page) trialHeading(t *result.Trial) {
	p.paragraph(strong, "", fmt.Sprintf("%s · %s swapped in %s · %s", t.Candidate.ID,
		units.Count(t.Sites, "call site"), units.Count(t.Files, "file"), origin(t.Candidate, result.Environment{Go: t.Candidate.Go})))
}

// cause shows the output of a few tests, and names the others.
func (p *page) cause(c result.Cause) {
	const mostShown = 2
	what, shown := units.Count(len(c.Tests), "test"), min(len(c.Tests), mostShown)
	if c.Kind == result.BuildFails {
		what, shown = "the build of "+units.Count(len(c.Tests), "package"), 1
	}
	p.blank()
	title := "Breaks " + what + ": "
	p.paragraph(bad, "", title+shortened(c.Message, terminal.Width-len(title)-1))
	for _, t := range c.Tests[:shown] {
		p.paragraph(plain, "  ", testLine(t))
		p.output(t.Output)
	}
	var others []string
	for _, t := range c.Tests[shown:] {
		others = append(others, testName(t))
	}
	if len(others) > 0 {
		p.paragraph(plain, "  also ", units.List(others, mostSites))
	}
}

// output shows the start and the end of what a test printed.
func (p *page) output(text string) {
	const head, tail, longestLine = 12, 6, 280
	lines := strings.Split(text, "\n")
	if hidden := len(lines) - head - tail; hidden > 1 {
		lines = slices.Replace(lines, head, head+hidden, fmt.Sprintf("… %d lines, which --format json has", hidden))
	}
	for _, line := range lines {
		line = strings.ReplaceAll(strings.TrimPrefix(line, "    "), "\t", "  ")
		if content := strings.TrimLeft(line, " "); content != "" {
			p.paragraph(faint, strings.Repeat(" ", 4+min(len(line)-len(content), 16)), shortened(content, longestLine))
		}
	}
}

func shortened(line string, most int) string {
	if runes := []rune(line); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return line
}

func (p *page) tests(t tone, title string, tests []result.Test) {
	if len(tests) == 0 {
		return
	}
	p.blank()
	p.paragraph(t, "", title)
	for _, test := range tests[:min(len(tests), mostSites)] {
		p.paragraph(plain, "  ", testLine(test))
	}
	p.more(len(tests))
}

func testName(t result.Test) string { return strings.TrimSpace(t.Package + " " + t.Name) }

func testLine(t result.Test) string { return strings.TrimSuffix(testName(t)+": "+t.Note, ": ") }

func (p *page) risks(t *result.Trial) {
	stayed := slices.Clone(t.Stayed)
	for _, group := range []struct {
		kind  result.RiskKind
		title string
	}{
		{result.ErrorCheck, "checks of errors"},
		{result.IgnoredTag, "tags that are read otherwise"},
		{result.MissingAPI, "API that the library lacks"},
		{result.PublicStream, "decoders and encoders that cross a package's interface"},
		{result.OtherBehavior, "calls that behave otherwise"},
		{result.GeneratedFile, "generated files"},
	} {
		var sites []result.Site
		for _, r := range t.Risks {
			if r.Kind == group.kind {
				sites = append(sites, r.Site)
				stayed = slices.DeleteFunc(stayed, func(s result.Site) bool { return s.File == r.File && s.Line == r.Line && s.Name == r.Name })
			}
		}
		p.sites(caution, "Tests may miss "+group.title+":", sites)
	}
	p.sites(plain, stayedTitle, stayed)
}

// sideEffects says what else the switch changes, and what it cannot.
func (p *page) sideEffects(t *result.Trial) {
	var notes []string
	if t.GoLine != "" {
		notes = append(notes, goLineNote(libraryOf(t.Candidate.ID.String()), t.GoLine))
	}
	for _, m := range t.Candidate.Moved {
		notes = append(notes, moveNote(t.Candidate.ID.String(), m))
	}
	if len(t.Dependencies) > 0 {
		notes = append(notes, "Dependencies cannot be in the patch, so these stay on encoding/json: "+units.List(t.Dependencies, 6)+".")
	}
	if len(notes) > 0 {
		p.blank()
	}
	for _, note := range notes {
		p.paragraph(caution, "", note)
	}
}

// trialConclusion says what was seen, and never that a switch is safe.
func trialConclusion(t *result.Trial) []string {
	tally := units.Count(t.Passed, "top-level test") + " passed both times."
	switch {
	case t.Outcome == result.TrialBroken:
		return []string{"The switch to " + t.Candidate.ID.String() + " breaks " + breakage(t.Broken) + ". " + tally}
	case t.Tested == 0:
		return []string{"Incomplete: no passing test is built from code that was swapped, so nothing was tried. Name packages whose tests use it."}
	case len(t.Incomplete) > 0:
		return []string{"Incomplete: not all tests could be compared, so the switch may break some. " + tally}
	case t.Outcome == result.TrialIncomplete:
		return []string{"Incomplete: no test passes before the swap, so there is nothing to compare."}
	}
	sentences := []string{"The switch to " + t.Candidate.ID.String() + " breaks none of these tests. " + tally}
	if t.Tested < t.Sites {
		sentences = append(sentences, fmt.Sprintf("They are built from only %d of the %d call sites.", t.Tested, t.Sites))
	}
	if len(t.Risks) > 0 {
		sentences = append(sentences, "Before you switch, read the "+units.Count(len(t.Risks), "place")+" above that tests may miss.")
	}
	return append(sentences, "Tests show only what they check; marshalbench check --swap both probes a type for more.")
}

func breakage(causes []result.Cause) string {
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
