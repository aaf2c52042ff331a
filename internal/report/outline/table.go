package outline

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/report/chart"
)

// A Table has a cell for each column in every row. The first names the row.
type Table struct {
	Title   string
	Columns []Column
	Groups  []Group
	// Heat is set for a heat map.
	Heat bool
}

// A Column heads figures, text, or strips that share the ticks of one scale.
type Column struct {
	Title   string
	Figures bool
	Ticks   []chart.Tick
}

// A Group is rows that may be compared. Sorting never mixes it with another.
type Group struct {
	Title string
	Rows  []Row
}

// A Row is a line of a table.
type Row struct {
	// Style is the class that its strips are drawn in.
	Style string
	Cells []Cell
}

// A Cell is one value.
type Cell struct {
	// Aside follows Text in small type.
	Text, Aside string
	Tone        Tone
	// Value is what a figure is sorted by.
	Value *float64
	// Link is the ID of the place that says more.
	Link string
	// Strip is drawn in place of the text where pictures are possible.
	Strip *chart.Strip
	// Heat shades the cell, from -2 (far slower) to 4 (far faster).
	Heat int
	// Strong marks the best of a row or column.
	Strong bool
}

// Add appends a group, unless it has no rows.
func (t *Table) Add(title string, rows ...Row) {
	if len(rows) > 0 {
		t.Groups = append(t.Groups, Group{title, rows})
	}
}

// HasAsides reports whether a column's figures need room after them to stay in line.
func (t Table) HasAsides(column int) bool {
	return t.Columns[column].Figures && !t.Heat && slices.ContainsFunc(t.Groups, func(g Group) bool {
		return slices.ContainsFunc(g.Rows, func(r Row) bool { return r.Cells[column].Aside != "" })
	})
}

// Trimmed returns the table without the columns that have nothing below their title.
func (t Table) Trimmed() Table {
	return t.keep(func(c Cell) bool { return c.Text != "" || c.Strip != nil })
}

// TextOnly returns the table without the columns that have no text.
func (t Table) TextOnly() Table { return t.keep(func(c Cell) bool { return c.Text != "" }) }

func (t Table) keep(wanted func(Cell) bool) Table {
	used := make([]bool, len(t.Columns))
	for _, g := range t.Groups {
		for _, r := range g.Rows {
			for i, c := range r.Cells {
				used[i] = used[i] || i == 0 || wanted(c)
			}
		}
	}
	t.Columns, t.Groups = only(t.Columns, used), slices.Clone(t.Groups)
	for i, g := range t.Groups {
		t.Groups[i].Rows = nil
		for _, r := range g.Rows {
			t.Groups[i].Rows = append(t.Groups[i].Rows, Row{r.Style, only(r.Cells, used)})
		}
	}
	return t
}

func only[T any](items []T, used []bool) []T {
	var kept []T
	for i, item := range items {
		if used[i] {
			kept = append(kept, item)
		}
	}
	return kept
}
