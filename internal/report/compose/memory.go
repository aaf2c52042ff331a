package compose

import (
	"cmp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A memoryFigure is one column of the memory tables.
type memoryFigure struct {
	title, meaning string
	// read returns nil where the figure does not apply, or the platform cannot give it.
	read func(result.Footprint) *float64
	show func(float64) string
	// withSpread shows how far the processes were apart. That says nothing for a small count.
	withSpread bool
	// withStrip draws the figure in the next column.
	withStrip bool
}

func memoryFigures() []memoryFigure {
	size := func(title, meaning string, read func(result.Footprint) *int64) memoryFigure {
		return memoryFigure{
			title: title, meaning: meaning, show: units.Size, withSpread: true,
			read: func(f result.Footprint) *float64 { return asFloat(read(f)) },
		}
	}
	peakHeap := size("peak heap", "the most that the heap grew at any time, garbage included",
		func(f result.Footprint) *int64 { return &f.PeakHeapBytes })
	peakHeap.withStrip = true
	return []memoryFigure{
		size("allocated", "summed over the pass; work for the collector, and not memory in use",
			func(f result.Footprint) *int64 { return &f.AllocatedBytes }),
		size("retained", "still alive after a collection: the results, and what the library added",
			func(f result.Footprint) *int64 { return &f.RetainedBytes }),
		peakHeap,
		size("peak RSS", "the most that the whole process had, with the program and the loaded samples",
			func(f result.Footprint) *int64 { return f.PeakRSSBytes }),
		size("held", "left in the library's pools and caches once the results are dropped",
			func(f result.Footprint) *int64 { return &f.HeldBytes }),
		{
			title: "GCs", meaning: "collections that ended during the pass; C++ has none", show: units.Exact,
			read: func(f result.Footprint) *float64 { return asFloat(f.Collections) },
		},
		{
			title: "GC CPU", meaning: "their share of the pass's processor time", show: percent,
			read: func(f result.Footprint) *float64 { return f.GCShare },
		},
	}
}

func asFloat[T int | int64](n *T) *float64 {
	if n == nil {
		return nil
	}
	return new(float64(*n))
}

// cell shows the median of the processes.
func (f memoryFigure) cell(m result.Memory) outline.Cell {
	median := f.read(m.Footprint)
	if median == nil {
		return missingFigure()
	}
	cell := figureCell(*median, f.show)
	if low, high := f.read(m.Low), f.read(m.High); f.withSpread && low != nil && high != nil {
		cell.Aside = spreadOf(*low, *median, *high)
	}
	return cell
}

// memory has a table for each operation, and says what its columns mean.
func (w workload) memory() outline.Section {
	var blocks []outline.Block
	for _, op := range w.Ops {
		blocks = appendTable(blocks, w.memoryTable(op))
	}
	if len(blocks) == 0 {
		return outline.Section{}
	}
	var meanings outline.Terms
	for _, f := range memoryFigures() {
		meanings = append(meanings, outline.Term{Name: f.title, Text: f.meaning})
	}
	blocks = append(blocks,
		note("Memory is for one pass over "+units.Count(w.Documents, "document")+
			" that keeps its results: the median of fresh processes, ± their range."),
		meanings,
	)
	if slices.ContainsFunc(w.Memory, func(m result.Memory) bool { return m.Goroutines > w.Documents }) {
		blocks = append(blocks,
			caution("With fewer documents than goroutines, some have nothing to do in that pass; give more samples."))
	}
	return w.section("memory", "Memory", outline.Optional, blocks...)
}

// memoryTable has a group for each condition, in which the smallest peak heap comes first.
func (w workload) memoryTable(op result.Op) outline.Table {
	measured := lists.Filter(w.Memory, func(m result.Memory) bool { return m.Op == op })
	slices.SortStableFunc(measured, func(a, b result.Memory) int { return cmp.Compare(a.PeakHeapBytes, b.PeakHeapBytes) })
	peaks := lists.Map(measured, func(m result.Memory) float64 { return float64(max(m.PeakHeapBytes, m.High.PeakHeapBytes)) })
	scale := chart.Linear(tickLabel(units.Size), peaks...)

	t := outline.Table{Title: string(op) + " memory", Columns: textColumns("candidate")}
	for _, f := range memoryFigures() {
		t.Columns = append(t.Columns, figureColumns(f.title)...)
		if f.withStrip {
			t.Columns = append(t.Columns, stripColumn(scale)...)
		}
	}
	conditions := lookup.Conditions(w.Workload)
	for _, c := range conditions {
		group := outline.Group{Tone: outline.Strong}
		if c != result.DefaultCondition() || len(conditions) > 1 {
			group.Title = conditionName(c) + ":"
		}
		for _, m := range measured {
			if m.Condition == c {
				group.Rows = append(group.Rows, w.memoryRow(m, scale))
			}
		}
		t.Add(group)
	}
	return t
}

func (w workload) memoryRow(m result.Memory, peaks chart.Scale) outline.Row {
	strip := peaks.Bar(float64(m.PeakHeapBytes))
	if m.Low.PeakHeapBytes < m.High.PeakHeapBytes {
		strip.Range = peaks.Span(float64(m.Low.PeakHeapBytes), float64(m.High.PeakHeapBytes))
	}
	var cells []outline.Cell
	for _, f := range memoryFigures() {
		cells = append(cells, f.cell(m))
		if f.withStrip {
			cells = append(cells, outline.Cell{Strip: strip})
		}
	}
	return w.row(m.Candidate, cells...)
}
