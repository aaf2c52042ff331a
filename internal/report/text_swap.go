package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// swaps sets each deep candidate beside its outer one.
func (p *page) swaps(w *result.Workload) {
	if len(w.Swaps) == 0 {
		return
	}
	p.blank()
	p.paragraph(plain, "", swapLegend(w))
	header := row{{text: "swap", tone: strong}}
	for _, op := range w.Ops {
		header = append(header, cell{text: string(op), tone: strong, right: true})
	}
	rows := []row{append(header, titles("call sites", "ran")...)}
	for _, s := range w.Swaps {
		r := row{{text: s.Candidate.String()}}
		for _, op := range w.Ops {
			r = append(r, sideBySide(w, s.Candidate.String(), op))
		}
		ran := cell{text: fmt.Sprint(s.Ran), right: true}
		if s.Ran == 0 {
			ran.tone = caution
		}
		rows = append(rows, append(r, cell{text: fmt.Sprint(s.Sites), right: true}, ran))
	}
	p.blank()
	p.table(rows)
	p.sites(plain, stayedTitle, stayedIn(w.Swaps))

	for _, note := range swapNotes(w.Swaps) {
		p.blank()
		p.paragraph(caution, "", note)
	}
}

func swapLegend(w *result.Workload) string {
	legend := "On the samples, with the calls of encoding/json in the code swapped too."
	if slices.ContainsFunc(w.Swaps, func(s result.Swap) bool {
		return w.Check(candidate.Parse(strings.TrimSuffix(s.Candidate.String(), candidate.DeepSuffix))) != nil
	}) {
		legend = "Outer → deep, on the samples: only the outer call swapped → also those in the code."
	}
	if slices.ContainsFunc(w.Timings, func(t result.Timing) bool {
		return w.Swap(t.Candidate) != nil && !w.Check(t.Candidate).Samples.Matches()
	}) {
		legend += " Figures in brackets are not ranked."
	}
	return legend
}

// sideBySide marks a figure that is not ranked, so that it is not read as a gain.
func sideBySide(w *result.Workload, deep string, op result.Op) cell {
	var parts []string
	for _, id := range []string{strings.TrimSuffix(deep, candidate.DeepSuffix), deep} {
		check := w.Check(candidate.Parse(id))
		if check == nil {
			continue
		}
		text := spoken(check.Ops[op].Samples)
		if t := w.Timing(candidate.Parse(id), op); t != nil && check.Samples.Matches() {
			text = times(t.Speedup.Value)
		} else if t != nil {
			text = "(" + times(t.Speedup.Value) + ")"
		}
		parts = append(parts, text)
	}
	return cell{text: strings.Join(parts, " → "), right: true}
}

// stayedIn lists once what several candidates leave for the same reason.
func stayedIn(swaps []result.Swap) []result.Site {
	sites := distinct(slices.Concat(collect(swaps, func(s result.Swap) []result.Site { return s.Stayed })...))
	slices.SortStableFunc(sites, func(a, b result.Site) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return sites
}
