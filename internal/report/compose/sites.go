package compose

import (
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

const (
	// mostListed is how many places or tests of one list a terminal shows.
	mostListed = 20
	notSwapped = "Not swapped:"
)

// appendSites appends a list of places in the code, grouped by their reasons, unless there are none.
func appendSites(blocks []outline.Block, tone outline.Tone, title string, sites []result.Site) []outline.Block {
	if len(sites) == 0 {
		return blocks
	}
	var reasons []outline.Item
	for n, s := range sites {
		isDetail := n >= mostListed
		i := slices.IndexFunc(reasons, func(reason outline.Item) bool { return reason.Text == s.Reason })
		if i < 0 {
			i = len(reasons)
			reasons = append(reasons, outline.Item{Text: s.Reason, Detail: isDetail})
		}
		reasons[i].Items = append(reasons[i].Items, siteItem(s, isDetail))
	}
	return append(blocks, outline.List{Tone: tone, Title: title, Items: reasons})
}

func siteItem(s result.Site, isDetail bool) outline.Item {
	return outline.Item{Tone: outline.Faint, Text: fmt.Sprintf("%s:%d: %s", s.File, s.Line, s.Name), Detail: isDetail}
}
