package report

import (
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

func textColumns(titles ...string) []outline.Column {
	return collect(titles, func(title string) outline.Column { return outline.Column{Title: title} })
}

func figureColumns(titles ...string) []outline.Column {
	return collect(titles, func(title string) outline.Column { return outline.Column{Title: title, Figures: true} })
}

func stripColumn(s chart.Scale) []outline.Column { return []outline.Column{{Ticks: s.Ticks()}} }

// figureCell shows a figure rounded, and sorts by it whole.
func figureCell(x float64, show func(float64) string) outline.Cell {
	return outline.Cell{Text: show(x), Value: &x}
}

// ratioCell is empty for nil.
func ratioCell(i *result.Interval) outline.Cell {
	if i == nil {
		return outline.Cell{}
	}
	return outline.Cell{Text: times(i.Value), Aside: plusMinus(*i), Value: &i.Value}
}

func speedupCell(t result.Timing) outline.Cell {
	if t.Candidate == candidate.Std() {
		return outline.Cell{Text: "1×", Value: new(1.0)}
	}
	return ratioCell(&t.Speedup)
}

func verdictCell(v result.Verdict) outline.Cell {
	cell := outline.Cell{Text: spoken(v), Tone: outline.Faint}
	if v.Matches() {
		cell.Tone = outline.Good
	} else if v.Breaks() {
		cell.Tone = outline.Bad
	}
	return cell
}

// row starts with a candidate's name. One that does not match the samples has
// its verdict beside it, wherever its figures are shown.
func (v view) row(id string, cells ...outline.Cell) outline.Row {
	name := outline.Cell{Text: id}
	if c := v.Check(candidate.Parse(id)); c != nil && !c.Samples.Matches() {
		name.Aside = "(" + spoken(c.Samples) + ")"
	}
	return outline.Row{Style: v.style(id), Cells: slices.Insert(cells, 0, name)}
}

// style returns the class that a candidate is drawn in.
func (v view) style(id string) string {
	switch c := v.Check(candidate.Parse(id)); {
	case c == nil:
		return "control"
	case !c.Samples.Matches():
		return "apart"
	case v.result.Gate == nil && id == candidate.Std().String(), strings.HasSuffix(id, "@base"):
		return "baseline"
	case v.Recommendation != nil && id == v.Recommendation.Candidate.String():
		return "best"
	}
	return ""
}

// series is a candidate in a plot.
func (v view) series(id string, points ...chart.Point) chart.Series {
	name := v.row(id).Cells[0]
	return chart.Series{Name: strings.TrimSpace(name.Text + " " + name.Aside), Style: v.style(id), Points: points}
}

var trailingZeros = regexp.MustCompile(`\.0+\b|(\.\d*[1-9])0+\b`)

// round shortens the labels of an axis, whose values are exact: 20 µs for 20.0 µs.
func round(show func(float64) string) func(float64) string {
	return func(x float64) string { return trailingZeros.ReplaceAllString(show(x), "$1") }
}

// axis is linear from zero, unless that would crowd most values into its start.
func axis(show func(float64) string, values []float64) chart.Scale {
	const widest = 25
	if low := slices.Min(values); low > 0 && slices.Max(values) > widest*low {
		return chart.Log(round(show), values...)
	}
	return chart.Linear(round(show), values...)
}

func axisTitle(title string, s chart.Scale) string {
	if s.IsLog() {
		return title + ", logarithmic"
	}
	return title
}
