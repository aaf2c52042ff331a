// Package outline is a report as sections, tables and charts, which it writes as
// HTML or as Markdown. What a report says is so decided once for both.
//
// Every string in an outline is plain text, and may come from a user's data.
package outline

import "github.com/marshalbench/marshalbench/internal/report/chart"

// A Report starts with its answer.
type Report struct {
	Title string
	// Facts stand under the title.
	Facts    []string
	Answer   Answer
	Sections []Section
}

// A Tone is a style by its purpose. No meaning rests on it alone.
type Tone string

// The tones.
const (
	Plain   Tone = ""
	Faint   Tone = "faint"
	Good    Tone = "good"
	Caution Tone = "caution"
	Bad     Tone = "bad"
)

// A Block is a part of a section.
type Block interface {
	// Kind names the template that draws it.
	Kind() string
}

// A Priority says what becomes of a section in Markdown, where room is short.
type Priority int

// The priorities.
const (
	// Main is in view.
	Main Priority = iota
	// Context is folded.
	Context
	// Detail is folded, and left out if the report would be too long.
	Detail
	// Pictures is always left out.
	Pictures
)

// A Section is a titled part of a report, or of another section.
type Section struct {
	// ID is what links lead to. It never comes from a user's text.
	ID, Title string
	// Gist is set for a section that is folded in HTML too, and stays in view then.
	Gist     string
	Priority Priority
	Blocks   []Block
}

// An Answer is what the reader came for. Its first sentence is the headline.
type Answer struct {
	Tone      Tone
	Sentences []string
	// Figures repeat the answer's numbers in large type.
	Figures  []Figure
	Warnings []string
}

// A Figure is a cell with a label.
type Figure struct {
	Label string
	Cell
}

// A Paragraph is prose.
type Paragraph struct {
	Tone Tone
	Text string
}

// A Command is a line for a shell.
type Command string

// Terms are words, each with its meaning or value.
type Terms []Term

// A Term is one of [Terms].
type Term struct{ Name, Text string }

// Plots stand side by side where there is room.
type Plots []chart.Plot

// Tables are narrow enough to stand side by side where there is room.
type Tables []Table

// Findings are all that was found about one candidate.
type Findings struct {
	ID, Candidate, Gist string
	Tone                Tone
	// Open puts them in view from the start.
	Open bool
	// Reason may have several lines, as a compiler's message does.
	Reason string
	Lists  []FindingList
}

// A FindingList has those behind one verdict.
type FindingList struct {
	ID, Title string
	Items     []Finding
}

// A Finding is one difference with its evidence.
type Finding struct {
	Tone        Tone
	Label, Text string
	Evidence    Terms
	Note        string
}

// Kind implements [Block].
func (Section) Kind() string { return "section" }

// Kind implements [Block].
func (Answer) Kind() string { return "answer" }

// Kind implements [Block].
func (Paragraph) Kind() string { return "paragraph" }

// Kind implements [Block].
func (Command) Kind() string { return "command" }

// Kind implements [Block].
func (Terms) Kind() string { return "terms" }

// Kind implements [Block].
func (Plots) Kind() string { return "plots" }

// Kind implements [Block].
func (Table) Kind() string { return "table" }

// Kind implements [Block].
func (Tables) Kind() string { return "tables" }

// Kind implements [Block].
func (Findings) Kind() string { return "findings" }
