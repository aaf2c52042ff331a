package report

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

// provenance says what really ran, once for all configurations of a library.
func (p *page) provenance(w *result.Workload) {
	var ran, compilers, moved []string
	for _, c := range p.result.Candidates {
		if !ranIn(w, c.ID.String()) {
			continue
		}
		ran = append(ran, origin(c, p.result.Environment))
		if c.Compiler != "" {
			compilers = append(compilers, c.Compiler)
		}
		for _, m := range c.Moved {
			moved = append(moved, moveNote(c.ID.String(), m))
		}
	}
	p.blank()
	p.paragraph(faint, "Ran: ", strings.Join(distinct(append(ran, compilers...)), " · "))
	if probing := w.Probing; probing != nil && probing.Ran > 0 {
		p.paragraph(faint, "Probes: ", coverage(w))
	}
	for _, line := range distinct(moved) {
		p.paragraph(caution, "", line)
	}
}
