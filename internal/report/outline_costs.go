package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func (v view) memory() outline.Section {
	var blocks []outline.Block
	for _, op := range v.Ops {
		blocks = withTable(blocks, v.memoryTable(op))
	}
	if len(blocks) == 0 {
		return outline.Section{}
	}
	blocks = append(blocks,
		note(memoryMeaning(v.Workload)),
		outline.Terms(collect(memoryFigures(), func(f figure) outline.Term { return outline.Term{Name: f.title, Text: f.meaning} })))
	if hasIdleGoroutines(v.Workload) {
		blocks = append(blocks, outline.Paragraph{Tone: outline.Caution, Text: idleGoroutines})
	}
	return v.section("memory", "Memory", outline.Detail, blocks)
}

// memoryTable starts with the peak heap, which it draws.
func (v view) memoryTable(op result.Op) outline.Table {
	measured := where(v.Memory, func(m result.Memory) bool { return m.Op == op })
	slices.SortStableFunc(measured, func(a, b result.Memory) int { return cmp.Compare(a.PeakHeapBytes, b.PeakHeapBytes) })
	scale := chart.Linear(round(units.Size), collect(measured, func(m result.Memory) float64 { return float64(max(m.PeakHeapBytes, m.High.PeakHeapBytes)) })...)
	isPeak := func(f figure) bool { return f.title == "peak heap" }
	figures := append(where(memoryFigures(), isPeak), slices.DeleteFunc(memoryFigures(), isPeak)...)
	heads := figureColumns(collect(figures, func(f figure) string { return f.title })...)

	t := outline.Table{Title: string(op), Columns: slices.Concat(textColumns("candidate"), heads[:1], stripColumn(scale), heads[1:])}
	conditions := conditionsOf(v.Workload)
	for _, c := range conditions {
		title := ""
		if c != result.Plain() || len(conditions) > 1 {
			title = conditionName(c) + ":"
		}
		t.Add(title, collect(where(measured, func(m result.Memory) bool { return m.Condition == c }), func(m result.Memory) outline.Row {
			strip := scale.Bar(float64(m.PeakHeapBytes))
			if m.Low.PeakHeapBytes < m.High.PeakHeapBytes {
				strip.Range = scale.Span(float64(m.Low.PeakHeapBytes), float64(m.High.PeakHeapBytes))
			}
			cells := collect(figures, func(f figure) outline.Cell { return memoryCell(f, m) })
			return v.row(m.Candidate.String(), slices.Insert(cells, 1, outline.Cell{Strip: strip})...)
		})...)
	}
	return t
}

func memoryCell(f figure, m result.Memory) outline.Cell {
	median, spread, ok := f.in(m)
	if !ok {
		return outline.Cell{}
	}
	return outline.Cell{Text: f.show(median), Aside: spread, Value: &median}
}

func (v view) startup() outline.Section {
	if len(v.Startup) == 0 {
		return outline.Section{}
	}
	t := outline.Table{Columns: textColumns("candidate")}
	for _, op := range v.DecisiveOps() {
		t.Columns = append(t.Columns, figureColumns("first "+string(op), "repaid after")...)
	}
	t.Columns = append(t.Columns, figureColumns("binary")...)
	t.Add("", collect(starters(v.Workload), func(id string) outline.Row {
		var cells []outline.Cell
		for _, op := range v.DecisiveOps() {
			cells = append(cells, startupCells(v.Workload, id, op)...)
		}
		return v.row(id, append(cells, binaryCell(v.Workload, id))...)
	})...)
	blocks := []outline.Block{t}
	for _, sentence := range costlyStarts(v.Workload) {
		blocks = append(blocks, outline.Paragraph{Tone: outline.Caution, Text: sentence})
	}
	return v.section("startup", "Start-up", outline.Detail, blocks,
		"The first call in a fresh process, and the number of documents after which the candidate has taken less time than encoding/json.")
}

func (v view) streams() outline.Section {
	var tables outline.Tables
	for _, op := range distinct(collect(v.Streams, func(s result.Stream) result.Op { return s.Op })) {
		streams := where(v.Streams, func(s result.Stream) bool { return s.Op == op })
		arrays := slices.MaxFunc(streams, func(a, b result.Stream) int { return len(a.Sizes) - len(b.Sizes) }).Sizes
		heads := collect(arrays, func(s result.StreamSize) string { return units.Size(float64(s.ArrayBytes)) + " array" })
		t := outline.Table{Title: string(op), Columns: slices.Concat(textColumns("candidate"), figureColumns(heads...), textColumns("memory"))}
		t.Add("", collect(streams, func(s result.Stream) outline.Row {
			cells := make([]outline.Cell, len(arrays))
			for i, size := range s.Sizes {
				cells[i] = figureCell(float64(size.LiveBytes), units.Size)
			}
			return v.row(s.Candidate.String(), append(cells, growthCell(s))...)
		})...)
		tables = append(tables, t)
	}
	if len(tables) == 0 {
		return outline.Section{}
	}
	return v.section("streams", "Streams", outline.Detail, []outline.Block{tables}, streamMeaning)
}

func (v view) profiles() outline.Section {
	var blocks []outline.Block
	for _, p := range v.Profiles {
		blocks = append(blocks, outline.Paragraph{Text: fmt.Sprintf("%s %s: %s of the time is in your own marshalers, by %s.",
			p.Candidate, p.Op, percent(p.MarshalerShare), units.Count(int(p.Samples), "sample"))})
		if len(p.Top) > 0 {
			blocks = append(blocks, outline.Terms(collect(p.Top, func(h result.Hotspot) outline.Term {
				return outline.Term{Name: percent(h.Share), Text: shorten(h.Function)}
			})))
		}
		blocks = append(blocks, shellCommand("go", "tool", "pprof", p.CPUFile))
	}
	return v.section("profiles", "Profiles", outline.Detail, blocks)
}
