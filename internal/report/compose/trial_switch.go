package compose

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// trialHeading says what was switched, and to which version.
func trialHeading(t *result.Trial) outline.Report {
	var facts []string
	if t.Sites > 0 {
		calls := units.Count(t.Sites, "call site")
		if len(t.From) > 0 && !slices.Equal(t.From, []candidate.ID{candidate.Std()}) {
			calls += " of " + strings.Join(lists.Map(t.From, candidate.ID.Title), " and ")
		}
		facts = append(facts, calls+" swapped in "+units.Count(t.Files, "file"))
	}
	if t.Migration != nil {
		facts = append(facts, withChanges(&t.Migration.Search))
	}
	for _, f := range t.Frameworks {
		if f.Status == result.SwitchedByTag {
			facts = append(facts, f.Name+" switched by a build tag")
		}
	}
	if t.FromGo != "" {
		facts = append(facts, "built with "+t.Candidate.Go+" in place of "+t.FromGo)
	} else if t.Candidate.Version != "" {
		facts = append(facts, versionOf(t.Candidate, t.Candidate.Go))
	}
	return outline.Report{Title: t.Candidate.ID.String(), Facts: facts}
}

// isOnlyToolchain reports whether the trial changes the version of Go and nothing else.
func isOnlyToolchain(t *result.Trial) bool {
	return t.FromGo != "" && t.Sites == 0 && !t.HasFramework(result.SwitchedByTag)
}

// switchName returns the subject of a trial's conclusion.
func switchName(t *result.Trial) string {
	if isOnlyToolchain(t) {
		return "The switch to " + t.Candidate.Go
	}
	return "The switch to " + t.Candidate.ID.String()
}

// probeAdvice names the command that looks for what tests do not check, unless the trial has done that.
func probeAdvice(t *result.Trial) string {
	if t.Migration != nil {
		return migrationOf(t).caveat()
	}
	id := t.Candidate.ID
	command := "marshalbench audit"
	// Where only a build tag switches, the framework decides on both configurations.
	switched := lists.Find(t.Frameworks, func(f result.Framework) bool { return f.Status == result.SwitchedByTag })
	if switched != nil && t.Sites == 0 {
		id.Config = switched.After.Config
		id.Options = switched.After.Options
		if switched.Before != candidate.Std() {
			command += " --baseline " + switched.Before.String()
		}
	}
	return "Tests show only what they check; " + command + " --libs " + id.String() + " probes your types for more."
}

// sideEffects says what else the switch changes, and what it cannot change.
func sideEffects(t *result.Trial) outline.Section {
	var notes []string
	if t.GoLine != "" {
		notes = append(notes, goLineNote(t.Candidate.ID, t.GoLine))
	}
	if t.CurrentVersion != "" {
		current := t.Candidate.ID
		current.Version = t.CurrentVersion
		notes = append(notes, "Only a dependency of yours requires "+current.Name+" "+t.Candidate.Version+
			". For the current version: marshalbench try "+current.String())
	}
	notes = append(notes, moveNotes(t.Candidate)...)
	notes = append(notes, patchEffectNotes(t)...)
	if len(t.Dependencies) > 0 {
		notes = append(notes,
			"Dependencies cannot be in the patch, so these stay on encoding/json: "+units.List(t.Dependencies, 6)+".")
	}
	section := outline.Section{ID: "side-effects", Title: "Side effects"}
	for _, text := range notes {
		section.Blocks = append(section.Blocks, caution(text))
	}
	return section
}
