package report

import (
	"io"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// A page is a text report while it is written. Whatever is put on it is escaped,
// since most of it comes from a user's data or code.
type page struct {
	Options
	result *result.Result
	text   strings.Builder
}

func writeText(out io.Writer, r *result.Result, o Options) error {
	p := &page{Options: o, result: r}
	for i := range r.Workloads {
		p.workload(&r.Workloads[i])
	}
	if len(r.Workloads) > 1 {
		p.summary()
	}
	_, err := io.WriteString(out, strings.TrimPrefix(p.text.String(), "\n"))
	return err
}

// workload ends with the conclusion, which is what stays in view on a terminal.
func (p *page) workload(w *result.Workload) {
	p.heading(w)
	switch {
	case p.result.Gate != nil:
		p.gate(p.result.Gate, w)
	case len(w.Timings) == 0:
		p.verdicts(w)
	default:
		for _, op := range w.Ops {
			p.timings(w, op)
		}
	}
	p.swaps(w)
	p.load(w)
	p.costs(w)
	p.findings(w)
	p.provenance(w)
	if !p.OmitWarnings {
		p.warnings(messagesOf(w))
	}
	p.answer(conclusion(p.result, w))
}

func (p *page) warnings(messages []string) {
	if len(messages) > 0 {
		p.blank()
	}
	for _, message := range messages {
		p.paragraph(caution, "warning: ", message)
	}
}

func (p *page) answer(sentences []string) {
	p.blank()
	for _, sentence := range sentences {
		p.paragraph(strong, "", sentence)
	}
}

func (p *page) heading(w *result.Workload) {
	parts := slices.Insert(append([]string{w.Name}, factsOf(w)...), 2, platform(p.result.Environment))
	p.blank()
	p.paragraph(strong, "", strings.Join(parts, " · "))
}

// A tone is one of an outline's, or strong, which only text has.
type tone = outline.Tone

const (
	plain   = outline.Plain
	faint   = outline.Faint
	good    = outline.Good
	caution = outline.Caution
	bad     = outline.Bad

	strong tone = "strong"
)

func toneOf(v result.Verdict) tone {
	switch {
	case v.Matches():
		return good
	case v.Breaks():
		return bad
	}
	return caution
}

func (p *page) paint(t tone, text string) string {
	if !p.Color || t == plain {
		return text
	}
	code := map[tone]string{strong: "1", faint: "2", good: "32", caution: "33", bad: "31"}[t]
	return "\x1b[" + code + "m" + text + "\x1b[m"
}

func (p *page) blank() { p.text.WriteByte('\n') }

func (p *page) paragraph(t tone, prefix, text string) {
	for line := range strings.SplitSeq(terminal.Wrap(terminal.Escape(prefix), terminal.Escape(text)), "\n") {
		p.text.WriteString(p.paint(t, strings.TrimRight(line, " ")) + "\n")
	}
}
