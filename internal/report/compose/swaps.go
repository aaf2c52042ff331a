package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// swaps sets each deep candidate beside the one that changes only the outer call.
func (w workload) swaps() outline.Section {
	if len(w.Swaps) == 0 {
		return outline.Section{}
	}
	blocks := []outline.Block{
		outline.Paragraph{Text: w.swapLegend()},
		w.swapTable(),
		pageNote(
			"An outer swap changes only the call that starts the work.",
			"A deep swap also changes the JSON calls in your own marshalers.",
			"The last columns count the call sites that were swapped, and those of them that ran on your samples.",
		),
	}
	blocks = appendSites(blocks, outline.Plain, notSwapped, unswappedSites(w.Swaps))
	for _, text := range swapNotes(w.Swaps) {
		blocks = append(blocks, caution(text))
	}
	return w.section("swap", "Outer against deep", outline.Main, blocks...)
}

func (w workload) swapLegend() string {
	legend := "On the samples, with the JSON calls in the code swapped too."
	if slices.ContainsFunc(w.Swaps, func(s result.Swap) bool { return w.Check(s.Candidate.Outer()) != nil }) {
		legend = "Outer → deep, on the samples: only the outer call swapped → also those in the code."
	}
	isShown := func(id candidate.ID) bool {
		return slices.ContainsFunc(w.Swaps, func(s result.Swap) bool { return id == s.Candidate || id == s.Candidate.Outer() })
	}
	if w.anyTiming(func(t result.Timing) bool { return isShown(t.Candidate) && w.role(t.Candidate) == outline.Unranked }) {
		legend += " Figures in brackets are not ranked."
	}
	return legend
}

func (w workload) swapTable() outline.Table {
	t := outline.Table{Columns: candidateColumn("swap")}
	for _, op := range w.Ops {
		t.Columns = append(t.Columns, figureColumns(string(op))...)
	}
	t.Columns = append(t.Columns, figureColumns("call sites", "ran")...)

	var rows []outline.Row
	for _, s := range w.Swaps {
		cells := []outline.Cell{{Text: s.Candidate.String()}}
		for _, op := range w.Ops {
			cells = append(cells, w.outerAndDeepCell(s.Candidate, op))
		}
		ran := countCell(s.Ran)
		if s.Ran == 0 {
			ran.Tone = outline.Caution
		}
		rows = append(rows, outline.Row{Cells: append(cells, countCell(s.Sites), ran)})
	}
	t.AddRows(rows...)
	return t
}

func countCell(n int) outline.Cell {
	return outline.Cell{Text: strconv.Itoa(n), Value: new(float64(n))}
}

// outerAndDeepCell has both speed-ups, as in "1.20× → 3.10×", or the verdicts if nothing was timed.
// A figure that is not ranked is in brackets, so that it is not read as a gain.
func (w workload) outerAndDeepCell(deep candidate.ID, op result.Op) outline.Cell {
	var cell outline.Cell
	var parts []string
	for _, id := range []candidate.ID{deep.Outer(), deep} {
		switch check, t := w.Check(id), w.Timing(id, op); {
		case check == nil:
			continue
		case t == nil:
			parts = append(parts, verdictName(check.Ops[op].Samples))
		case decide.IsRanked(*check):
			parts = append(parts, times(t.Speedup.Value))
			cell.Value = &t.Speedup.Value
		default:
			parts = append(parts, "("+times(t.Speedup.Value)+")")
		}
	}
	cell.Text = strings.Join(parts, " → ")
	return cell
}

// unswappedSites lists each place once. If only some candidates leave it alone, it names them.
func unswappedSites(swaps []result.Swap) []result.Site {
	var sites []result.Site
	leftBy := map[result.Site][]string{}
	for _, s := range swaps {
		for _, site := range lists.Distinct(s.Stayed) {
			if leftBy[site] == nil {
				sites = append(sites, site)
			}
			leftBy[site] = append(leftBy[site], s.Candidate.String())
		}
	}
	for i, site := range sites {
		if len(leftBy[site]) < len(swaps) {
			sites[i].Name += " (for " + strings.Join(leftBy[site], ", ") + ")"
		}
	}
	slices.SortStableFunc(sites, func(a, b result.Site) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
	})
	return sites
}

// swapNotes says what else the deep swaps change, each thing once.
func swapNotes(swaps []result.Swap) []string {
	var notes []string
	for _, s := range swaps {
		if len(s.Dependencies) > 0 {
			notes = append(notes, "Deep also changes the dependency "+units.List(s.Dependencies, 4)+
				". That cannot be in the patch from try --patch: it takes a fork, or a change by its authors.")
		}
		if s.GoLine != "" {
			notes = append(notes, goLineNote(s.Candidate, s.GoLine))
		}
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

func goLineNote(id candidate.ID, line string) string {
	return fmt.Sprintf("%s raises your go line to %s, and the swapped code is built with that.", id.Name, line)
}
