package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
)

const indent = "  "

// blocks writes all but detail, plots and places. Paragraphs that follow each other have no blank line between them.
func (w *writer) blocks(blocks []outline.Block) {
	var previous outline.Block
	for _, block := range blocks {
		above, afterParagraph := previous.(outline.Paragraph)
		switch b := block.(type) {
		case outline.Detail, outline.Plots, outline.Places:
			continue
		case outline.Paragraph:
			if !afterParagraph {
				w.blankLine()
			}
			w.paragraph(b.Tone, b.Prefix(), b.Text)
		case outline.Terms:
			w.terms(b, above.Tone == outline.Faint)
		case outline.Command:
			w.out.WriteString(indent + w.paint(outline.Faint, terminal.Escape(string(b))) + "\n")
		case outline.Code:
			w.code(b)
		case outline.List:
			w.list(b)
		case outline.Table:
			w.blankLine()
			w.table(b)
		case outline.Tables:
			w.blankLine()
			for _, t := range b {
				w.table(t)
			}
		case outline.Findings:
			w.findings(b)
		}
		previous = block
	}
}

func (w *writer) code(source outline.Code) {
	for line := range strings.Lines(terminal.EscapeLines(string(source))) {
		w.out.WriteString(strings.TrimRight(indent+line, " \n") + "\n")
	}
}

// terms lines the texts up after the longest name.
func (w *writer) terms(terms outline.Terms, faint bool) {
	tone := outline.Plain
	if faint {
		tone = outline.Faint
	}
	width := 0
	for _, term := range terms {
		width = max(width, terminal.Columns(term.Name))
	}
	for _, term := range terms {
		w.paragraph(tone, indent+padRight(term.Name, width)+gap, term.Text)
	}
}

func (w *writer) list(l outline.List) {
	w.blankLine()
	w.paragraph(l.Tone, "", l.Title)
	if left := w.items(l.Items, indent); left > 0 {
		w.paragraph(outline.Faint, indent, fmt.Sprintf("and %d more, which --format json has", left))
	}
}

// items returns how many it has left out as detail. Of an item with others within it, those are counted.
// Lines of output are not.
func (w *writer) items(items []outline.Item, prefix string) (left int) {
	for _, item := range items {
		if item.Detail && !item.Output {
			left += max(len(lists.Filter(item.Items, func(inner outline.Item) bool { return !inner.Output })), 1)
		}
		if item.Detail {
			continue
		}
		text := strings.TrimLeft(item.Text, " ")
		w.paragraph(item.Tone, prefix+strings.TrimSuffix(item.Text, text), text)
		left += w.items(item.Items, prefix+indent)
	}
	return left
}

// findings merges the lists of all operations, so that the worst come first if only a few are shown.
func (w *writer) findings(all outline.Findings) {
	w.blankLine()
	w.paragraph(all.Tone, "", all.Title+": "+all.Gist)
	for line := range strings.Lines(all.Reason) {
		w.paragraph(outline.Plain, indent, strings.TrimSpace(line))
	}

	var open []outline.Finding
	accepted := 0
	for _, list := range all.Lists {
		for _, f := range list.Items {
			if f.Accepted {
				accepted++
			} else {
				open = append(open, f)
			}
		}
	}
	slices.SortStableFunc(open, func(a, b outline.Finding) int { return a.Rank - b.Rank })

	for i, f := range open {
		if f.Detail && i == 0 {
			w.paragraph(outline.Faint, indent, all.WhereAll)
			break
		}
		if f.Detail || (i == all.Brief && all.Brief > 0) {
			w.paragraph(outline.Faint, indent, fmt.Sprintf("and %d more; %s", len(open)-i, all.WhereAll))
			break
		}
		w.finding(f)
	}
	if accepted > 0 {
		w.paragraph(outline.Faint, indent, units.Count(accepted, "finding")+" that you have accepted")
	}
}

func (w *writer) finding(f outline.Finding) {
	line := f.Headline()
	if f.Reach != "" {
		line = f.Reach + ": " + line
	}
	w.paragraph(outline.Plain, indent, line)
	if f.Terse {
		return
	}
	for _, term := range f.Evidence {
		w.paragraph(outline.Plain, indent+indent+fmt.Sprintf("%-6s", term.Name), term.Text)
	}
	if f.Note != "" {
		w.paragraph(outline.Faint, indent+indent, f.Note)
	}
	if f.Remedy != "" {
		w.paragraph(outline.Good, indent+indent, f.Remedy)
	}
}
