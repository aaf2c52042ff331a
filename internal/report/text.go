package report

import (
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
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
	if len(w.Warnings) > 0 && !p.OmitWarnings {
		p.blank()
		for _, warning := range w.Warnings {
			p.paragraph(caution, "warning: ", warning.Message)
		}
	}
	p.blank()
	for _, sentence := range conclusion(p.result, w) {
		p.paragraph(strong, "", sentence)
	}
}

func (p *page) heading(w *result.Workload) {
	env := p.result.Environment
	parts := []string{
		w.Name,
		units.Count(w.Documents, "document") + ", " + units.Size(float64(w.Bytes)),
		fmt.Sprintf("%s %s/%s", env.Go, env.OS, env.Arch),
	}
	if c := w.Main(); c != result.Plain() {
		parts = append(parts, c.String())
	}
	if e, ok := w.ControlError(); ok {
		parts = append(parts, fmt.Sprintf("control ±%.1f%%", 100*e))
	}
	p.blank()
	p.paragraph(strong, "", strings.Join(parts, " · "))
}

// A tone is a style by its purpose. No meaning rests on it alone.
type tone int

const (
	plain tone = iota
	strong
	faint
	good
	caution
	bad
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
	style := lipgloss.NewStyle()
	return map[tone]lipgloss.Style{
		strong: style.Bold(true), faint: style.Faint(true), good: style.Foreground(lipgloss.Green),
		caution: style.Foreground(lipgloss.Yellow), bad: style.Foreground(lipgloss.Red),
	}[t].Render(text)
}

func (p *page) blank() { p.text.WriteByte('\n') }

func (p *page) paragraph(t tone, prefix, text string) {
	for line := range strings.SplitSeq(terminal.Wrap(terminal.Escape(prefix), terminal.Escape(text)), "\n") {
		p.text.WriteString(p.paint(t, strings.TrimRight(line, " ")) + "\n")
	}
}
