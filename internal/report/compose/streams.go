package compose

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// streams shows whether a library's memory grows with the array that it reads or writes.
func (w workload) streams() outline.Section {
	var tables outline.Tables
	for _, op := range lists.Distinct(lists.Map(w.Streams, func(s result.Stream) result.Op { return s.Op })) {
		tables = append(tables, w.streamTable(op))
	}
	if len(tables) == 0 {
		return outline.Section{}
	}
	return w.section("streams", "Streams", outline.Optional, tables,
		note("The most live heap while one array is read from a reader, an element at a time where the library "+
			"can, or is written to a writer in one call."))
}

func (w workload) streamTable(op result.Op) outline.Table {
	streams := lists.Filter(w.Streams, func(s result.Stream) bool { return s.Op == op })
	arrays := slices.MaxFunc(streams, func(a, b result.Stream) int { return len(a.Sizes) - len(b.Sizes) }).Sizes

	t := outline.Table{Title: string(op), Columns: textColumns("candidate")}
	for _, size := range arrays {
		t.Columns = append(t.Columns, figureColumns(units.Size(float64(size.ArrayBytes))+" array")...)
	}
	t.Columns = append(t.Columns, textColumns("memory")...)

	var rows []outline.Row
	for _, s := range streams {
		cells := make([]outline.Cell, len(arrays))
		for i, size := range s.Sizes {
			cells[i] = figureCell(float64(size.LiveBytes), units.Size)
		}
		rows = append(rows, w.row(s.Candidate, append(cells, streamGrowthCell(s))...))
	}
	t.AddRows(rows...)
	return t
}

func streamGrowthCell(s result.Stream) outline.Cell {
	switch {
	case s.Flat:
		return outline.Cell{Text: "flat", Tone: outline.Good}
	case s.Op.Decodes() && !s.Elementwise:
		return outline.Cell{Text: "grows: reads only whole arrays", Tone: outline.Caution}
	}
	return outline.Cell{Text: "grows", Tone: outline.Caution}
}
