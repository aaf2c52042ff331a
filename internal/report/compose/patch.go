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

// Patch says what a patch does, what it leaves and what it may break, and ends with the next steps.
// The risks come after the places that stay, so that a long list of those cannot push them out of view.
func Patch(t *result.Trial, check result.PatchCheck) outline.Report {
	report := trialHeading(t)
	steps := slices.Concat(patchSteps(t, check), paragraphs(leftTestSteps(t)), paragraphs(frameworkSteps(t)))
	report.Sections = append(checkedSections(t), nonEmpty(
		frameworkSection(t),
		outline.Section{ID: "risks", Title: "Places to read", Blocks: inFull(append(stayedList(t), riskLists(t)...))},
		sideEffects(t),
		outline.Section{ID: "conclusion", Title: "Conclusion", Blocks: patchConclusion(t)},
		outline.Section{ID: "steps", Title: "Next steps", Blocks: steps},
	)...)
	return report
}

// checkedSections has those of a migration and its tests. Any other patch is neither checked nor tested.
func checkedSections(t *result.Trial) []outline.Section {
	if t.Migration == nil {
		return nil
	}
	sections := migrationSections(t)
	for _, section := range sections {
		inFull(section.Blocks)
	}
	return append(sections, nonEmpty(outline.Section{ID: "tests", Title: "Tests", Blocks: testBlocks(t)})...)
}

func patchConclusion(t *result.Trial) []outline.Block {
	if t.Migration == nil {
		return nil
	}
	return paragraphs(trialConclusion(t))
}

// inFull makes a terminal show all the items of some lists. A patch has no other format in which to look them up.
func inFull(blocks []outline.Block) []outline.Block {
	for _, block := range blocks {
		if list, ok := block.(outline.List); ok {
			showAll(list.Items)
		}
	}
	return blocks
}

func showAll(items []outline.Item) {
	for i := range items {
		items[i].Detail = false
		showAll(items[i].Items)
	}
}

func paragraphs(texts []string) []outline.Block {
	return lists.Map(texts, func(text string) outline.Block { return outline.Paragraph{Text: text} })
}

func patchSteps(t *result.Trial, check result.PatchCheck) []outline.Block {
	if check.Root == "" {
		return []outline.Block{outline.Paragraph{Text: "There is no patch: the switch changes none of your files."}}
	}
	var blocks []outline.Block
	if len(check.AlreadyBroken) > 0 {
		blocks = append(blocks,
			caution("Not checked, because they do not build without the patch either: "+units.List(check.AlreadyBroken, 6)+"."))
	}
	if len(check.Updated) > 0 {
		blocks = append(blocks, outline.Paragraph{Text: "The patch has the go.mod and go.sum lines for these modules " +
			"that replace yours, and they build with it: " + strings.Join(check.Updated, ", ") + "."})
	}
	apply := "Run git apply in " + check.Root + " (lower down, git skips what is not beneath it)."
	if t.Migration == nil {
		apply = "The patched code compiles, with its tests. None was run. " + apply
	}
	blocks = append(blocks, outline.Paragraph{Text: apply})
	if len(check.Unfinished) > 0 {
		list := outline.List{Tone: outline.Caution, Title: "Then finish these modules, which may not build until you do:"}
		for _, m := range check.Unfinished {
			list.Items = append(list.Items, unfinishedItem(m))
		}
		blocks = append(blocks, list)
	}
	return blocks
}

// leftTestSteps say how to drop an old library that only tests still use after the patch.
func leftTestSteps(t *result.Trial) []string {
	next := "Once they pass with the patch, run this command again to switch them."
	if len(t.Frameworks) > 0 {
		next = "Once they pass with the patch, switch them by hand."
	}
	var steps []string
	for _, library := range lists.Distinct(lists.Map(t.From, func(id candidate.ID) string { return id.Name })) {
		left := lists.Filter(t.Stayed, func(s result.Site) bool { return strings.HasPrefix(s.Name, library+".") })
		isInCode := func(s result.Site) bool { return !strings.HasSuffix(s.File, "_test.go") }
		isOld := library != candidate.Std().Name && library != t.Candidate.ID.Name
		if isOld && len(left) > 0 && !slices.ContainsFunc(left, isInCode) {
			steps = append(steps, "Tests still use "+library+", so it stays in go.mod. "+next)
		}
	}
	return steps
}

// unfinishedItem gives the commands that finish a module, and why the patch could not do that.
func unfinishedItem(m result.UnfinishedModule) outline.Item {
	where := "in " + m.Dir
	if m.Dir == "." {
		where = "in this directory"
	}
	if m.Vendor != "" {
		return outline.Item{Text: where + ", run: go mod tidy && " + m.Vendor}
	}
	firstLine, _, _ := strings.Cut(m.Error, "\n")
	return outline.Item{
		Text:  where + ", run: go mod tidy",
		Items: []outline.Item{{Tone: outline.Faint, Text: "the patch lacks its lines, because the go command said: " + firstLine}},
	}
}

// patchEffectNotes names the modules that a switch affects although a trial does not test them.
func patchEffectNotes(t *result.Trial) []string {
	if len(t.DependentModules) == 0 {
		return nil
	}
	return []string{"These modules replace yours, and were not tested: " + units.List(t.DependentModules, 6) +
		". --patch updates their go.mod and go.sum; after a switch by hand, run go mod tidy in each."}
}
