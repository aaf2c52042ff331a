package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A terminal shares out these numbers of causes among the candidates: all that it
// names, and those of them that it shows with an example and a fix.
const (
	mostCausesNamed  = 20
	mostCausesInFull = 10
)

func reaches() []result.Reach {
	return []result.Reach{result.OnSamples, result.OnOrdinaryData, result.OnExoticData}
}

func reachTitle(reach result.Reach) string {
	switch reach {
	case result.OnSamples:
		return "Breaks on your data"
	case result.OnOrdinaryData:
		return "Hazards that ordinary data meets"
	}
	return "Exotic hazards, which only rare or malformed input meets"
}

// causes has a block for each candidate that differs from the baseline.
func (a audit) causes() outline.Section {
	if len(a.Causes)+len(a.UnusedCauses) == 0 {
		return outline.Section{}
	}
	places, placeIndexes := a.indexPlaces(a.Causes)
	blocks := []outline.Block{
		pageNote("In an example, want is what "+a.Baseline.Title()+" gives.",
			"A hazard is a difference on a probe, which is input made from your types."),
		places,
	}
	onTerminal := max(len(lists.Filter(a.candidates, auditCandidate.hasCausesToShow)), 1)
	named := max(mostCausesNamed/onTerminal, 1)
	inFull := max(mostCausesInFull/onTerminal, 1)
	for _, c := range a.candidates {
		block := a.causesOf(c, placeIndexes, inFull)
		block.Brief = named
		if len(c.causes) > 0 {
			blocks = append(blocks, block)
		}
	}
	unused := a.unusedCauses()
	if a.isAboutUpgrade() && len(unused) > 0 {
		unused = []outline.Block{outline.Detail(unused)} // a terminal lists them with the errors
	}
	return outline.Section{ID: "causes", Title: "Causes", Blocks: append(blocks, unused...)}
}

// hasCausesToShow reports whether it has any cause that a terminal does more than count.
func (c auditCandidate) hasCausesToShow() bool {
	return len(c.open(result.OnSamples))+len(c.open(result.OnOrdinaryData)) > 0
}

// causesOf returns a candidate's causes, of which a terminal shows only the first few in full.
func (a audit) causesOf(c auditCandidate, placeIndexes map[result.Place]int, inFull int) outline.Findings {
	block := outline.Findings{
		ID:       a.candidateID(c),
		Title:    c.ID.String(),
		Gist:     c.gist(),
		Tone:     outline.Caution,
		Open:     a.recommends(c.ID) || len(a.candidates) == 1,
		WhereAll: "add -o audit.html to see all, with their places",
	}
	if len(c.open(result.OnSamples)) > 0 {
		block.Tone = outline.Bad
	}
	rank := 0
	for _, reach := range reaches() {
		list := outline.FindingList{ID: a.causesID(c, reach), Title: reachTitle(reach)}
		for _, cause := range c.within(reach) {
			shown := a.causeAt(cause, a.firstPlaces(openPlaces(cause)))
			shown.Extent = extentOf(cause)
			shown.Places = lists.Map(cause.Places, func(p result.Place) int { return placeIndexes[p] })
			shown.Everywhere = cause.AnyType
			shown.Rank = rank
			shown.Terse = rank >= inFull
			shown.Detail = reach == result.OnExoticData && !a.isAboutUpgrade() // an upgrade has few
			list.Items = append(list.Items, shown)
			if !cause.Accepted {
				rank++
			}
		}
		if len(list.Items) > 0 {
			block.Lists = append(block.Lists, list)
		}
	}
	return block
}

// gist returns a text such as "1 cause on your data, 4 hazards, 9 exotic".
func (c auditCandidate) gist() string {
	var parts []string
	breaks := len(c.open(result.OnSamples))
	hazards := len(c.open(result.OnOrdinaryData))
	exotic := len(c.open(result.OnExoticData))
	accepted := len(c.causes) - breaks - hazards - exotic
	if breaks > 0 {
		parts = append(parts, units.Count(breaks, "cause")+" on your data")
	}
	if hazards > 0 {
		parts = append(parts, units.Count(hazards, "hazard"))
	}
	if exotic > 0 {
		parts = append(parts, fmt.Sprintf("%d exotic", exotic))
	}
	if accepted > 0 {
		parts = append(parts, fmt.Sprintf("%d accepted", accepted))
	}
	return strings.Join(parts, ", ")
}

func (a audit) candidateID(c auditCandidate) string {
	index := slices.IndexFunc(a.candidates, func(other auditCandidate) bool { return other.ID == c.ID })
	return fmt.Sprintf("candidate-%d", index)
}

// causesID returns the id of the list that has a candidate's causes of one reach.
func (a audit) causesID(c auditCandidate, reach result.Reach) string {
	return fmt.Sprintf("%s-%d", a.candidateID(c), reach)
}

// causeAt words a cause and its example as a finding.
func (n moduleNames) causeAt(c result.AuditCause, place string) outline.Finding {
	example := result.Finding{
		// An example always shows its input, as a probe does, since no sample's file has it.
		Source: result.FromProbe,
		Kind:   c.Kind, Cause: c.Cause, Explanation: causeText(c), Fix: c.Fix, Alternatives: c.Alternatives,
		Input: c.Example.Input, Want: c.Example.Want, Got: c.Example.Got, Accepted: c.Accepted,
		With: c.With, ReliedOn: c.ReliedOn, TriedFixes: c.TriedFixes,
	}
	shown := findingAt(example, place)
	shown.Reach = reachName(c.Reach())
	if c.Reach() == result.OnSamples && !c.Accepted {
		shown.Tone = outline.Bad
	}
	shown.Key = cmp.Or(c.ID, shown.Text)
	// The example may be of any of the places, or of a type that holds one.
	input := slices.IndexFunc(shown.Evidence, func(term outline.Term) bool { return term.Name == "input" })
	if input >= 0 && c.Example.Type != "" {
		subject := n.typeName(c.Example.Type) + ", at " + cutMiddle(pathName(c.Example.Path))
		shown.Evidence = slices.Insert(shown.Evidence, input, outline.Term{Name: "type", Text: subject})
	}
	return shown
}

// causeText returns a clause such as "decode refuses what encoding/json accepts; encode too".
func causeText(c result.AuditCause) string {
	text := string(c.Op) + " " + c.Explanation
	others := lists.Filter(c.Ops, func(op result.Op) bool { return op != c.Op })
	if len(others) > 0 {
		text += "; " + strings.Join(lists.Map(others, func(op result.Op) string { return string(op) }), ", ") + " too"
	}
	return text
}
