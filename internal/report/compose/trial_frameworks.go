package compose

import (
	"strings"

	"golang.org/x/mod/semver"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// frameworkSection says how each framework is switched, or why it is not.
func frameworkSection(t *result.Trial) outline.Section {
	section := outline.Section{ID: "frameworks", Title: "Frameworks"}
	for _, f := range t.Frameworks {
		text := wording.Framework(f, t.Candidate.ID)
		switch f.Status {
		case result.NeedsSetting:
			section.Blocks = append(section.Blocks, caution(text+" Add these lines:"), outline.Code(strings.TrimSpace(f.Lines)))
			section.Blocks = append(section.Blocks, requireLibrary(t.Candidate)...)
		case result.SetInCode:
			places := lists.Map(f.SetAt, func(s result.Site) outline.Item { return siteItem(s, false) })
			section.Blocks = append(section.Blocks, outline.List{Title: text, Items: places})
		case result.HasNoTag:
			section.Blocks = append(section.Blocks, caution(text))
		default:
			section.Blocks = append(section.Blocks, outline.Paragraph{Text: text})
		}
	}
	return section
}

// requireLibrary gives the command that gets the version in the report. go mod tidy would take the latest.
func requireLibrary(c result.Candidate) []outline.Block {
	if c.Required || !semver.IsValid(c.Version) {
		return nil // it is in go.mod already, or in the standard library
	}
	return []outline.Block{
		outline.Paragraph{Text: "Then require the library, unless a patch has done so:"},
		outline.Command("go get " + c.Module + "@" + c.Version + " && go mod tidy"),
	}
}

// frameworkCaveats are the sentences on frameworks that a trial's conclusion must not go without.
func frameworkCaveats(t *result.Trial) []string {
	var sentences []string
	for _, f := range t.Frameworks {
		switch {
		case f.Status == result.SwitchedByTag && f.Tested:
			sentences = append(sentences, "To switch "+f.Name+" as in these tests, "+wording.TagChange(f)+".")
		case f.Status == result.SwitchedByTag:
			sentences = append(sentences, "No passing test is built with "+f.Name+", so its switch was not tried.")
		case f.Status == result.NeedsSetting:
			sentences = append(sentences, "The switch of "+f.Name+" was not tried: add the lines for it, and run your tests.")
		case f.Status == result.HasNoTag || f.Status == result.NotSelected:
			sentences = append(sentences, "The calls inside "+f.Name+" were not switched.")
		}
	}
	return sentences
}

// frameworkSteps are what the user has to do besides applying a patch.
func frameworkSteps(t *result.Trial) []string {
	var steps []string
	for _, f := range t.Frameworks {
		if f.Status == result.SwitchedByTag {
			steps = append(steps, "For "+f.Name+", "+wording.TagChange(f)+", in tests too.")
		}
		if f.Status == result.NeedsSetting {
			steps = append(steps, "For "+f.Name+", add the lines above.")
		}
	}
	return steps
}
