// Package outline is the model of a report: an answer, and sections made of
// paragraphs, tables, charts and findings. It knows nothing of results or of
// formats. Package compose builds an outline once, and the packages text,
// markdown and html each write it, so they cannot disagree on a figure.
//
// HTML and Markdown are called pages here. A page can fold and scroll, so it
// shows everything. A terminal has 100 columns and one screen in view, so the
// outline says what it may leave out or shorten:
//
//   - blocks within a [Detail], and each [Column], [Item] or [Finding] whose Detail is set;
//   - the findings of a [Findings] beyond its Brief, and the evidence of a [Finding] that is Terse;
//   - a text for which a column or a cell has a Short one.
//
// Every string in an outline is plain text, and may come from a user's data.
// Escaping it is the writer's job.
package outline

import "slices"

// A Report is all that is said about one run, one workload or one comparison.
// A page starts with the answer. A terminal ends with it, where it stays in view.
type Report struct {
	Title string
	// Facts say in a few words each what the figures are for.
	Facts []string
	// Legend has a line for each short name that the sections use.
	Legend []string
	Answer Answer
	// AnswerFirst makes a terminal show the answer right after the first section, and
	// end with only its headline. It is for a report that is read from the top.
	AnswerFirst bool
	Sections    []Section
	// Parts are the reports of single workloads, if the report sums up several.
	Parts []Part
	// Appendix follows the parts. It is for pages only.
	Appendix []Section
}

// A Part is the report of one workload within that of several. Pages fold it.
type Part struct {
	// ID is what links lead to.
	ID       string
	Title    string
	Facts    []string
	Answer   Answer
	Sections []Section
}

// Captions returns what a page puts under the title.
func (r Report) Captions() []string { return slices.Concat(r.Facts, r.Legend) }

// An Answer is what the reader came for.
type Answer struct {
	Tone Tone
	// Sentences start with the headline.
	Sentences []string
	// Recap repeats the answers of a report's parts, for pages, where those are folded.
	Recap []string
	// Figures repeat the answer's numbers, for HTML to set in large type.
	Figures []Figure
	// Warnings of a report with parts sum up those of the parts.
	Warnings []string
}

// WithRecap returns the sentences that a page shows.
func (a Answer) WithRecap() []string { return slices.Concat(a.Sentences, a.Recap) }

// A Figure is a cell with a label.
type Figure struct {
	Label string
	Cell
}

// A Section is a titled run of blocks.
type Section struct {
	// ID is what links lead to. It never comes from a user's text.
	ID    string
	Title string
	// AlwaysTitled is set if the blocks make no sense without the title.
	// Otherwise a terminal leaves it out.
	AlwaysTitled bool
	Priority     Priority
	Blocks       []Block
}

// A Priority says what becomes of a section in Markdown, which has to fit a comment on GitHub.
type Priority int

// The priorities.
const (
	// Main is in view.
	Main Priority = iota
	// Context is folded.
	Context
	// Optional is folded, and left out if the report would be too long.
	Optional
	// Pictures is always left out, since it is mostly charts.
	Pictures
	// Lengthy is always left out, since it may have thousands of rows.
	Lengthy
)

// A Tone is a style, named for its purpose. No meaning rests on it alone.
type Tone string

// The tones.
const (
	Plain   Tone = ""
	Strong  Tone = "strong"
	Faint   Tone = "faint"
	Good    Tone = "good"
	Caution Tone = "caution"
	Bad     Tone = "bad"
)
