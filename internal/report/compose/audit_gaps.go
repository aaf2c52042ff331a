package compose

import (
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// The most reasons for types that were not compared: on a terminal, and on a page.
const (
	briefReasons = 3
	mostReasons  = 30
)

// skipped groups the types that were not checked by their reasons.
func (a audit) skipped() outline.List {
	skipped := lists.Filter(a.Types, result.AuditType.IsGap)
	list := outline.List{Tone: outline.Caution, Title: "Skipped " + units.Count(len(skipped), "type") + ":"}
	for _, group := range lists.GroupBy(skipped, func(t result.AuditType) result.SkipCode { return t.Skip.Code }) {
		names := lists.Map(group, func(t result.AuditType) string { return t.Name })
		reason := wording.Skip(result.Skip{Code: group[0].Skip.Code})
		text := fmt.Sprintf("%s (%s): %s", units.Count(len(group), "type"), a.listTypes(names, 3), reason)
		n := len(lists.Filter(group, func(t result.AuditType) bool { return t.Skip.Accepted }))
		if n > 0 {
			text += fmt.Sprintf("; %d accepted", n)
		}
		item := outline.Item{Text: text}
		detail := group[0].Skip.Detail
		if detail != "" {
			item.Items = []outline.Item{{Tone: outline.Faint, Text: a.typeName(names[0]) + ": " + oneLine(detail)}}
		}
		list.Items = append(list.Items, item)
	}
	return list
}

// uncompared groups the types on which each candidate was not compared by their reasons, the largest group first.
func (a audit) uncompared() outline.List {
	type group struct {
		candidate auditCandidate
		types     []result.UncomparedType
	}
	var groups []group
	for _, c := range a.candidates {
		for _, types := range lists.GroupBy(c.Uncompared, func(u result.UncomparedType) string { return u.Reason }) {
			groups = append(groups, group{c, types})
		}
	}
	slices.SortStableFunc(groups, func(x, y group) int { return len(y.types) - len(x.types) })

	list := outline.List{Tone: outline.Caution, Title: "Not compared, or only in part:"}
	if len(groups) > mostReasons {
		list.Title = fmt.Sprintf("Not compared, or only in part (the commonest %d of %d reasons):", mostReasons, len(groups))
		groups = groups[:mostReasons]
	}
	for i, g := range groups {
		names := lists.Map(g.types, func(u result.UncomparedType) string { return u.Type })
		text := fmt.Sprintf("%s on %s (%s): %s",
			g.candidate.ID, units.Count(len(names), "type"), a.listTypes(names, 2), oneLine(g.types[0].Reason))
		list.Items = append(list.Items, outline.Item{Text: text, Detail: i >= briefReasons})
	}
	return list
}
