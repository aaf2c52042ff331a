package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
)

func spoken(v result.Verdict) string { return strings.ReplaceAll(string(v), "-", " ") }

// countHazards says how many there are, and how many are of the kinds that do most harm.
func countHazards(c result.Check) string {
	hazards, crashes, silent := c.From(result.FromProbe), 0, 0
	for _, f := range hazards {
		if f.Kind == result.Crash || f.Kind == result.Hang {
			crashes++
		} else if f.Kind.IsGrave() {
			silent++
		}
	}
	var worst []string
	if crashes > 0 {
		worst = append(worst, fmt.Sprintf("%d crash or hang", crashes))
	}
	if silent > 0 {
		worst = append(worst, fmt.Sprintf("%d silently changing data", silent))
	}
	switch {
	case len(hazards) == 0:
		return ""
	case len(worst) == 0:
		return units.Count(len(hazards), "hazard")
	}
	return units.Count(len(hazards), "hazard") + " (" + strings.Join(worst, ", ") + ")"
}

const topLevel = "the top level"

func placeOf(f result.Finding, documents int) string {
	where := cmp.Or(shorten(f.Path), topLevel)
	if f.Sample != "" {
		where += " in " + f.Sample
	}
	if f.Documents > 1 {
		where += fmt.Sprintf(" (%d of %d documents)", f.Documents, documents)
	}
	if len(f.Paths) > 0 {
		others := slices.Clone(f.Paths)
		if i := slices.Index(others, ""); i >= 0 {
			others[i] = topLevel
		}
		where += ", also " + shorten(units.List(others, 2))
	}
	return where
}

// shorten leaves out the middle of a path into a deeply nested document.
func shorten(path string) string {
	const half = 60
	if runes := []rune(path); len(runes) > 2*half+1 {
		return string(runes[:half]) + "…" + string(runes[len(runes)-half:])
	}
	return path
}

// excerptsOf returns what a finding shows. A sample's input is left to its place.
func excerptsOf(f result.Finding) outline.Terms {
	var terms outline.Terms
	if f.Source == result.FromProbe {
		terms = append(terms, outline.Term{Name: "input", Text: cmp.Or(f.Input, "(empty)")})
	}
	return append(terms, outline.Term{Name: "want", Text: cmp.Or(f.Want, "(empty)")}, outline.Term{Name: "got", Text: cmp.Or(f.Got, "(empty)")})
}

// unescapedIn names the characters that are spelled out just as JSON would escape
// them. Without that, a want and a got that differ in one would read the same.
func unescapedIn(excerpts outline.Terms) string {
	var clauses []string
	for _, excerpt := range excerpts {
		var spellings []string
		for _, c := range distinct([]rune(excerpt.Text)) {
			if spelled := terminal.Escape(string(c)); jsonEscape.MatchString(spelled) {
				spellings = append(spellings, spelled)
			}
		}
		if len(spellings) > 0 {
			clauses = append(clauses, units.List(spellings, 4)+" in "+excerpt.Name)
		}
	}
	if len(clauses) == 0 {
		return ""
	}
	return "The character itself, and not an escape: " + strings.Join(clauses, "; ") + "."
}

var jsonEscape = regexp.MustCompile(`^\\[ubfnrt]`)
