package markdown

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

const barColumns = 10

func (w *writer) blocks(blocks []outline.Block) {
	for _, block := range blocks {
		switch b := block.(type) {
		case outline.Detail:
			w.blocks(b)
		case outline.Paragraph:
			w.paragraph(prose(b.Prefix() + b.Text))
		case outline.Command:
			w.paragraph(fenced("sh", terminal.Escape(string(b))))
		case outline.Code:
			w.code("go", strings.TrimRight(string(b), "\n"), "")
			w.out.WriteString("\n")
		case outline.Terms:
			for _, term := range b {
				w.out.WriteString("- " + prose(term.Name+": "+term.Text) + "\n")
			}
			w.out.WriteString("\n")
		case outline.List:
			w.paragraph(prose(b.Title))
			w.items(b.Items, "")
			w.out.WriteString("\n")
		case outline.Table:
			w.table(b)
		case outline.Tables:
			for _, t := range b {
				w.table(t)
			}
		case outline.Findings:
			if w.findings > 0 {
				w.fold(b.Title, b.Gist, b.Open, func() { w.findingLists(b) })
			}
		}
	}
}

func (w *writer) items(items []outline.Item, indent string) {
	if !w.longOutput {
		items = lists.Filter(items, func(item outline.Item) bool { return !item.Output || !item.Detail })
	}
	var output []string
	for i, item := range items {
		if !item.Output {
			w.out.WriteString(indent + "- " + prose(item.Text) + "\n")
			w.items(item.Items, indent+"  ")
			continue
		}
		output = append(output, item.Text)
		if i+1 == len(items) || !items[i+1].Output {
			w.code("text", strings.Join(output, "\n"), indent)
			output = nil
		}
	}
}

// code writes a code block. The last budget has none, since a report may be cut after any of its lines.
func (w *writer) code(language, text, indent string) {
	if !w.context {
		return
	}
	for line := range strings.SplitSeq(fenced(language, terminal.EscapeLines(text)), "\n") {
		w.out.WriteString(indent + line + "\n")
	}
}

// table writes each group as a table of its own, since no cell can span a row.
func (w *writer) table(t outline.Table) {
	t = t.WithoutTotals().WithoutCharts()
	var titles, alignments []string
	for _, c := range t.Columns {
		titles = append(titles, prose(c.Title))
		if c.Figures {
			alignments = append(alignments, "--:")
		} else {
			alignments = append(alignments, "---")
		}
	}
	if t.Title != "" {
		w.paragraph("#### " + prose(t.Title))
	}
	for _, g := range t.Groups {
		if g.Title != "" {
			w.paragraph(prose(g.Title))
		}
		w.tableLine(titles)
		w.tableLine(alignments)
		for _, r := range g.Rows {
			w.tableLine(append([]string{cell(r.Name())}, lists.Map(r.Cells[1:], cell)...))
		}
		w.out.WriteString("\n")
	}
	for _, note := range t.Notes {
		w.paragraph(prose(note.Prefix() + note.Text))
	}
}

func (w *writer) tableLine(cells []string) {
	w.out.WriteString("| " + strings.Join(cells, " | ") + " |\n")
}

func cell(c outline.Cell) string {
	if c.Bar > 0 {
		return terminal.Bar(c.Bar, barColumns)
	}
	text := inline(c.Text)
	if text != "" && (c.Strong || c.Tone == outline.Bad) {
		text = "**" + text + "**"
	}
	return strings.TrimSpace(text + " " + inline(c.Aside))
}

func (w *writer) findingLists(all outline.Findings) {
	if all.Reason != "" {
		w.paragraph(fenced("text", terminal.EscapeLines(all.Reason)))
	}
	for _, list := range all.Lists {
		w.paragraph("##### " + prose(list.Title))
		shown := list.Items[:min(len(list.Items), w.findings)]
		for _, f := range shown {
			w.finding(f)
		}
		if rest := len(list.Items) - len(shown); rest > 0 {
			w.paragraph(fmt.Sprintf("And %d more.", rest))
		}
	}
}

func (w *writer) finding(f outline.Finding) {
	text := f.Label
	if f.Reach != "" {
		text += ", " + f.Reach
	}
	text += ": " + f.Text
	if f.Code != "" {
		text += " (" + f.Code + ")"
	}
	if f.Extent != "" {
		text += ": " + f.Extent
	}
	text += ". " + f.Note
	if f.Accepted {
		text += " You have accepted it."
	}
	w.paragraph(prose(text))

	var lines []string
	for _, term := range f.Evidence {
		lines = append(lines, terminal.Escape(fmt.Sprintf("%-6s%s", term.Name, term.Text)))
	}
	if f.Remedy != "" {
		lines = append(lines, terminal.Escape(f.Remedy))
	}
	if len(lines) > 0 {
		w.paragraph(fenced("text", strings.Join(lines, "\n")))
	}
}
