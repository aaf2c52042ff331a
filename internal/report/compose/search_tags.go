package compose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// byKind groups the edits of tags that do the same, the most frequent first.
func byKind(edits []result.TagEdit) [][]result.TagEdit {
	groups := lists.GroupBy(edits, func(e result.TagEdit) result.TagEditKind { return e.Kind })
	slices.SortStableFunc(groups, func(a, b []result.TagEdit) int { return cmp.Compare(len(b), len(a)) })
	return groups
}

// tagEdits sums up the edits of tags by kind. It is empty if there are none.
func (n moduleNames) tagEdits(edits []result.TagEdit) []outline.Block {
	if len(edits) == 0 {
		return nil
	}
	list := outline.List{
		Tone: outline.Strong, Title: "It edits " + units.Count(len(edits), "tag") + ", which changes nothing for encoding/json:",
	}
	for _, alike := range byKind(edits) {
		places := lists.Map(alike, func(e result.TagEdit) result.Place { return e.Place })
		item := outline.Item{
			Text:  units.Count(len(alike), "field") + ": " + wording.TagEdit(alike[0].Kind),
			Items: []outline.Item{{Tone: outline.Faint, Text: "at " + n.firstPlaces(places)}},
		}
		if alike[0].Kind == result.OmitEmptyToOmitZero {
			item.Items = append(item.Items, outline.Item{Tone: outline.Caution, Text: "Programs that use these types " +
				"with Go before 1.24, or with a library that ignores omitzero, need omitempty."})
		}
		if alike[0].Kind == result.OmitZeroAdded {
			item.Items = append(item.Items, outline.Item{Tone: outline.Faint, Text: "omitempty stays, since " +
				"another library, a schema generator or your own code may read it."})
		}
		list.Items = append(list.Items, item)
	}
	return []outline.Block{list}
}

// allTagEdits lists every edit for pages. It is empty if there are none.
func (n moduleNames) allTagEdits(title string, edits []result.TagEdit) []outline.Block {
	if len(edits) == 0 {
		return nil
	}
	items := lists.Map(edits, func(e result.TagEdit) outline.Item {
		return outline.Item{Text: n.placeName(e.Place) + ": " + tagChange(e)}
	})
	return []outline.Block{outline.Detail{outline.List{Title: title, Items: items}}}
}

// tagChange returns a text such as `json:"n,omitempty" becomes json:"n,omitzero"`.
func tagChange(e result.TagEdit) string {
	switch {
	case e.New == "":
		return fmt.Sprintf("json:%q is removed", e.Old)
	case e.Old == "":
		return fmt.Sprintf("json:%q is added", e.New)
	}
	return fmt.Sprintf("json:%q becomes json:%q", e.Old, e.New)
}

func tagEditsSection(blocks []outline.Block) outline.Section {
	return outline.Section{ID: "tag-edits", Title: "All tag edits", Priority: outline.Optional, Blocks: blocks}
}
