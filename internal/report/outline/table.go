package outline

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/chart"
)

// A Table has a cell for each column in every row. The first cell names the row.
// Writers leave out the columns in which they have nothing to show.
type Table struct {
	// Title takes the place of the first column's on a terminal.
	Title   string
	Columns []Column
	Groups  []Group
	// Notes follow the last row.
	Notes []Paragraph
	// Heat is set for a heat map.
	Heat bool
}

// A Column heads figures, text, or strips that share the ticks of one scale.
type Column struct {
	Title string
	// Short, if any, is the title on a terminal.
	Short string
	// Figures aligns the cells to the right, and sorts them by their values.
	Figures bool
	Ticks   []chart.Tick
	// Detail is set for a column that a terminal leaves out.
	Detail bool
	// Total is set for a column that sums up those of detail. Pages have those, and leave it out.
	Total bool
}

// A Group is rows that may be compared. Sorting never mixes it with another.
type Group struct {
	Title string
	Tone  Tone
	// Unranked is set if the title says that the rows do not match the samples.
	Unranked bool
	Rows     []Row
}

// A Row is a line of a table.
type Row struct {
	Role Role
	// Mismatch is the verdict of a candidate that does not match the samples.
	// Every writer marks such a row, so that its figures are not taken for a gain.
	Mismatch string
	// TiedWith names the first row above that the run cannot tell from this one.
	TiedWith string
	// Remark says in a few words what the row is for. A terminal puts it after the last cell.
	Remark string
	Cells  []Cell
}

// A Role is what a row's candidate is to the reader. In HTML it is the row's class.
type Role string

// The roles.
const (
	Ordinary    Role = ""
	Baseline    Role = "baseline"
	Control     Role = "control"
	Recommended Role = "best"
	Unranked    Role = "apart"
)

// A Cell is one value.
type Cell struct {
	Text string
	// Aside follows the text in small type, as the ±3% after a figure.
	Aside string
	// Short, if any, takes the place of both on a terminal.
	Short string
	Tone  Tone
	// Value is what a figure is sorted by.
	Value *float64
	// Link is the ID of the place that says more.
	Link string
	// Strip is a small chart, which HTML draws.
	Strip *chart.Strip
	// Bar is the length of the bar that the other writers draw in its place, from 0 to 1.
	Bar float64
	// Heat shades the cell, from -2 (far slower) to 4 (far faster).
	Heat int
	// Strong marks the best of a row or column.
	Strong bool
}

// Name returns the first cell as a page shows it, with the row's mismatch or tie and its remark beside it.
func (r Row) Name() Cell {
	name := r.Cells[0]
	if r.Mismatch != "" {
		name.Aside = "(" + r.Mismatch + ")"
	} else if r.TiedWith != "" {
		name.Aside = "(tied with " + r.TiedWith + ")"
	}
	name.Aside = strings.TrimSpace(name.Aside + " " + r.Remark)
	return name
}

// Add appends a group, unless it has no rows.
func (t *Table) Add(g Group) {
	if len(g.Rows) > 0 {
		t.Groups = append(t.Groups, g)
	}
}

// AddRows appends a group without a title, unless there are no rows.
func (t *Table) AddRows(rows ...Row) { t.Add(Group{Rows: rows}) }

// Rows returns the rows of all groups.
func (t Table) Rows() []Row {
	var rows []Row
	for _, g := range t.Groups {
		rows = append(rows, g.Rows...)
	}
	return rows
}

// AnyCell reports whether a column has a cell that is wanted.
func (t Table) AnyCell(column int, wanted func(Cell) bool) bool {
	return slices.ContainsFunc(t.Groups, func(g Group) bool {
		return slices.ContainsFunc(g.Rows, func(r Row) bool { return wanted(r.Cells[column]) })
	})
}

// Select returns a copy of the table with its first column, and the others that are wanted.
func (t Table) Select(wanted func(column int) bool) Table {
	kept := []int{0}
	for i := 1; i < len(t.Columns); i++ {
		if wanted(i) {
			kept = append(kept, i)
		}
	}
	t.Columns = pick(t.Columns, kept)
	t.Groups = slices.Clone(t.Groups)
	for i := range t.Groups {
		rows := slices.Clone(t.Groups[i].Rows)
		for j := range rows {
			rows[j].Cells = pick(rows[j].Cells, kept)
		}
		t.Groups[i].Rows = rows
	}
	return t
}

// WithoutTotals returns the columns that are for pages.
func (t Table) WithoutTotals() Table {
	return t.Select(func(column int) bool { return !t.Columns[column].Total })
}

// WithoutCharts returns the columns that have text or bars.
func (t Table) WithoutCharts() Table {
	return t.Select(func(column int) bool {
		return t.AnyCell(column, func(c Cell) bool { return c.Text != "" || c.Bar > 0 })
	})
}

func pick[T any](items []T, indexes []int) []T {
	var picked []T
	for _, i := range indexes {
		picked = append(picked, items[i])
	}
	return picked
}
