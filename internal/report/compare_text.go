package report

import (
	"io"

	"github.com/marshalbench/marshalbench/internal/report/outline"
)

// compareText ends with the answer, which is what stays in view on a terminal.
func compareText(out io.Writer, all []Stored, o Options) error {
	p, report := &page{Options: o}, comparison(all).outline()
	for _, fact := range report.Facts {
		p.paragraph(strong, "", fact)
	}
	for _, s := range where(report.Sections, func(s outline.Section) bool { return s.Priority != outline.Context }) {
		p.blank()
		p.paragraph(strong, "", s.Title)
		for _, block := range s.Blocks {
			p.blank()
			switch b := block.(type) {
			case outline.Table:
				p.table(textRows(b.TextOnly()))
			case outline.Paragraph:
				p.paragraph(faint, "", b.Text)
			}
		}
	}
	p.warnings(report.Answer.Warnings)
	p.answer(report.Answer.Sentences)
	_, err := io.WriteString(out, p.text.String())
	return err
}

func textRows(t outline.Table) []row {
	header := collect(t.Columns, func(c outline.Column) cell { return cell{text: c.Title, tone: strong} })
	header[0].text = ""
	rows := []row{{{text: t.Title, tone: strong}}, header}
	for _, g := range t.Groups {
		if g.Title != "" {
			rows = append(rows, row{{text: g.Title, tone: caution}})
		}
		for _, r := range g.Rows {
			rows = append(rows, collect(r.Cells, textCell))
		}
	}
	return rows
}
