package compose

import (
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

// PatchNotes says what a patch does and what it leaves, and ends with the next steps.
func PatchNotes(t *result.Trial, steps string) outline.Report {
	report := trialHeading(t)
	report.Sections = nonEmpty(
		frameworkSection(t),
		outline.Section{ID: "risks", Title: "Places to read", Blocks: appendSites(nil, outline.Plain, notSwapped, t.Stayed)},
		sideEffects(t),
		outline.Section{ID: "steps", Title: "Next steps", Blocks: []outline.Block{outline.Paragraph{Text: steps}}},
	)
	return report
}

func patchEffectNotes(*result.Trial) []string { return nil }
