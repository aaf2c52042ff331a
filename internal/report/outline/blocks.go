package outline

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/report/chart"
)

// A Block is a part of a section. A new kind needs a case in each of the three writers.
type Block interface {
	// Kind names the block for HTML's templates, which cannot switch on types.
	Kind() string
}

// Detail is blocks that pages show and a terminal leaves out.
type Detail []Block

// A Paragraph is prose.
type Paragraph struct {
	Tone Tone
	// Label, if any, comes first and is followed by a colon.
	Label string
	Text  string
}

// Prefix returns what precedes the text.
func (p Paragraph) Prefix() string {
	if p.Label == "" {
		return ""
	}
	return p.Label + ": "
}

// A Command is a line for a shell. It follows the block that introduces it, and is never wrapped.
type Command string

// Code is lines of Go source. They follow the block that introduces them, and are never wrapped.
type Code string

// Terms are words, each with its meaning or value. They follow the block that introduces them.
type Terms []Term

// A Term is one of [Terms].
type Term struct{ Name, Text string }

// A List is a titled list, such as of places in the code or of tests.
type List struct {
	Tone  Tone
	Title string
	Items []Item
}

// An Item is an entry of a list. Spaces at the start of its text indent it.
type Item struct {
	Tone Tone
	Text string
	// Detail is set for an item that a terminal only counts.
	Detail bool
	// Output is set for a line that a program printed. Pages set such lines in a font of fixed width.
	Output bool
	Items  []Item
}

// Plots stand side by side where there is room. Only HTML draws them.
type Plots []chart.Plot

// Tables belong together, and stand side by side where there is room.
type Tables []Table

// Findings are what was found about a candidate, either on the samples or on the probes.
type Findings struct {
	ID string
	// Title names the candidate, and Gist sums the findings up.
	Title, Gist string
	Tone        Tone
	// Open unfolds them on a page from the start.
	Open bool
	// Reason says why the candidate was not compared. It may have several lines, as a compiler's message does.
	Reason string
	Lists  []FindingList
	// Brief, unless it is 0, is the most findings that a terminal shows.
	Brief int
	// WhereAll tells the reader of a terminal where to find the others.
	WhereAll string
}

// A FindingList has the findings of one operation.
type FindingList struct {
	ID, Title string
	Items     []Finding
}

// A Finding is one difference with its evidence.
type Finding struct {
	Tone Tone
	// Rank orders the findings of all lists by harm, the worst first.
	Rank int
	// Reach, if any, says what data shows the difference, as in "exotic".
	Reach string
	// Op is the operation, and Text says what it does. Pages leave Op to the list's title,
	// so where that names none, Op is empty and Text starts with the operation.
	Op, Text string
	// Extent, if any, says how much of the code has the difference, as in "3 fields in 2 types".
	Extent string
	// Label names the kind of difference, and Code its cause. Only pages show them.
	Label, Code string
	Evidence    Terms
	// Note helps to read the evidence.
	Note string
	// Remedy says what to change, or names what does not have the difference.
	Remedy string
	// Accepted is set if the user has reviewed it. A terminal then only counts it.
	Accepted bool
	// Terse is set if a terminal shows only the first line. Detail is set if it only
	// counts the finding, and all of a later Rank.
	Terse, Detail bool
	// Key is the same for the findings of all candidates that have the same cause.
	Key string
	// Places are indexes into the [Places] of its section. Only HTML lists them.
	Places []int
	// Everywhere is set if it can also occur where Places does not say, so that no package is free of it.
	Everywhere bool
}

// Headline returns the operation, what it does, and how much of the code that concerns.
func (f Finding) Headline() string {
	text := strings.TrimSpace(f.Op + " " + f.Text)
	if f.Extent != "" {
		text += " (" + f.Extent + ")"
	}
	return text
}

// Places has each place in the code to which the findings of its section refer. It comes
// before them, and makes HTML offer a filter for them. The other writers leave it out.
type Places []Place

// A Place is a line of the user's code.
type Place struct{ Text, Package string }

// Kind implements [Block].
func (Places) Kind() string { return "places" }

// Kind implements [Block].
func (Detail) Kind() string { return "detail" }

// Kind implements [Block].
func (Paragraph) Kind() string { return "paragraph" }

// Kind implements [Block].
func (Command) Kind() string { return "command" }

// Kind implements [Block].
func (Code) Kind() string { return "code" }

// Kind implements [Block].
func (Terms) Kind() string { return "terms" }

// Kind implements [Block].
func (List) Kind() string { return "list" }

// Kind implements [Block].
func (Plots) Kind() string { return "plots" }

// Kind implements [Block].
func (Table) Kind() string { return "table" }

// Kind implements [Block].
func (Tables) Kind() string { return "tables" }

// Kind implements [Block].
func (Findings) Kind() string { return "findings" }
