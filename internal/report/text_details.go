package report

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// findings shows everything in a run that only checks. Beside timings it shows
// the worst few, to keep the answer on the screen.
func (p *page) findings(w *result.Workload) {
	const mostBesideTimings = 3
	for _, c := range w.Checks {
		ids := sameAs(w, c)
		if len(c.Findings) == 0 && c.Reason == "" || ids[0] != c.Candidate {
			continue
		}
		p.blank()
		p.paragraph(toneOf(c.Samples), "", strings.Join(ids, ", ")+": "+spoken(c.Samples))
		if c.Reason != "" {
			for line := range strings.SplitSeq(c.Reason, "\n") {
				p.paragraph(plain, "  ", strings.TrimSpace(line))
			}
		}
		shown := c.Findings
		if len(w.Timings) > 0 {
			shown = shown[:min(len(shown), mostBesideTimings)]
		}
		for _, f := range shown {
			p.finding(f, w.Documents)
		}
		if rest := len(c.Findings) - len(shown); rest > 0 {
			p.paragraph(faint, "  ", fmt.Sprintf("and %d more, which marshalbench check shows", rest))
		}
	}
}

// sameAs returns the candidates of which there is just the same to say as of c.
func sameAs(w *result.Workload, c result.Check) []string {
	var ids []string
	for _, other := range w.Checks {
		if other.Samples == c.Samples && other.Reason == c.Reason && reflect.DeepEqual(other.Findings, c.Findings) {
			ids = append(ids, other.Candidate)
		}
	}
	return ids
}

func (p *page) finding(f result.Finding, documents int) {
	p.paragraph(plain, "  ", fmt.Sprintf("%s %s", f.Op, f.Explanation))
	if f.Sample != "" {
		where := cmp.Or(shorten(f.Path), "the top level") + " in " + f.Sample
		if f.Documents > 1 {
			where += fmt.Sprintf(" (%d of %d documents)", f.Documents, documents)
		}
		if len(f.Paths) > 0 {
			where += ", also " + shorten(units.List(f.Paths, 2))
		}
		p.paragraph(faint, "    at   ", where)
	}
	p.paragraph(plain, "    want ", cmp.Or(f.Want, "(empty)"))
	p.paragraph(plain, "    got  ", cmp.Or(f.Got, "(empty)"))
}

// shorten leaves out the middle of a path into a deeply nested document.
func shorten(path string) string {
	const half = 60
	if runes := []rune(path); len(runes) > 2*half+1 {
		return string(runes[:half]) + "…" + string(runes[len(runes)-half:])
	}
	return path
}

// provenance says what really ran, once for all configurations of a library.
func (p *page) provenance(w *result.Workload) {
	var ran, compilers, moved []string
	seen := map[string]bool{}
	once := func(list []string, text string) []string {
		if !seen[text] {
			seen[text], list = true, append(list, text)
		}
		return list
	}
	for _, c := range p.result.Candidates {
		if check := w.Check(c.ID); check == nil || check.Samples == result.Unavailable {
			continue
		}
		ran = once(ran, origin(c, p.result.Environment))
		if c.Compiler != "" {
			compilers = once(compilers, c.Compiler)
		}
		for _, m := range c.Moved {
			moved = once(moved, fmt.Sprintf("%s moves your %s from %s to %s", libraryOf(c.ID), m.Module, m.From, m.To))
		}
	}
	p.blank()
	p.paragraph(faint, "Ran: ", strings.Join(append(ran, compilers...), " · "))
	for _, line := range moved {
		p.paragraph(caution, "", line)
	}
}

func libraryOf(id string) string {
	name, _, _ := strings.Cut(id, "@")
	name, _, _ = strings.Cut(name, "/")
	return name
}

func origin(c result.Candidate, env result.Environment) string {
	var notes []string
	if c.Required {
		notes = append(notes, "your version")
	}
	if c.Replacement != "" {
		notes = append(notes, "from "+c.Replacement)
	}
	if c.Compiler != "" {
		notes = append(notes, "C++")
	}
	if c.Go != "" && c.Go != env.Go && c.Go != c.Version {
		notes = append(notes, c.Go)
	}
	if c.Engine != "" {
		notes = append(notes, c.Engine)
	}
	text := libraryOf(c.ID)
	if c.Version != "(devel)" {
		text += " " + c.Version
	}
	if len(notes) > 0 {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	return text
}
