package report

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// summary ends a run of several workloads with the fastest of each kind.
func (p *page) summary() {
	kinds := []struct {
		title string
		has   func(result.Check) bool
	}{
		{"Go, JSON", func(c result.Check) bool { return isChoice(p.result, c) }},
		{"other formats", func(c result.Check) bool { return c.Class == result.Binary }},
		{"C++", func(c result.Check) bool { return isCPP(p.result, c.Candidate.String()) }},
	}
	header := row{{text: "workload", tone: strong}, {}}
	for _, kind := range kinds {
		header = append(header, cell{text: kind.title, tone: strong}, cell{})
	}
	rows := []row{header}
	for i := range p.result.Workloads {
		w := &p.result.Workloads[i]
		name := w.Name
		for _, op := range wire.Ops() {
			ranked := standingOf(w, op, w.Main()).all()
			if len(ranked) == 0 {
				continue
			}
			r := row{{text: name}, {text: string(op)}}
			for _, kind := range kinds {
				j := slices.IndexFunc(ranked, func(t result.Timing) bool { return kind.has(*w.Check(t.Candidate)) })
				if j < 0 {
					r = append(r, cell{}, cell{})
				} else {
					r = append(r, cell{text: ranked[j].Candidate.String()}, cell{text: times(ranked[j].Speedup.Value), right: true})
				}
			}
			rows, name = append(rows, r), ""
		}
	}
	if len(rows) == 1 {
		return
	}
	p.blank()
	p.paragraph(strong, "", "Summary: the fastest that match the samples, against encoding/json. Ties are in the tables above.")
	p.blank()
	p.table(withoutEmptyColumns(rows))
	if p.result.Interrupted {
		p.answer([]string{interrupted})
	}
}
