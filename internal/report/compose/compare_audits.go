package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func (c comparison) areAudits() bool {
	return !slices.ContainsFunc(c, func(r Stored) bool { return r.Audit == nil })
}

// ofAudits compares audits by their overviews and their causes, and not type by type.
func (c comparison) ofAudits() (outline.Answer, []outline.Section) {
	audits := lists.Map(c, func(r Stored) audit { return newAudit(r.Result) })
	var sections []outline.Section
	var headlines []string
	for i, a := range audits {
		sections = append(sections, outline.Section{
			ID: fmt.Sprintf("audit-%d", i+1), Title: Letter(i) + ": " + a.typeCounts(), AlwaysTitled: true,
			Blocks: appendTable(nil, withoutLinks(a.overview())),
		})
		headlines = append(headlines, Letter(i)+": "+a.answer().Sentences[0])
	}

	changed := changedCauses(audits)
	summary := "The audits have the same causes, for the candidates that all of them have. Their places are not compared."
	if len(changed) > 0 {
		summary = "Not in all of the audits: " + units.Count(len(changed), "cause") + "."
		list := outline.List{Title: "Causes that only some of the audits have:", Items: changed}
		sections = append(sections, outline.Section{ID: "causes", Title: "Causes", Blocks: []outline.Block{list}})
	}

	modules := lists.Map(audits, func(a audit) string { return units.List(a.Modules, 3) })
	baselines := lists.Map(audits, func(a audit) string { return a.Baseline.Title() })
	warnings := slices.Concat(
		[]string{difference("the modules differ", modules), difference("the baselines differ", baselines)},
		c.environmentDifferences(),
		c.libraryDifferencesOf(sharedCandidates(audits)),
		lists.Map(sharedCandidates(audits), func(id candidate.ID) string {
			chosen := lists.Map(audits, func(a audit) string { return optionsInFull(a.Candidate(id).Search) })
			return difference(id.String()+" chose other options", chosen)
		}),
	)
	return outline.Answer{
		Sentences: append([]string{summary}, headlines...),
		Warnings:  lists.NonEmpty(lists.Distinct(warnings)),
	}, sections
}

// withoutLinks removes the links to causes, which a comparison does not show.
func withoutLinks(t outline.Table) outline.Table {
	for _, row := range t.Rows() {
		for i := range row.Cells {
			row.Cells[i].Link = ""
		}
	}
	return t
}

// sharedCandidates returns those that all audits have.
func sharedCandidates(audits []audit) []candidate.ID {
	ids := lists.Map(audits[0].candidates, func(c auditCandidate) candidate.ID { return c.ID })
	return lists.Filter(ids, func(id candidate.ID) bool {
		return !slices.ContainsFunc(audits, func(a audit) bool { return a.Candidate(id) == nil })
	})
}

// changedCauses has an item for each cause of a shared candidate that some audit lacks, or has with another reach.
func changedCauses(audits []audit) []outline.Item {
	type occurrence struct {
		result.AuditCause
		letter string
	}
	type key struct {
		candidate candidate.ID
		cause     string
		reach     result.Reach
	}
	shared := sharedCandidates(audits)
	var all []occurrence
	for i, a := range audits {
		for _, cause := range a.Causes {
			if slices.Contains(shared, cause.Candidate) {
				all = append(all, occurrence{cause, Letter(i)})
			}
		}
	}
	slices.SortStableFunc(all, func(x, y occurrence) int { return int(x.Reach() - y.Reach()) })

	var items []outline.Item
	for _, group := range lists.GroupBy(all, func(o occurrence) key { return key{o.Candidate, o.ID, o.Reach()} }) {
		letters := lists.Distinct(lists.Map(group, func(o occurrence) string { return o.letter }))
		if len(letters) < len(audits) {
			cause := group[0].AuditCause
			text := fmt.Sprintf("in %s, %s: %s %s",
				strings.Join(letters, ", "), reachName(cause.Reach()), cause.Candidate, causeText(cause))
			items = append(items, outline.Item{Text: text, Detail: len(items) >= mostListed})
		}
	}
	return items
}
