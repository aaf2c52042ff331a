package compose

import (
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func trialHeading(t *result.Trial) outline.Report {
	return outline.Report{Title: t.Candidate.ID.String(), Facts: []string{
		units.Count(t.Sites, "call site") + " swapped in " + units.Count(t.Files, "file"),
		versionOf(t.Candidate, t.Candidate.Go),
	}}
}

// sideEffects says what else the switch changes, and what it cannot change.
func sideEffects(t *result.Trial) outline.Section {
	var notes []string
	if t.GoLine != "" {
		notes = append(notes, goLineNote(t.Candidate.ID, t.GoLine))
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
