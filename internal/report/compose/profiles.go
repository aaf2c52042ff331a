package compose

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/units"
)

// profiles lists the functions that take most time, and the command that opens each profile.
func (w workload) profiles() outline.Section {
	var blocks []outline.Block
	for _, p := range w.Profiles {
		list := outline.List{
			Tone: outline.Strong,
			Title: fmt.Sprintf("%s %s: %s of the time is in your own marshalers, by %s",
				p.Candidate, p.Op, percent(p.MarshalerShare), units.Count(int(p.Samples), "sample")),
		}
		for _, spot := range p.Top {
			text := fmt.Sprintf("%4s  %s", percent(spot.Share), cutMiddle(spot.Function))
			list.Items = append(list.Items, outline.Item{Text: text})
		}
		blocks = append(blocks, list, shellCommand("go", "tool", "pprof", p.CPUFile))
	}
	return w.section("profiles", "Profiles", outline.Optional, blocks...)
}
