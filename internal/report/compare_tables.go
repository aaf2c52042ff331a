package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func (c comparison) tables(l lineup) []outline.Block {
	if c[0].Gate != nil {
		return withTable(nil, c.gateTable(l))
	}
	var blocks []outline.Block
	for _, op := range l.ops() {
		for _, under := range gather(l, (*result.Workload).TimedUnder) {
			blocks = withTable(blocks, c.speedupTable(l, op, under))
		}
	}
	if len(blocks) > 0 {
		blocks = append(blocks, note("Each figure is the speed-up over encoding/json in the same run, with its 95% interval. "+
			"A result is called higher or lower than the first only where their intervals do not overlap."))
	}
	return withTable(blocks, c.verdictTable(l))
}

func (c comparison) speedupTable(l lineup, op result.Op, under result.Condition) outline.Table {
	var matching, apart []outline.Row
	for _, id := range append(l.candidates(), candidate.Control().String()) {
		timings := collect(l, func(w *result.Workload) *result.Timing {
			if w == nil {
				return nil
			}
			return w.TimingAt(candidate.Parse(id), op, under)
		})
		if id == candidate.Std().String() || cmp.Or(timings...) == nil {
			continue
		}
		r, matches := outline.Row{Cells: []outline.Cell{{Text: id}}}, true
		for i, t := range timings {
			cell := outline.Cell{Text: "not timed", Tone: outline.Faint}
			if t != nil {
				cell = ratioCell(&t.Speedup)
				if check := l[i].Check(candidate.Parse(id)); check != nil && !check.Samples.Matches() {
					cell.Aside, cell.Tone, matches = cell.Aside+" ("+spoken(check.Samples)+")", outline.Bad, false
				}
			}
			r.Cells = append(r.Cells, cell)
		}
		if r.Cells = append(r.Cells, shift(timings)); matches {
			matching = append(matching, r)
		} else {
			apart = append(apart, r)
		}
	}
	t := outline.Table{Title: under.Label(string(op)), Columns: slices.Concat(textColumns("candidate"), figureColumns(c.letters()...), textColumns("difference"))}
	t.Add("", matching...)
	t.Add("These do not match the samples in at least one result:", apart...)
	return t
}

// shift says in which results a speed-up is clearly another than in the first that has one.
func shift(timings []*result.Timing) outline.Cell {
	if len(where(timings, func(t *result.Timing) bool { return t != nil })) < 2 {
		return outline.Cell{}
	}
	base := cmp.Or(timings...).Speedup
	var clauses []string
	for i, t := range timings {
		switch {
		case t == nil:
		case t.Speedup.Low > base.High:
			clauses = append(clauses, percent(t.Speedup.Value/base.Value-1)+" higher in "+letter(i))
		case t.Speedup.High < base.Low:
			clauses = append(clauses, percent(1-t.Speedup.Value/base.Value)+" lower in "+letter(i))
		}
	}
	if len(clauses) == 0 {
		return outline.Cell{Text: "no clear difference", Tone: outline.Faint}
	}
	return outline.Cell{Text: strings.Join(clauses, ", ")}
}

func (c comparison) verdictTable(l lineup) outline.Table {
	t := outline.Table{Title: "verdicts on the samples", Columns: append(textColumns("candidate"), textColumns(c.letters()...)...)}
	t.Add("", collect(where(l.candidates(), func(id string) bool { return id != candidate.Std().String() }), func(id string) outline.Row {
		return outline.Row{Cells: append([]outline.Cell{{Text: id}}, collect(l, func(w *result.Workload) outline.Cell {
			if w == nil || w.Check(candidate.Parse(id)) == nil {
				return outline.Cell{Text: "not run", Tone: outline.Faint}
			}
			check := w.Check(candidate.Parse(id))
			cell := verdictCell(check.Samples)
			if n := len(check.From(result.FromProbe)); n > 0 || check.Probes.Compared() {
				cell.Aside = "(" + units.Count(n, "hazard") + ")"
			} else if check.Compared() {
				cell.Aside = "(not probed)"
			}
			return cell
		})...)}
	})...)
	return t
}

func (c comparison) gateTable(l lineup) outline.Table {
	t := outline.Table{Title: "change in time (95% interval)", Columns: append(textColumns("candidate"), textColumns(c.letters()...)...)}
	var rows []outline.Row
	for _, id := range l.candidates() {
		for _, op := range l.ops() {
			r, ran := outline.Row{Cells: []outline.Cell{{Text: id + " " + string(op)}}}, false
			for i, stored := range c {
				cell := outline.Cell{Text: "not run", Tone: outline.Faint}
				if change := gateChange(stored.Result, id, op); change != nil && l[i] != nil {
					if cell, ran = outcomeCell(change.Outcome), true; change.Time != nil {
						cell.Aside = changeOf(*change.Time)
					}
				}
				r.Cells = append(r.Cells, cell)
			}
			if ran {
				rows = append(rows, r)
			}
		}
	}
	t.Add("", rows...)
	return t
}
