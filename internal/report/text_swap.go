package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

const (
	// mostSites bounds a list of places. The JSON has them all.
	mostSites   = 20
	stayedTitle = "Not swapped:"
)

// swaps sets each deep candidate beside its outer one.
func (p *page) swaps(w *result.Workload) {
	if len(w.Swaps) == 0 {
		return
	}
	p.blank()
	p.paragraph(plain, "", swapLegend(w))
	header := row{{text: "swap", tone: strong}}
	for _, op := range w.Ops {
		header = append(header, cell{text: string(op), tone: strong, right: true})
	}
	rows := []row{append(header, cell{text: "call sites", tone: strong, right: true}, cell{text: "ran", tone: strong, right: true})}
	for _, s := range w.Swaps {
		r := row{{text: s.Candidate}}
		for _, op := range w.Ops {
			r = append(r, sideBySide(w, s.Candidate, op))
		}
		ran := cell{text: fmt.Sprint(s.Ran), right: true}
		if s.Ran == 0 {
			ran.tone = caution
		}
		rows = append(rows, append(r, cell{text: fmt.Sprint(s.Sites), right: true}, ran))
	}
	p.blank()
	p.table(rows)
	p.sites(plain, stayedTitle, stayedIn(w.Swaps))

	for _, note := range swapNotes(w.Swaps) {
		p.blank()
		p.paragraph(caution, "", note)
	}
}

func swapLegend(w *result.Workload) string {
	legend := "On the samples, with the calls of encoding/json in the code swapped too."
	if slices.ContainsFunc(w.Swaps, func(s result.Swap) bool { return w.Check(strings.TrimSuffix(s.Candidate, result.DeepSuffix)) != nil }) {
		legend = "Outer → deep, on the samples: only the outer call swapped → also those in the code."
	}
	if slices.ContainsFunc(w.Timings, func(t result.Timing) bool {
		return w.Swap(t.Candidate) != nil && !w.Check(t.Candidate).Samples.Matches()
	}) {
		legend += " Figures in brackets are not ranked."
	}
	return legend
}

// sideBySide marks a figure that is not ranked, so that it is not read as a gain.
func sideBySide(w *result.Workload, deep string, op result.Op) cell {
	var parts []string
	for _, id := range []string{strings.TrimSuffix(deep, result.DeepSuffix), deep} {
		check := w.Check(id)
		if check == nil {
			continue
		}
		text := spoken(check.Ops[op].Samples)
		if t := w.Timing(id, op); t != nil && check.Samples.Matches() {
			text = times(t.Speedup.Value)
		} else if t != nil {
			text = "(" + times(t.Speedup.Value) + ")"
		}
		parts = append(parts, text)
	}
	return cell{text: strings.Join(parts, " → "), right: true}
}

// stayedIn lists once what several candidates leave for the same reason.
func stayedIn(swaps []result.Swap) []result.Site {
	var sites []result.Site
	seen := map[result.Site]bool{}
	for _, s := range swaps {
		for _, site := range s.Stayed {
			if !seen[site] {
				seen[site], sites = true, append(sites, site)
			}
		}
	}
	slices.SortStableFunc(sites, func(a, b result.Site) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return sites
}

func swapNotes(swaps []result.Swap) []string {
	var notes []string
	for _, s := range swaps {
		if len(s.Dependencies) > 0 {
			notes = append(notes, "Deep also changes the dependency "+units.List(s.Dependencies, 4)+
				". That cannot be in the patch from try --patch: it takes a fork, or a change by its authors.")
		}
		if s.GoLine != "" {
			notes = append(notes, goLineNote(libraryOf(s.Candidate), s.GoLine))
		}
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

func goLineNote(library, line string) string {
	return fmt.Sprintf("%s raises your go line to %s, and the swapped code is built with that.", library, line)
}

// sites lists places with their reasons, each reason once.
func (p *page) sites(t tone, title string, sites []result.Site) {
	if len(sites) == 0 {
		return
	}
	p.blank()
	p.paragraph(t, "", title)
	shown := slices.Clone(sites[:min(len(sites), mostSites)])
	for len(shown) > 0 {
		reason := shown[0].Reason
		p.paragraph(plain, "  ", reason)
		shown = slices.DeleteFunc(shown, func(s result.Site) bool {
			if s.Reason == reason {
				p.paragraph(faint, "    ", fmt.Sprintf("%s:%d: %s", s.File, s.Line, s.Name))
			}
			return s.Reason == reason
		})
	}
	p.more(len(sites))
}

func (p *page) more(listed int) {
	if listed > mostSites {
		p.paragraph(faint, "  ", fmt.Sprintf("and %d more, which --format json has", listed-mostSites))
	}
}

// deepAdvice says what it takes to get a deep candidate's figures.
func deepAdvice(w *result.Workload, id string) []string {
	s := w.Swap(id)
	if s == nil {
		return nil
	}
	advice := "That takes a change at " + units.Count(s.Sites, "call site")
	if len(s.Dependencies) > 0 {
		return []string{advice + ", and in the dependency " + units.List(s.Dependencies, 4) + ", which no patch of yours can make."}
	}
	return []string{advice + ". marshalbench try " + strings.TrimSuffix(id, result.DeepSuffix) + " runs a module's tests with it, and --patch prints it."}
}
