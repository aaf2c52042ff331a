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
	figures := memoryFigures()
	const withSpread = 5 // the sizes
	for _, op := range w.Ops {
		header := row{{text: string(op) + " memory", tone: strong}}
		for i, f := range figures {
			if header = append(header, cell{text: f.title, tone: strong, right: true}); i < withSpread {
				header = append(header, cell{snug: true})
			}
		}
		rows := []row{header}
		for _, c := range w.TimedUnder() {
			measured := slices.DeleteFunc(slices.Clone(w.Memory), func(m result.Memory) bool { return m.Op != op || m.Condition != c })
			slices.SortStableFunc(measured, func(a, b result.Memory) int { return cmp.Compare(a.PeakHeapBytes, b.PeakHeapBytes) })
			if len(measured) > 0 && (c != result.Plain() || len(w.Conditions) > 1) {
				rows = append(rows, conditionNote(c))
			}
			for _, m := range measured {
				r := row{marked(w, m.Candidate)}
				for i, f := range figures {
					value, spread := cell{text: "-", tone: faint, right: true}, cell{tone: faint, snug: true}
					if median, ok := f.of(m.Footprint); ok {
						low, _ := f.of(m.Low)
						high, _ := f.of(m.High)
						value, spread.text = cell{text: f.show(median), right: true}, spreadOf(low, median, high)
					}
					if r = append(r, value); i < withSpread {
						r = append(r, spread)
					}
				}
				rows = append(rows, r)
			}
		}
		if len(rows) > 1 {
			p.blank()
			p.wideTable(withoutEmptyColumns(rows))
		}
	}
	p.blank()
	p.paragraph(faint, "", fmt.Sprintf("Memory is for one pass over %s that keeps its results: the median of fresh processes, ± their range.",
		units.Count(w.Documents, "document")))
	for _, f := range figures {
		p.paragraph(faint, fmt.Sprintf("  %-11s", f.title), f.meaning)
	}
	if most := slices.MaxFunc(w.Memory, func(a, b result.Memory) int { return a.Goroutines - b.Goroutines }); most.Goroutines > w.Documents {
		p.paragraph(caution, "", idleGoroutines)
	}
	p.explainMark(w)
}

func (p *page) startup(w *result.Workload) {
	header := row{{text: "start-up", tone: strong}}
	for _, op := range w.DecisiveOps() {
		header = append(header, cell{text: "first " + string(op), tone: strong, right: true}, cell{snug: true}, cell{text: "repaid after", tone: strong, right: true})
	}
	rows := []row{append(header, cell{text: "binary", tone: strong, right: true})}
	for _, size := range w.Binaries {
		r := row{marked(w, size.Candidate)}
		for _, op := range w.DecisiveOps() {
			i := slices.IndexFunc(w.Startup, func(s result.Startup) bool { return s.Candidate == size.Candidate && s.Op == op })
			if i < 0 {
				r = append(r, cell{text: "-", tone: faint, right: true}, cell{snug: true}, cell{})
				continue
			}
			s := w.Startup[i]
			first := cell{text: units.Time(s.FirstCallNs), right: true}
			if s.Costly {
				first.tone = caution
			}
			r = append(r, first, cell{text: spreadOf(s.LowNs, s.FirstCallNs, s.HighNs), tone: faint, snug: true},
				cell{text: strings.Replace(repaid(s), "document", "doc", 1), right: true})
		}
		if r = append(r, cell{right: true}); size.Candidate != result.Baseline {
			r[len(r)-1].text = signedSize(size.AddedBytes)
		}
		rows = append(rows, r)
	}
	if len(w.Startup) > 0 {
		p.blank()
		p.wideTable(withoutEmptyColumns(rows))
	}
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
		r := row{marked(w, s.Candidate)}
		for _, size := range s.Sizes {
			r = append(r, cell{text: units.Size(float64(size.LiveBytes)), right: true})
		}
		rows = append(rows, append(r, cell{text: growthOf(s), tone: map[bool]tone{true: good, false: caution}[s.Flat]}))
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
