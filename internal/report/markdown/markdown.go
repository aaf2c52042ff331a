// Package markdown writes an outline as GitHub's Markdown, short enough for a
// comment on a pull request. It has no charts but bars.
package markdown

import (
	"io"
	"math"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/outline"
)

// Limit is the most bytes that a report takes. A comment on GitHub holds
// 65,536 characters, and the rest is for whoever posts it.
const Limit = 60_000

const shortenedNote = "*Shortened to fit a comment. The HTML and JSON reports have everything.*\n\n"

// A budget says how much of a report is written.
type budget struct {
	// findings is the most findings in one list.
	findings int
	// longOutput keeps the lines of output that a terminal leaves out.
	longOutput bool
	// folds is the most optional sections and parts at the top level.
	folds int
	// optionalInParts keeps the optional sections within parts.
	optionalInParts bool
	// context keeps the sections whose priority is Context, and code blocks.
	context bool
}

// budgets returns ever smaller ones, for a report that has at most so many folds.
func budgets(folds int) []budget {
	var all []budget
	for _, findings := range []int{math.MaxInt, 3, 1, 0} {
		all = append(all, budget{findings: findings, folds: folds, optionalInParts: true, context: true})
	}
	all[0].longOutput = true
	for ; folds > 0; folds = folds * 3 / 4 {
		all = append(all, budget{folds: folds, context: true})
	}
	return append(all, budget{context: true}, budget{})
}

// A writer holds the Markdown while it is written.
type writer struct {
	budget
	out strings.Builder
}

// Write writes a report. It leaves out more and more until the report is within [Limit], and then says so.
func Write(out io.Writer, r outline.Report) error {
	var text, note string
	for _, b := range budgets(len(r.Sections) + len(r.Parts)) {
		w := &writer{budget: b}
		w.report(r)
		text = w.out.String()
		if len(text)+len(note) <= Limit {
			break
		}
		note = shortenedNote
	}
	// With the last budget nothing spans lines, so the text can end after any.
	if room := Limit - len(note); len(text) > room {
		text = text[:strings.LastIndexByte(text[:room-1], '\n')+1] + "\n"
	}
	_, err := io.WriteString(out, strings.TrimSuffix(text+note, "\n"))
	return err
}

func (w *writer) paragraph(source string) { w.out.WriteString(source + "\n\n") }

func (w *writer) report(r outline.Report) {
	w.paragraph("## marshalbench: " + prose(r.Title))
	w.answer(r.Answer)
	w.paragraph(prose(strings.Join(r.Captions(), " · ")))
	for _, s := range r.Sections {
		if s.Priority != outline.Optional || w.spendFold() {
			w.section(s)
		}
	}
	for _, p := range r.Parts {
		if w.spendFold() {
			w.part(p)
		}
	}
	for _, s := range r.Appendix {
		w.section(s)
	}
}

// spendFold takes a fold from the budget, and reports whether there was one left.
func (w *writer) spendFold() bool {
	w.folds--
	return w.folds >= 0
}

func (w *writer) part(p outline.Part) {
	w.fold(p.Title, strings.Join(p.Facts, " · "), false, func() {
		w.answer(p.Answer)
		for _, s := range p.Sections {
			if s.Priority != outline.Optional || w.optionalInParts {
				w.section(s)
			}
		}
	})
}

func (w *writer) answer(a outline.Answer) {
	for i, sentence := range a.WithRecap() {
		if i == 0 {
			w.paragraph("**" + prose(sentence) + "**")
		} else {
			w.paragraph(prose(sentence))
		}
	}
	for _, warning := range a.Warnings {
		w.paragraph("> **Warning:** " + prose(warning))
	}
}

func (w *writer) section(s outline.Section) {
	switch {
	case s.Priority == outline.Main:
		w.paragraph("### " + prose(s.Title))
		w.blocks(s.Blocks)
	case s.Priority == outline.Optional, s.Priority == outline.Context && w.context:
		w.fold(s.Title, "", false, func() { w.blocks(s.Blocks) })
	}
}

// fold writes a <details> element around what content writes.
func (w *writer) fold(title, gist string, open bool, content func()) {
	tag := "<details>"
	if open {
		tag = "<details open>"
	}
	if gist != "" {
		gist = ": " + inTag(gist)
	}
	w.paragraph(tag + "<summary><b>" + inTag(title) + "</b>" + gist + "</summary>")
	content()
	w.paragraph("</details>")
}
