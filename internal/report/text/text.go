// Package text writes an outline for a terminal: in 100 columns, without what the
// outline marks as detail, and with the answer or its headline last, where it stays in view.
package text

import (
	"io"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// Options say what the terminal can show, or has shown already.
type Options struct {
	Color bool
	// OmitWarnings is for a reader who has just seen them on standard error.
	OmitWarnings bool
}

// A writer holds the text while it is written. It escapes every string of the outline.
type writer struct {
	Options
	out strings.Builder
}

// Write writes a report. One with parts is written as each part in turn, and then its summary.
func Write(out io.Writer, r outline.Report, o Options) error {
	w := &writer{Options: o}
	switch {
	case r.AnswerFirst:
		w.withAnswerFirst(r)
	case len(r.Parts) == 0:
		w.heading(r.Title, r.Facts)
		for _, line := range r.Legend {
			w.paragraph(outline.Strong, "", line)
		}
		w.sections(r.Sections)
		w.warnings(r.Answer.Warnings)
		w.answer(r.Answer.Sentences)
	default:
		for _, part := range r.Parts {
			w.part(part)
		}
		w.sections(r.Sections)
		w.answer(r.Answer.Sentences)
	}
	_, err := io.WriteString(out, w.out.String())
	return err
}

// screenLines is how many lines a terminal is taken to show at once.
const screenLines = 30

// withAnswerFirst ends with the headline again if the first one has scrolled out of view.
func (w *writer) withAnswerFirst(r outline.Report) {
	headline := r.Answer.Sentences[:1]
	w.heading(r.Title, r.Facts)
	w.sections(r.Sections[:1])
	w.answer(headline)
	for _, sentence := range r.Answer.Sentences[1:] {
		w.paragraph(outline.Plain, "", sentence)
	}
	w.sections(r.Sections[1:])
	w.warnings(r.Answer.Warnings)
	if strings.Count(w.out.String(), "\n") > screenLines {
		w.answer(headline)
	}
}

func (w *writer) part(p outline.Part) {
	w.heading(p.Title, p.Facts)
	w.sections(p.Sections)
	w.warnings(p.Answer.Warnings)
	w.answer(p.Answer.Sentences)
}

func (w *writer) heading(title string, facts []string) {
	w.blankLine()
	w.paragraph(outline.Strong, "", strings.Join(append([]string{title}, facts...), " · "))
}

func (w *writer) sections(sections []outline.Section) {
	for _, s := range sections {
		if s.AlwaysTitled {
			w.blankLine()
			w.paragraph(outline.Strong, "", s.Title)
		}
		w.blocks(s.Blocks)
	}
}

func (w *writer) warnings(messages []string) {
	if w.OmitWarnings || len(messages) == 0 {
		return
	}
	w.blankLine()
	for _, message := range messages {
		w.paragraph(outline.Caution, "warning: ", message)
	}
}

func (w *writer) answer(sentences []string) {
	if len(sentences) > 0 {
		w.blankLine()
	}
	for _, sentence := range sentences {
		w.paragraph(outline.Strong, "", sentence)
	}
}

// blankLine sets what follows apart from what came before, if anything did.
func (w *writer) blankLine() {
	if w.out.Len() > 0 {
		w.out.WriteByte('\n')
	}
}

// paragraph wraps text, and indents its further lines by the width of the prefix.
func (w *writer) paragraph(tone outline.Tone, prefix, text string) {
	wrapped := terminal.Wrap(terminal.Escape(prefix), terminal.Escape(text))
	for line := range strings.SplitSeq(wrapped, "\n") {
		w.out.WriteString(w.paint(tone, strings.TrimRight(line, " ")) + "\n")
	}
}

// paint wraps text in the ANSI escape sequences for a tone.
func (w *writer) paint(tone outline.Tone, text string) string {
	if !w.Color || tone == outline.Plain || text == "" {
		return text
	}
	const bold, dim, red, green, yellow = "1", "2", "31", "32", "33"
	codes := map[outline.Tone]string{
		outline.Strong: bold, outline.Faint: dim, outline.Good: green, outline.Caution: yellow, outline.Bad: red,
	}
	return "\x1b[" + codes[tone] + "m" + text + "\x1b[m"
}
