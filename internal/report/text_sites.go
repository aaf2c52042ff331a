package report

import (
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

const (
	// mostSites bounds a list of places. The JSON has them all.
	mostSites   = 20
	stayedTitle = "Not swapped:"
)

// sites lists places with their reasons, each reason once.
func (p *page) sites(t tone, title string, sites []result.Site) {
	if len(sites) == 0 {
		return
	}
	p.blank()
	p.paragraph(t, "", title)
	shown := slices.Clone(sites[:min(len(sites), mostSites)])
	for len(shown) > 0 {
		reason := shown[0].Reason
		p.paragraph(plain, "  ", reason)
		shown = slices.DeleteFunc(shown, func(s result.Site) bool {
			if s.Reason == reason {
				p.paragraph(faint, "    ", fmt.Sprintf("%s:%d: %s", s.File, s.Line, s.Name))
			}
			return s.Reason == reason
		})
	}
	p.more(len(sites))
}

func (p *page) more(listed int) {
	if listed > mostSites {
		p.paragraph(faint, "  ", fmt.Sprintf("and %d more, which --format json has", listed-mostSites))
	}
}
