package compose

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/lists"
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
	groups := lists.GroupBy(sites, func(s result.Site) string { return s.Reason })
	shown := placesToShow(len(sites), len(groups))
	var reasons []outline.Item
	for n, alike := range groups {
		reason := outline.Item{Text: alike[0].Reason, Detail: n >= mostListed}
		for i, s := range alike {
			reason.Items = append(reason.Items, siteItem(s, i >= shown))
		}
		reasons = append(reasons, reason)
	}
	return append(blocks, outline.List{Tone: tone, Title: title, Items: reasons})
}

// placesToShow returns how many places of each reason a terminal shows, so that the many of one cannot hide another.
func placesToShow(places, reasons int) int {
	const leastPlaces = 3
	if places <= mostListed {
		return places
	}
	return max(leastPlaces, mostListed/reasons)
}

func siteItem(s result.Site, isDetail bool) outline.Item {
	return outline.Item{Tone: outline.Faint, Text: fmt.Sprintf("%s:%d: %s", s.File, s.Line, s.Name), Detail: isDetail}
}
