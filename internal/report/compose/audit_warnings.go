package compose

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/report/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A typeWarning is a warning with the name of the type that it is about.
type typeWarning struct {
	result.Warning
	typeName string
}

// warnings has one item for each code, however many types have it.
func (a audit) warnings() outline.Section {
	var all []typeWarning
	for _, w := range a.result.Workloads {
		for _, warning := range w.Warnings {
			all = append(all, typeWarning{warning, w.Target})
		}
	}
	if len(all) == 0 {
		return outline.Section{}
	}
	list := outline.List{Tone: outline.Caution, Title: "Read the results with care:"}
	for _, group := range lists.GroupBy(all, func(w typeWarning) result.WarningCode { return w.Code }) {
		names := lists.Distinct(lists.Map(group, func(w typeWarning) string { return w.typeName }))
		text := fmt.Sprintf("%s (%s): %s", units.Count(len(names), "type"), a.listTypes(names, 2), a.sumUp(group))
		list.Items = append(list.Items, outline.Item{Text: text})
	}
	return outline.Section{ID: "warnings", Title: "Warnings", Blocks: []outline.Block{list}}
}

// sumUp words warnings that have the same code. For most codes the first one's message stands for all.
func (a audit) sumUp(group []typeWarning) string {
	switch group[0].Code {
	case result.LossyRoundTrip:
		return lossyValues(group)
	case result.UnstableBaseline:
		return a.Baseline.Title() + " itself varies from call to call, and what varies was not compared"
	case result.OpaqueValues:
		return "what is behind a function, channel or unsafe pointer was not compared"
	case result.OuterOnly:
		return "the calls of encoding/json inside marshalers were not swapped"
	case result.IgnoredKeys:
		return "the documents have keys that the type ignores"
	case result.UnfilledFields:
		return "some fields are filled by no document"
	case result.Noisy:
		return "this machine is noisy, which widens the intervals; close other programs, or try a longer --time"
	case result.FewCollections:
		return "the timing was too short to include a fair share of garbage collection; try a longer --time"
	case result.Uncompared:
		return "no candidate could be compared"
	}
	if len(group) > 1 {
		return "for the first, " + cutEnd(group[0].Message, 300)
	}
	return cutEnd(group[0].Message, 300)
}

func lossyValues(group []typeWarning) string {
	var lossy, total int
	for _, w := range group {
		if w.Args != nil {
			lossy += w.Args.Count
			total += w.Args.Total
		}
	}
	values := "some recorded values"
	if total > 0 {
		values = fmt.Sprintf("%d of %s", lossy, units.Count(total, "recorded value"))
	}
	return "left out " + values + " that tests encoded, since decoding the JSON does not give the value back"
}
