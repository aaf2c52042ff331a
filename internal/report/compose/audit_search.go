package compose

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

// searched returns the candidates that have a search.
func (a audit) searched() []auditCandidate {
	return lists.Filter(a.candidates, func(c auditCandidate) bool { return c.Search != nil })
}

// searches says for each candidate in the configuration auto what was chosen, and what still differs.
func (a audit) searches() outline.Section {
	section := outline.Section{ID: "auto", Title: "What auto chose"}
	for _, c := range a.searched() {
		full := slices.Concat(
			[]outline.Block{chosenOptions(c.ID, c.Search, a.placeInModule)},
			a.tagEdits(c.Search.TagEdits),
			pinAdvice(c.ID, c.Search),
			a.remaindersOf(c.causes).summary(c.ID, a.Baseline),
		)
		if c.Unasked {
			full = briefOnTerminal(c.ID, c.Search, full)
		}
		section.Blocks = append(section.Blocks, full...)
		if !a.leadsTo(c.ID) {
			section.Blocks = append(section.Blocks, outline.Paragraph{Text: a.nextStep(c.ID)})
		}
	}
	return section
}

func (a audit) allTagEditsSection() outline.Section {
	var blocks []outline.Block
	for _, c := range a.searched() {
		blocks = append(blocks, a.allTagEdits("For "+c.ID.String()+":", c.Search.TagEdits)...)
	}
	return tagEditsSection(blocks)
}

// editedTypesNotes say which rows of the overview are not for the types as they are.
func (a audit) editedTypesNotes() []outline.Paragraph {
	edited := lists.Filter(a.searched(), func(c auditCandidate) bool { return len(c.Search.TagEdits) > 0 })
	return lists.Map(edited, func(c auditCandidate) outline.Paragraph {
		return note(c.ID.String(), "ran on your types with edited tags, against the untouched ones. No file was changed.")
	})
}

// placeInModule returns the type and the path at which a finding of a search shows.
func (n moduleNames) placeInModule(f result.Finding) string {
	if f.Type == "" {
		return cutMiddle(pathName(f.Path))
	}
	if f.Path == "" {
		return n.typeName(f.Type)
	}
	return n.typeName(f.Type) + " " + cutMiddle(f.Path)
}
