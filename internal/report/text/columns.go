package text

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

const (
	// gap separates columns.
	gap = "  "
	// longestName caps the first column, so that one long id does not push the others off the screen.
	longestName = 24
	// longestCell caps the other columns, so that each fits beside the first.
	longestCell = terminal.Width - longestName - len(gap)
	longestBar  = 16
)

// A column is the layout of one of a table's columns. Figures end at the same
// place, and so their asides start at the same place:
//
//	vs std
//	5.67× ±13%
//	   1×
type column struct {
	// width includes asideWidth, which is the longest aside of a figure with the space before it.
	width, asideWidth int
	figures           bool
	// fullBar is the length that fills a column of bars. It is 0 for other columns.
	fullBar float64
}

// layOut makes each column as wide as its content, and gives bars the room that is left.
func layOut(t outline.Table) []column {
	columns := make([]column, len(t.Columns))
	for i := range columns {
		columns[i] = measure(t, i)
	}
	for i, c := range columns {
		if c.fullBar > 0 {
			columns[i].width = min(max(terminal.Width-totalWidth(columns), 1), longestBar)
		}
	}
	return columns
}

func measure(t outline.Table, index int) column {
	c := column{figures: t.Columns[index].Figures}
	longest := longestCell
	if index == 0 {
		longest = longestName
	}
	widen := func(text string) {
		if width := terminal.Columns(text); width <= longest {
			c.width = max(c.width, width)
		}
	}
	for _, r := range t.Rows() {
		cell := r.Cells[index]
		c.fullBar = max(c.fullBar, cell.Bar)
		if c.figures {
			widen(cell.Text)
			c.asideWidth = max(c.asideWidth, terminal.Columns(asideOf(cell)))
		} else {
			widen(cell.Text + asideOf(cell))
		}
	}
	c.width += c.asideWidth
	widen(t.Columns[index].Title)
	return c
}

func totalWidth(columns []column) int {
	total := len(gap) * (len(columns) - 1)
	for _, c := range columns {
		total += c.width
	}
	return total
}

// fittingColumns returns how many columns fit on a line. It is at least two if there are as many.
func fittingColumns(columns []column) int {
	n := len(columns)
	for n > 2 && totalWidth(columns[:n]) > terminal.Width {
		n--
	}
	return n
}

// title returns a column's title, padded to its width. That of figures ends where they do, if it is short enough.
func (w *writer) title(c column, title outline.Cell) string {
	before := 0
	if c.figures {
		before = max(c.width-c.asideWidth-terminal.Columns(title.Text), 0)
	}
	return spaces(before) + w.paint(title.Tone, title.Text) + spaces(c.width-before-terminal.Columns(title.Text))
}

// cell returns a cell, padded to its column's width.
func (w *writer) cell(c column, cell outline.Cell) string {
	if cell.Bar > 0 {
		cell = outline.Cell{Text: terminal.Bar(cell.Bar/c.fullBar, c.width), Tone: outline.Good}
	}
	before := 0
	if c.figures {
		before = c.width - c.asideWidth - terminal.Columns(cell.Text)
	}
	after := c.width - before - terminal.Columns(cell.Text+asideOf(cell))
	return spaces(before) + w.paint(cell.Tone, cell.Text) + w.paint(outline.Faint, asideOf(cell)) + spaces(after)
}

// asideOf returns a cell's aside with the space before it, or nothing.
func asideOf(c outline.Cell) string {
	if c.Aside == "" {
		return ""
	}
	return " " + c.Aside
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func padRight(text string, width int) string { return text + spaces(width-terminal.Columns(text)) }
