package report

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// verdicts is the table of a run that timed nothing.
func (p *page) verdicts(w *result.Workload) {
	header := row{{text: "samples", tone: strong}}
	for _, op := range w.Ops {
		header = append(header, cell{text: string(op), tone: strong})
	}
	if w.Probing != nil {
		header = append(header, cell{text: "probes", tone: strong}, cell{})
	}
	rows := []row{header}
	for _, c := range slices.DeleteFunc(slices.Clone(w.Checks), func(c result.Check) bool { return c.Candidate == candidate.Std() }) {
		r := row{{text: c.Candidate.String()}}
		for _, op := range w.Ops {
			r = append(r, cell{text: spoken(c.Ops[op].Samples), tone: toneOf(c.Ops[op].Samples)})
		}
		if w.Probing != nil {
			r = append(r, cell{text: spoken(c.Probes), tone: toneOf(c.Probes)}, cell{text: countHazards(c)})
		}
		rows = append(rows, r)
	}
	if len(rows) > 1 {
		p.blank()
		p.table(rows)
	}
}
