package outline

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/marshalbench/marshalbench/internal/terminal"
)

// MarkdownLimit is the most bytes that Markdown takes. A comment on GitHub holds
// 65,536 characters, and the rest is for whoever posts it.
const MarkdownLimit = 60_000

// A budget says how much of a report goes into Markdown.
type budget struct {
	// findings is the most in one list, and details the most sections of detail at the top level.
	findings, details int
	// nested keeps the details within those.
	nested, context bool
}

// budgets returns ever smaller ones, for a report with so many sections.
func budgets(sections int) []budget {
	var all []budget
	for _, findings := range []int{math.MaxInt, 3, 1, 0} {
		all = append(all, budget{findings: findings, details: sections, nested: true, context: true})
	}
	for details := sections; details > 0; details = details * 3 / 4 {
		all = append(all, budget{details: details, context: true})
	}
	return append(all, budget{context: true}, budget{})
}

// A markdown is a report while it is written.
type markdown struct {
	budget
	strings.Builder
}

// WriteMarkdown writes GitHub's Markdown. It leaves out detail until the report
// fits a comment, and then says so.
func (r Report) WriteMarkdown(out io.Writer) error {
	var text string
	note := ""
	for _, b := range budgets(len(r.Sections)) {
		m := &markdown{budget: b}
		m.report(r)
		if text = m.String(); len(text)+len(note) <= MarkdownLimit {
			break
		}
		note = "*Shortened to fit a comment. The HTML and JSON reports have everything.*\n\n"
	}
	// With the last budget nothing spans lines, so the text can end after any.
	if room := MarkdownLimit - len(note); len(text) > room {
		text = text[:strings.LastIndexByte(text[:room-1], '\n')+1] + "\n"
	}
	_, err := io.WriteString(out, strings.TrimSuffix(text+note, "\n"))
	return err
}

func (m *markdown) paragraph(source string) { m.WriteString(source + "\n\n") }

func (m *markdown) report(r Report) {
	m.paragraph("## marshalbench: " + prose(r.Title))
	m.answer(r.Answer)
	m.paragraph(prose(strings.Join(r.Facts, " · ")))
	for _, s := range r.Sections {
		if s.Priority == Detail {
			if m.details--; m.details < 0 {
				continue
			}
		}
		m.section(s)
	}
}

func (m *markdown) answer(a Answer) {
	m.paragraph("**" + prose(a.Sentences[0]) + "**")
	for _, sentence := range a.Sentences[1:] {
		m.paragraph(prose(sentence))
	}
	for _, warning := range a.Warnings {
		m.paragraph("> **Warning:** " + prose(warning))
	}
}

func (m *markdown) section(s Section) {
	switch {
	case s.Priority == Main:
		m.paragraph("### " + prose(s.Title))
		m.blocks(s.Blocks)
	case s.Priority == Context && m.context, s.Priority == Detail:
		m.fold(s.Title, s.Gist, false, func() { m.blocks(s.Blocks) })
	}
}

func (m *markdown) fold(title, gist string, open bool, content func()) {
	tag := "<details>"
	if open {
		tag = "<details open>"
	}
	if gist != "" {
		gist = ": " + inTag(gist)
	}
	m.paragraph(tag + "<summary><b>" + inTag(title) + "</b>" + gist + "</summary>")
	content()
	m.paragraph("</details>")
}

func (m *markdown) blocks(blocks []Block) {
	for _, block := range blocks {
		switch b := block.(type) {
		case Section:
			if b.Priority != Detail || m.nested {
				m.section(b)
			}
		case Answer:
			m.answer(b)
		case Paragraph:
			m.paragraph(prose(b.Text))
		case Command:
			m.paragraph(fenced("sh", terminal.Escape(string(b))))
		case Terms:
			for _, term := range b {
				m.WriteString("- " + prose(term.Name+": "+term.Text) + "\n")
			}
			m.WriteString("\n")
		case Table:
			m.table(b)
		case Tables:
			for _, t := range b {
				m.table(t)
			}
		case Findings:
			if m.findings > 0 {
				m.fold(b.Candidate, b.Gist, b.Open, func() { m.evidence(b) })
			}
		}
	}
}

// table writes each group as a table of its own, since no cell can span a row.
func (m *markdown) table(t Table) {
	t = t.TextOnly()
	var titles, rules []string
	for _, c := range t.Columns {
		titles, rules = append(titles, prose(c.Title)), append(rules, "---")
		if c.Figures {
			rules[len(rules)-1] = "--:"
		}
	}
	line := func(cells []string) { m.WriteString("| " + strings.Join(cells, " | ") + " |\n") }
	if t.Title != "" {
		m.paragraph("#### " + prose(t.Title))
	}
	for _, g := range t.Groups {
		if g.Title != "" {
			m.paragraph(prose(g.Title))
		}
		line(titles)
		line(rules)
		for _, r := range g.Rows {
			var cells []string
			for _, c := range r.Cells {
				text := inline(c.Text)
				if text != "" && (c.Strong || c.Tone == Bad) {
					text = "**" + text + "**"
				}
				cells = append(cells, strings.TrimSpace(text+" "+inline(c.Aside)))
			}
			line(cells)
		}
		m.WriteString("\n")
	}
}

func (m *markdown) evidence(all Findings) {
	if all.Reason != "" {
		m.paragraph(fenced("text", terminal.EscapeLines(all.Reason)))
	}
	for _, list := range all.Lists {
		m.paragraph("##### " + prose(list.Title))
		shown := list.Items[:min(len(list.Items), m.findings)]
		for _, f := range shown {
			m.paragraph(prose(f.Label + ": " + f.Text + ". " + f.Note))
			var lines []string
			for _, term := range f.Evidence {
				lines = append(lines, terminal.Escape(fmt.Sprintf("%-6s%s", term.Name, term.Text)))
			}
			if len(lines) > 0 {
				m.paragraph(fenced("text", strings.Join(lines, "\n")))
			}
		}
		if rest := len(list.Items) - len(shown); rest > 0 {
			m.paragraph(fmt.Sprintf("And %d more.", rest))
		}
	}
}
