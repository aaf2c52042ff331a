package report

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

type cell struct {
	text  string
	tone  tone
	right bool
	// snug cells follow the one before with a single space.
	snug bool
}

func textCell(c outline.Cell) cell {
	return cell{text: strings.TrimSpace(c.Text + " " + c.Aside), tone: c.Tone}
}

// A row of one cell is a note, which spans the table.
type row []cell

// titles returns the heads of columns of figures.
func titles(texts ...string) row {
	return collect(texts, func(text string) cell { return cell{text: text, tone: strong, right: true} })
}

const gap = "  "

// columns returns the width of each column. The first is capped, so that one
// long id goes on a line of its own and does not push the others off the page.
func columns(rows []row) (widths []int, total int) {
	const longestID = 24
	for _, r := range rows {
		for i, c := range r {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if width := terminal.Columns(terminal.Escape(c.text)); len(r) > 1 && (i > 0 || width <= longestID) {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, width := range widths {
		total += width + len(gap)
	}
	return widths, total - len(gap)
}

func (p *page) table(rows []row) {
	widths, _ := columns(rows)
	for _, r := range rows {
		if len(r) == 1 {
			p.paragraph(r[0].tone, "", r[0].text)
			continue
		}
		var line strings.Builder
		for i, c := range r {
			text := terminal.Escape(c.text)
			if terminal.Columns(text) > widths[i] {
				p.paragraph(c.tone, "", c.text)
				text = ""
			}
			padding := strings.Repeat(" ", widths[i]-terminal.Columns(text))
			if text != "" {
				text = p.paint(c.tone, text)
			}
			if c.right {
				line.WriteString(padding + text)
			} else {
				line.WriteString(text + padding)
			}
			if i+1 < len(r) && r[i+1].snug {
				line.WriteString(" ")
			} else {
				line.WriteString(gap)
			}
		}
		p.text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
}

// wideTable goes on in a second table, with the first column again, where the page ends.
func (p *page) wideTable(rows []row) {
	widths, _ := columns(rows)
	fitting, used := 1, widths[0]
	for i := 1; i < len(widths); i++ {
		if used += widths[i] + len(gap); rows[0][i].snug {
			used--
		}
		if used <= terminal.Width && (i+1 == len(widths) || !rows[0][i+1].snug) {
			fitting = i + 1
		}
	}
	if fitting == 1 || fitting == len(widths) {
		p.table(rows)
		return
	}
	left, right := slices.Clone(rows), slices.Clone(rows)
	for i, r := range rows {
		if len(r) > 1 {
			left[i], right[i] = r[:fitting], slices.Concat(r[:1], r[fitting:])
		}
	}
	p.table(left)
	p.blank()
	p.wideTable(right)
}

// withoutEmptyColumns drops the columns that have nothing below their title.
func withoutEmptyColumns(rows []row) []row {
	for column := range slices.Backward(rows[0]) {
		if !slices.ContainsFunc(rows[1:], func(r row) bool { return len(r) > 1 && r[column].text != "" }) {
			dropColumn(rows, column)
		}
	}
	return rows
}

func dropColumn(rows []row, column int) {
	for i, r := range rows {
		if len(r) > 1 {
			rows[i] = slices.Delete(r, column, column+1)
		}
	}
}

// bar draws a fraction of width columns, in eighths of a column.
func bar(fraction float64, width int) string {
	eighths := max(int(fraction*float64(8*width)+0.5), 1)
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}
