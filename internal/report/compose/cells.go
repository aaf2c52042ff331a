package compose

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

func textColumns(titles ...string) []outline.Column {
	return lists.Map(titles, func(title string) outline.Column { return outline.Column{Title: title} })
}

func figureColumns(titles ...string) []outline.Column {
	return lists.Map(titles, func(title string) outline.Column { return outline.Column{Title: title, Figures: true} })
}

func stripColumn(s chart.Scale) []outline.Column { return []outline.Column{{Ticks: s.Ticks()}} }

// candidateColumn returns the first column of a table without a title. On a terminal it says what the table is.
func candidateColumn(short string) []outline.Column {
	return []outline.Column{{Title: "candidate", Short: short}}
}

// detailColumns marks columns as ones that a terminal leaves out.
func detailColumns(columns []outline.Column) []outline.Column {
	for i := range columns {
		columns[i].Detail = true
	}
	return columns
}

// versus returns the title of a column of speed-ups, as in "vs std".
func (w workload) versus() string {
	if w.Baseline.Options != "" {
		return "vs baseline" // such an id can be wider than a terminal
	}
	return "vs " + w.Baseline.String()
}

// missingFigure stands where a figure could not be had.
func missingFigure() outline.Cell { return outline.Cell{Short: "-", Tone: outline.Faint} }

// figureCell shows a figure rounded, and sorts by its exact value.
func figureCell(x float64, show func(float64) string) outline.Cell {
	return outline.Cell{Text: show(x), Value: &x}
}

// ratioCell shows a ratio with its interval. It is empty for nil.
func ratioCell(i *result.Interval) outline.Cell {
	if i == nil {
		return outline.Cell{}
	}
	return outline.Cell{Text: times(i.Value), Aside: plusMinus(*i), Value: &i.Value}
}

func (w workload) speedupCell(t result.Timing) outline.Cell {
	if t.Candidate == w.Baseline {
		return outline.Cell{Text: "1×", Value: new(1.0)}
	}
	return ratioCell(&t.Speedup)
}

func verdictName(v result.Verdict) string { return strings.ReplaceAll(string(v), "-", " ") }

func verdictTone(v result.Verdict) outline.Tone {
	switch {
	case v.Matches():
		return outline.Good
	case v.Breaks():
		return outline.Bad
	case v == result.NotOffered:
		return outline.Faint
	}
	return outline.Caution
}

func verdictCell(v result.Verdict) outline.Cell {
	return outline.Cell{Text: verdictName(v), Tone: verdictTone(v)}
}

// row returns a candidate's name followed by cells. Every table of figures gets its
// rows here, so that a candidate that does not match the samples is marked in all.
func (w workload) row(id candidate.ID, cells ...outline.Cell) outline.Row {
	r := outline.Row{Role: w.role(id), Cells: slices.Insert(cells, 0, outline.Cell{Text: id.String()})}
	if r.Role == outline.Unranked {
		r.Mismatch = verdictName(w.Check(id).Samples)
	}
	return r
}

func (w workload) role(id candidate.ID) outline.Role {
	c := w.Check(id)
	switch {
	case id == candidate.Control():
		return outline.Control
	case c != nil && !decide.IsRanked(*c):
		return outline.Unranked
	case w.IsBaseline(id):
		return outline.Baseline
	case w.Recommendation != nil && id == w.Recommendation.Candidate:
		return outline.Recommended
	}
	return outline.Ordinary
}
