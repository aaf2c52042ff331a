package report

import (
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// gate takes the place of the timings.
func (p *page) gate(g *result.Gate, w *result.Workload) {
	rows := []row{titles("", "", "base", "now", "change (95% interval)", "allocs", "")}
	for _, c := range g.Changes {
		figures := []string{"-", "-", "-", "-"}
		if base, tree, ok := gateSides(w, c); ok {
			before, now := allocationsOf(base, tree, c.Outcome)
			figures = []string{units.Time(base.NsPerOp), units.Time(tree.NsPerOp), changeOf(*c.Time), before + " → " + now}
		}
		r := row{{text: c.Candidate.String()}, {text: string(c.Op)}}
		for _, text := range figures {
			r = append(r, cell{text: text, right: true})
		}
		rows = append(rows, append(r, textCell(outcomeCell(c.Outcome))))
	}
	p.blank()
	p.table(rows)
}
