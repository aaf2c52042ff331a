package compose

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// riskBlocks lists the places that tests may miss by kind, and then the other places that were not swapped.
func riskBlocks(t *result.Trial) []outline.Block { return append(riskLists(t), stayedList(t)...) }

func riskLists(t *result.Trial) []outline.Block {
	var blocks []outline.Block
	if t.RisksNotMeasured != "" {
		blocks = append(blocks, outline.List{
			Tone: outline.Caution, Title: "Risks were not measured:", Items: outputItems(t.RisksNotMeasured),
		})
	}
	for _, group := range []struct {
		kind  result.RiskKind
		title string
	}{
		{result.PublicError, "errors that exported functions return"},
		{result.MixedErrorCheck, "checks of errors that may come from either library"},
		{result.ErrorCheck, "checks of errors"},
		{result.IgnoredError, "values that are used after an error"},
		{result.IgnoredTag, "tags that are read otherwise"},
		{result.MissingAPI, "API that the library lacks"},
		{result.PublicStream, "types of a JSON library that cross a package's interface"},
		{result.OtherBehavior, "calls that behave otherwise"},
		{result.GeneratedFile, "generated files that had to change"},
	} {
		risks := lists.Filter(t.Risks, func(r result.Risk) bool { return r.Kind == group.kind })
		if len(risks) > 0 {
			blocks = append(blocks, outline.List{
				Tone: outline.Caution, Title: "Tests may miss " + group.title + ":", Items: riskItems(t.Candidate.ID, risks),
			})
		}
	}
	return blocks
}

// stayedList lists the places that were not swapped, except those that are risks, or are listed with their type.
func stayedList(t *result.Trial) []outline.Block {
	listed := listedPlaces(t.Risks)
	for _, call := range leftCalls(t.Migration) {
		listed[call] = true
	}
	stayed := lists.Filter(t.Stayed, func(s result.Site) bool { return !listed[withoutReason(s)] })
	return appendSites(nil, outline.Plain, notSwapped, stayed)
}

func listedPlaces(risks []result.Risk) map[result.Site]bool {
	places := map[result.Site]bool{}
	for _, r := range risks {
		places[withoutReason(r.Site)] = true
	}
	return places
}

func withoutReason(s result.Site) result.Site {
	s.Reason = ""
	return s
}

// riskItems gives each reason once, with its places beneath it.
func riskItems(id candidate.ID, risks []result.Risk) []outline.Item {
	groups := lists.GroupBy(risks, func(r result.Risk) string { return r.Reason })
	shownPlaces := placesToShow(len(risks), len(groups))
	var items []outline.Item
	for _, alike := range groups {
		reasons := reasonItems(id, alike[0])
		last := &reasons[len(reasons)-1]
		// Several configurations of the old library may give a place the same risk.
		for i, site := range lists.Distinct(lists.Map(alike, func(r result.Risk) result.Site { return r.Site })) {
			last.Items = append(last.Items, siteItem(site, i >= shownPlaces))
		}
		items = append(items, reasons...)
	}
	return items
}

// reasonItems has an item for each finding of a risk, or one for its reason if it has none.
func reasonItems(id candidate.ID, r result.Risk) []outline.Item {
	if len(r.Findings) == 0 {
		return []outline.Item{{Text: r.Reason}}
	}
	var items []outline.Item
	subject := id.String()
	for _, f := range r.Findings {
		item := outline.Item{Text: subject + " " + f.Explanation}
		if example := riskExample(f); example != "" {
			item.Items = []outline.Item{{Tone: outline.Faint, Text: "example: " + example}}
		}
		items = append(items, item)
		subject = "and"
	}
	if consequence := wording.RiskConsequence(r.Kind); consequence != "" {
		items = append(items, outline.Item{Text: consequence})
	}
	return items
}

// riskExample returns a finding's input, if that helps.
func riskExample(f result.Finding) string {
	const longest = 60
	example := strings.TrimSpace(f.Input)
	// Such an input means something only to those who know the type that was probed.
	needsType := f.Details.Tag != "" || f.Cause == cause.ErrorNotPassedOn
	isAnyInput := f.Details.Layout != "" && f.Details.Layout != call.Spaces || f.Details.Probe.Code == family.ZeroValue
	if needsType || isAnyInput || example == "" || len(example) > longest {
		return ""
	}
	if f.With != "" && f.Details.Layout == "" {
		example += " (" + f.With + ")"
	}
	return example
}
