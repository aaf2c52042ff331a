package compose

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// mostRemainders is how many entries of each kind a terminal shows.
const mostRemainders = 4

// A remainder is a difference that a candidate still has with the options that auto chose.
type remainder struct {
	result.Finding
	place string
	// refusesDeclaration is set if a type is refused whatever its value.
	refusesDeclaration bool
}

// remainders are sorted by what they mean for the user.
type remainders struct {
	// unfixable and unfixed are those that auto counts.
	// Only for the unfixable has a run shown that no option helps.
	unfixable, unfixed []remainder
	// refusals are probes that the baseline accepts.
	refusals []remainder
	// removable have an option that auto had no reason to choose.
	removable []remainder
	others    []remainder
	// listsOthers is set for a report that has no list of all findings on a terminal.
	listsOthers bool
}

func sortRemainders(all []remainder, rule decide.AutoRule) remainders {
	var sorted remainders
	for _, r := range all {
		counts := r.refusesDeclaration || rule.Counts(r.Finding)
		switch {
		case counts && r.NoOptionFixes:
			sorted.unfixable = append(sorted.unfixable, r)
		case counts:
			sorted.unfixed = append(sorted.unfixed, r)
		case r.Kind == result.Rejects:
			sorted.refusals = append(sorted.refusals, r)
		case len(r.FixOptions) > 0:
			sorted.removable = append(sorted.removable, r)
		default:
			sorted.others = append(sorted.others, r)
		}
	}
	return sorted
}

// summary has a short list, or nothing.
func (r remainders) summary(id, baseline candidate.ID) []outline.Block {
	var others []outline.Item
	if r.listsOthers {
		others = lists.Map(r.others, remainder.item)
	}
	kinds := lists.Filter([]outline.Item{
		{Tone: outline.Bad, Text: "No option fixes:", Items: lists.Map(r.unfixable, remainder.item)},
		{Tone: outline.Bad, Text: "Not fixed:", Items: lists.Map(r.unfixed, remainder.item)},
		{Text: "It refuses input that " + baseline.Title() + " accepts:", Items: refusalItems(r.refusals)},
		{Text: "An option would fix these too, but auto does not count them:", Items: removableItems(r.removable)},
		{Text: "Other differences on probes:", Items: others},
	}, func(kind outline.Item) bool { return len(kind.Items) > 0 })
	if len(kinds) == 0 {
		return nil
	}
	for _, kind := range kinds {
		for i := range kind.Items {
			kind.Items[i].Detail = i >= mostRemainders
		}
	}
	return []outline.Block{outline.List{Tone: outline.Caution, Title: "What " + id.String() + " still does differently:", Items: kinds}}
}

func (r remainder) clause() string { return strings.TrimSpace(string(r.Op) + " " + r.Explanation) }

func (r remainder) item() outline.Item {
	text := r.clause()
	if r.Reach() != result.OnOrdinaryData {
		text = reachName(r.Reach()) + ": " + text
	}
	if r.place != "" {
		text += " (at " + r.place + ")"
	}
	switch {
	case len(r.FixTags) > 0:
		text += "; to fix it, " + strings.Join(lists.Map(r.FixTags, wording.TagEdit), " and ")
	case len(r.FixOptions) > 0:
		text += "; fixed by " + r.fixOptions()
	}
	return outline.Item{Text: text}
}

func (r remainder) fixOptions() string { return strings.Join(optionNames(r.FixOptions), " and ") }

// refusalItems has an item for each set of options that makes the candidate accept some input.
func refusalItems(refusals []remainder) []outline.Item {
	var items []outline.Item
	for _, alike := range lists.GroupBy(refusals, remainder.fixOptions) {
		inputs := lists.Distinct(lists.Map(alike, remainder.refusedInput))
		options := alike[0].fixOptions()
		if options == "" {
			items = append(items, lists.Map(inputs, func(input string) outline.Item { return outline.Item{Text: input} })...)
		} else {
			items = append(items, outline.Item{Text: firstAndCount(inputs) + "; fixed by " + options})
		}
	}
	return items
}

func (r remainder) refusedInput() string {
	if r.Cause != cause.Refuses || r.Details.Probe.Code == "" {
		return r.clause()
	}
	if r.Op == wire.Encode || r.Op == wire.StreamEncode {
		return wording.Input(r.Details.Probe) + ", when it encodes"
	}
	return wording.Input(r.Details.Probe)
}

func removableItems(removable []remainder) []outline.Item {
	return lists.Map(lists.GroupBy(removable, remainder.fixOptions), func(alike []remainder) outline.Item {
		return outline.Item{Text: firstAndCount(lists.Distinct(lists.Map(alike, remainder.clause))) + "; fixed by " + alike[0].fixOptions()}
	})
}

// firstAndCount returns the first text, and says how many follow it.
func firstAndCount(texts []string) string {
	if len(texts) == 1 {
		return texts[0]
	}
	return fmt.Sprintf("%s (and %d more)", texts[0], len(texts)-1)
}

// remaindersOf sorts the causes of an audit or a migration that the user has not accepted.
func (n moduleNames) remaindersOf(causes []result.AuditCause) remainders {
	open := lists.Filter(causes, func(c result.AuditCause) bool { return !c.Accepted })
	return sortRemainders(lists.Map(open, func(c result.AuditCause) remainder {
		r := remainder{Finding: result.Finding{
			Source: c.Source, Op: c.Op, Kind: c.Kind, Cause: c.Cause, Details: c.Details,
			Explanation: c.Explanation, Exotic: c.Exotic, ReliedOn: c.ReliedOn, TriedFixes: c.TriedFixes,
		}}
		r.refusesDeclaration = c.Declaration != ""
		if !c.AnyType {
			r.place = n.firstPlaces(openPlaces(c))
		}
		return r
	}), decide.AutoRule{CheckedErrors: true})
}
