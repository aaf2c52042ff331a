package report

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// gate takes the place of the timings.
func (p *page) gate(g *result.Gate, w *result.Workload) {
	header := row{{}, {}}
	for _, title := range []string{"base", "now", "change (95% interval)", "allocs"} {
		header = append(header, cell{text: title, tone: strong, right: true})
	}
	rows := []row{append(header, cell{})}
	for _, c := range g.Changes {
		figures := []string{"-", "-", "-", "-"}
		if base, tree := w.Timing(c.Candidate+result.BaseSuffix, c.Op), w.Timing(c.Candidate, c.Op); base != nil && tree != nil && c.Time != nil {
			figures = []string{
				units.Time(base.NsPerOp), units.Time(tree.NsPerOp), changeOf(*c.Time), allocations(base.AllocsPerOp) + " → " + allocations(tree.AllocsPerOp),
			}
		}
		r := row{{text: c.Candidate}, {text: string(c.Op)}}
		for _, text := range figures {
			r = append(r, cell{text: text, right: true})
		}
		outcome := cell{text: strings.ReplaceAll(string(c.Outcome), "-", " "), tone: good}
		if c.Outcome.Fails() {
			outcome.tone = bad
		} else if c.Outcome == result.Inconclusive {
			outcome.tone = caution
		}
		rows = append(rows, append(r, outcome))
	}
	p.blank()
	p.table(rows)
}
