package text

import (
	"cmp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// mismatchMark follows the name of a candidate that does not match the samples, where no group's title says so.
const mismatchMark = "*"

// table writes a table with its notes. Columns beyond the right edge go into a
// further table below, which repeats the first column.
func (w *writer) table(t outline.Table) {
	t = shortened(t)
	rest := t
	for {
		fitting := fittingColumns(layOut(rest))
		w.rows(rest.Select(func(column int) bool { return column < fitting }))
		if fitting == len(rest.Columns) {
			break
		}
		rest = rest.Select(func(column int) bool { return column >= fitting })
		w.blankLine()
	}
	if hasMarkedRow(t) {
		w.paragraph(outline.Caution, mismatchMark+" ", "does not match your samples")
	}
	for _, note := range t.Notes {
		w.paragraph(note.Tone, note.Prefix(), note.Text)
	}
}

// shortened returns the columns that a terminal shows, with each text as it is printed.
func shortened(full outline.Table) outline.Table {
	t := full.Select(func(column int) bool { return !full.Columns[column].Detail }).WithoutCharts()
	t.Columns[0].Title = cmp.Or(t.Title, t.Columns[0].Title)
	for i, c := range t.Columns {
		t.Columns[i].Title = terminal.Escape(cmp.Or(c.Short, c.Title))
	}
	for _, g := range t.Groups {
		for _, r := range g.Rows {
			for i := range r.Cells {
				r.Cells[i] = shortenedCell(r.Cells[i], r.Role)
			}
			if isMarked(g, r) {
				r.Cells[0].Text += " " + mismatchMark
			}
		}
	}
	return t
}

func shortenedCell(c outline.Cell, role outline.Role) outline.Cell {
	if c.Short != "" {
		c.Text = c.Short
		c.Aside = ""
	}
	c.Text = terminal.Escape(c.Text)
	c.Aside = terminal.Escape(c.Aside)
	if role == outline.Control {
		c.Tone = outline.Faint
	}
	// Without colour, a bar beside a row that is not ranked would look like a place in the ranking.
	if role == outline.Control || role == outline.Unranked {
		c.Bar = 0
	}
	return c
}

func isMarked(g outline.Group, r outline.Row) bool { return r.Mismatch != "" && !g.Unranked }

func hasMarkedRow(t outline.Table) bool {
	return slices.ContainsFunc(t.Groups, func(g outline.Group) bool {
		return slices.ContainsFunc(g.Rows, func(r outline.Row) bool { return isMarked(g, r) })
	})
}

// rows writes the header and the groups of a table that fits.
func (w *writer) rows(t outline.Table) {
	columns := layOut(t)
	var header []outline.Cell
	for _, c := range t.Columns {
		header = append(header, outline.Cell{Text: c.Title, Tone: outline.Strong})
	}
	w.line(columns, header, "", w.title)
	for _, g := range t.Groups {
		if g.Title != "" {
			w.paragraph(g.Tone, "", g.Title)
		}
		for _, r := range g.Rows {
			w.line(columns, r.Cells, terminal.Escape(r.Remark), w.cell)
		}
		if ties := tiesIn(g); len(ties) > 0 {
			w.paragraph(outline.Faint, "", "Too close to call: "+strings.Join(ties, "; "))
		}
	}
}

// line writes one row, with draw for each cell. A text that is too long for its column gets a line
// of its own, and so does a remark that does not fit after the last cell.
func (w *writer) line(columns []column, cells []outline.Cell, remark string, draw func(column, outline.Cell) string) {
	var drawn []string
	for i, c := range cells {
		if terminal.Columns(c.Text) > columns[i].width {
			w.paragraph(c.Tone, "", c.Text)
			c = outline.Cell{}
		}
		drawn = append(drawn, draw(columns[i], c))
	}
	if remark != "" && totalWidth(columns)+len(gap)+terminal.Columns(remark) <= terminal.Width {
		drawn = append(drawn, w.paint(outline.Faint, remark))
		remark = ""
	}
	w.out.WriteString(strings.TrimRight(strings.Join(drawn, gap), " ") + "\n")
	if remark != "" {
		w.paragraph(outline.Faint, indent, remark)
	}
}

// tiesIn has a clause for each row that others are tied with, as in "a, b tied with c".
func tiesIn(g outline.Group) []string {
	var ties []string
	for _, leader := range g.Rows {
		var names []string
		for _, r := range g.Rows {
			if r.TiedWith != "" && terminal.Escape(r.TiedWith) == leader.Cells[0].Text {
				names = append(names, r.Cells[0].Text)
			}
		}
		if len(names) > 0 {
			ties = append(ties, strings.Join(names, ", ")+" tied with "+leader.Cells[0].Text)
		}
	}
	return ties
}
