package report

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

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
			moved = once(moved, moveNote(c.ID, m))
		}
	}
	p.blank()
	p.paragraph(faint, "Ran: ", strings.Join(append(ran, compilers...), " · "))
	if probing := w.Probing; probing != nil && probing.Ran > 0 {
		p.paragraph(faint, "Probes: ", coverage(w))
	}
	for _, line := range moved {
		p.paragraph(caution, "", line)
	}
}

func moveNote(id string, m result.Move) string {
	return fmt.Sprintf("%s moves your %s from %s to %s", libraryOf(id), m.Module, m.From, m.To)
}

func coverage(w *result.Workload) string {
	parts := []string{fmt.Sprintf("%d ran", w.Probing.Ran)}
	if n := w.Probing.SetAside; n > 0 {
		parts = append(parts, fmt.Sprintf("%d were set aside, because encoding/json itself fails or varies on them or their like", n))
	}
	for _, c := range w.Checks {
		if c.ProbesSkipped > 0 {
			parts = append(parts, fmt.Sprintf("%d were skipped for %s after others like them had ended it", c.ProbesSkipped, c.Candidate))
		}
	}
	if unreached := w.Probing.Unreached; len(unreached) > 0 {
		return strings.Join(append(parts, "none reached "+units.List(unreached, 6)), "; ")
	}
	return strings.Join(append(parts, "they reached every field"), "; ")
}

func libraryOf(id string) string {
	return id[:strings.IndexAny(id+"/", "/@+")]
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
