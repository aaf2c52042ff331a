package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// costs shows start-up in full only beside memory. Otherwise it names what is costly.
func (p *page) costs(w *result.Workload) {
	if len(w.Memory) > 0 {
		p.memory(w)
		p.startup(w)
	} else if costly := costlyStarts(w); len(costly) > 0 {
		p.blank()
		for _, sentence := range costly {
			p.paragraph(caution, "Start-up: ", sentence)
		}
	}
	p.streams(w)
	p.profiles(w)
}

func (p *page) memory(w *result.Workload) {
	for _, op := range w.Ops {
		header := row{{text: string(op) + " memory", tone: strong}}
		for _, f := range memoryFigures() {
			header = slices.Concat(header, titles(f.title), row{{snug: true}})
		}
		rows := []row{header}
		for _, c := range conditionsOf(w) {
			measured := where(w.Memory, func(m result.Memory) bool { return m.Op == op && m.Condition == c })
			slices.SortStableFunc(measured, func(a, b result.Memory) int { return cmp.Compare(a.PeakHeapBytes, b.PeakHeapBytes) })
			if len(measured) > 0 && (c != result.Plain() || len(w.Conditions) > 1) {
				rows = append(rows, conditionNote(c))
			}
			for _, m := range measured {
				rows = append(rows, memoryRow(w, m))
			}
		}
		if len(rows) > 1 {
			p.blank()
			p.wideTable(withoutEmptyColumns(rows))
		}
	}
	p.blank()
	p.paragraph(faint, "", memoryMeaning(w))
	for _, f := range memoryFigures() {
		p.paragraph(faint, fmt.Sprintf("  %-11s", f.title), f.meaning)
	}
	if hasIdleGoroutines(w) {
		p.paragraph(caution, "", idleGoroutines)
	}
	p.explainMark(w)
}

func memoryRow(w *result.Workload, m result.Memory) row {
	r := row{marked(w, m.Candidate.String())}
	for _, f := range memoryFigures() {
		value := cell{text: "-", tone: faint, right: true}
		median, spread, ok := f.in(m)
		if ok {
			value = cell{text: f.show(median), right: true}
		}
		r = append(r, value, cell{text: spread, tone: faint, snug: true})
	}
	return r
}

func (p *page) startup(w *result.Workload) {
	if len(w.Startup) == 0 {
		return
	}
	header := row{{text: "start-up", tone: strong}}
	for _, op := range w.DecisiveOps() {
		header = slices.Concat(header, titles("first "+string(op)), row{{snug: true}}, titles("repaid after"))
	}
	rows := []row{append(header, titles("binary")...)}
	for _, id := range starters(w) {
		r := row{marked(w, id)}
		for _, op := range w.DecisiveOps() {
			cells := startupCells(w, id, op)
			call, after := cells[0], cells[1]
			r = append(r, cell{text: cmp.Or(call.Text, "-"), tone: call.Tone, right: true}, cell{text: call.Aside, tone: faint, snug: true},
				cell{text: strings.Replace(after.Text, "document", "doc", 1), right: true})
		}
		rows = append(rows, append(r, cell{text: binaryCell(w, id).Text, right: true}))
	}
	p.blank()
	p.wideTable(withoutEmptyColumns(rows))
}

func (p *page) streams(w *result.Workload) {
	var rows []row
	for i, s := range w.Streams {
		if i == 0 || s.Op != w.Streams[i-1].Op {
			rows = append(rows, row{{text: string(s.Op), tone: strong}})
			for _, size := range s.Sizes {
				rows[len(rows)-1] = append(rows[len(rows)-1], cell{text: units.Size(float64(size.ArrayBytes)) + " array", tone: strong, right: true})
			}
		}
		r := row{marked(w, s.Candidate.String())}
		for _, size := range s.Sizes {
			r = append(r, cell{text: units.Size(float64(size.LiveBytes)), right: true})
		}
		rows = append(rows, append(r, textCell(growthCell(s))))
	}
	if len(rows) > 0 {
		p.blank()
		p.table(rows)
		p.paragraph(faint, "", streamMeaning)
	}
}

func (p *page) profiles(w *result.Workload) {
	for _, profile := range w.Profiles {
		p.blank()
		p.paragraph(strong, "", fmt.Sprintf("%s %s: %s of the time is in your own marshalers", profile.Candidate, profile.Op, percent(profile.MarshalerShare)))
		for _, spot := range profile.Top {
			p.paragraph(plain, fmt.Sprintf("  %4s  ", percent(spot.Share)), shorten(spot.Function))
		}
		p.paragraph(faint, "  ", fmt.Sprintf("%s; go tool pprof %s", units.Count(int(profile.Samples), "sample"), profile.CPUFile))
	}
}
