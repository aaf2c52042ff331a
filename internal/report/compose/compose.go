// Package compose builds the outline of a report: it decides which sections and
// tables there are, and words every sentence. [Result], [Comparison], [Trial] and
// [PatchNotes] are the four kinds of report, and most files here build one section.
// [Annotations] says the same in notes for single lines of code.
//
// It judges nothing. Verdicts and recommendations are read from the result, and
// package decide says who is ranked.
package compose

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A workload is one of a result's, with the methods that build its sections.
type workload struct {
	*result.Workload
	result *result.Result
	// partID is the id of its part in a report of several workloads, and otherwise empty.
	partID string
}

// Result returns the report of a run of audit, bench, check, suite or gate.
func Result(r *result.Result) outline.Report {
	if r.Audit != nil {
		return newAudit(r).report()
	}
	if len(r.Workloads) != 1 {
		return suiteReport(r)
	}
	w := workload{Workload: &r.Workloads[0], result: r}
	answer := w.answer()
	if len(r.Failures) > 0 {
		answer.Tone = outline.Caution
		answer.Sentences = slices.Concat(Failures(r), w.named(answer.Sentences))
	}
	return outline.Report{
		Title:    w.Name,
		Facts:    w.facts(),
		Answer:   answer,
		Sections: w.sections(),
		Appendix: []outline.Section{environmentSection(r)},
	}
}

func (w workload) sections() []outline.Section {
	if w.result.Gate != nil {
		return nonEmpty(w.gate(), w.swaps(), w.verdicts(), w.searches(), w.forks(), w.whatRan())
	}
	return nonEmpty(
		w.speed(), w.conversion(), w.sizes(), w.swaps(), w.load(), w.memory(), w.startup(), w.streams(), w.profiles(),
		w.verdicts(), w.searches(), w.forks(), w.allocation(), w.whatRan(),
	)
}

// nonEmpty drops the sections for which nothing was measured.
func nonEmpty(sections ...outline.Section) []outline.Section {
	return lists.Filter(sections, func(s outline.Section) bool { return len(s.Blocks) > 0 })
}

// id returns an id for links that no other workload in the report has.
func (w workload) id(name string) string {
	if w.partID == "" {
		return name
	}
	return w.partID + "-" + name
}

func (w workload) section(id, title string, priority outline.Priority, blocks ...outline.Block) outline.Section {
	return outline.Section{ID: w.id(id), Title: title, Priority: priority, Blocks: blocks}
}

// note returns sentences that help to read the block above them.
func note(sentences ...string) outline.Paragraph {
	return outline.Paragraph{Tone: outline.Faint, Text: strings.Join(sentences, " ")}
}

// pageNote is like note, for sentences that a terminal leaves out.
func pageNote(sentences ...string) outline.Detail { return outline.Detail{note(sentences...)} }

func caution(text string) outline.Paragraph {
	return outline.Paragraph{Tone: outline.Caution, Text: text}
}

// appendTable appends a table, unless it has no rows.
func appendTable(blocks []outline.Block, t outline.Table) []outline.Block {
	if len(t.Groups) == 0 {
		return blocks
	}
	return append(blocks, t)
}
