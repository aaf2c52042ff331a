package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// A Series is one candidate's values, which a line joins if there are several.
type Series struct {
	Name string
	// Style is for the template, which tells series apart by it.
	Style  string
	Points []Point
}

// A Point is a pair of values, with the text that spells them out.
type Point struct {
	X, Y float64
	Text string
}

// A Plot is a chart with two axes. Every series has its name beside it, so
// that no legend, and no colour, is needed to tell which is which.
type Plot struct {
	Title, XTitle, YTitle string
	Height                int
	XTicks                []Tick
	YTicks                []Level
	Traces                []Trace
	// NamedAtEnd is set if the names need room to the right of the plot.
	NamedAtEnd bool
}

// A Level is a labelled height.
type Level struct {
	Y     int
	Label string
}

// A Trace is a series as it is drawn.
type Trace struct {
	Name, Style string
	Marks       []Mark
	Label       Label
}

// A Mark is a point as it is drawn.
type Mark struct {
	X    Percent
	Y    int
	Text string
}

// Segments returns the pairs of marks that a line joins.
func (t Trace) Segments() [][2]Mark {
	var segments [][2]Mark
	for i := range t.Marks[1:] {
		segments = append(segments, [2]Mark{t.Marks[i], t.Marks[i+1]})
	}
	return segments
}

// Last returns the mark that carries the name.
func (t Trace) Last() Mark { return t.Marks[len(t.Marks)-1] }

// Scatter lays out series of one point each.
func Scatter(x, y Scale, series []Series) Plot {
	p := plot(x, y, series, 20)
	for i := range p.Traces {
		p.Traces[i].Label = p.freeLabel(i)
	}
	return p
}

// Lines lays out series of at least one point each, and stacks their names at the right.
func Lines(x, y Scale, series []Series) Plot {
	p := plot(x, y, series, lineHeight+2)
	p.NamedAtEnd = true
	// Colours help the eye along lines that cross.
	const hues = 6
	for i, t := range p.Traces {
		p.Traces[i].Style = cmp.Or(t.Style, "hue"+strconv.Itoa(i%hues))
	}
	slices.SortStableFunc(p.Traces, func(a, b Trace) int { return cmp.Compare(a.Last().Y, b.Last().Y) })
	// Y grows downward. First push each name down until it is clear of the one above.
	ys := make([]int, len(p.Traces))
	firstFree := 0
	for i, t := range p.Traces {
		ys[i] = max(t.Last().Y, firstFree)
		firstFree = ys[i] + lineHeight
	}
	// Then push names back up that have left the plot at the bottom.
	lastFree := p.Height
	for i, t := range slices.Backward(p.Traces) {
		y := min(ys[i], lastFree)
		p.Traces[i].Label = Label{DX: 20, DY: y - t.Last().Y}
		lastFree = y - lineHeight
	}
	return p
}

// plot places the ticks and the marks. It is high enough for each name to have roomForEach pixels.
func plot(x, y Scale, series []Series, roomForEach int) Plot {
	const leastHeight = 220
	p := Plot{Height: max(leastHeight, roomForEach*len(series)), XTicks: x.Ticks()}
	height := func(at Percent) int { return int(math.Round(float64(p.Height) * float64(100-at) / 100)) }
	for _, tick := range y.Ticks() {
		p.YTicks = append(p.YTicks, Level{height(tick.At), tick.Label})
	}
	for _, s := range series {
		t := Trace{Name: s.Name, Style: s.Style}
		for _, point := range s.Points {
			t.Marks = append(t.Marks, Mark{x.At(point.X), height(y.At(point.Y)), point.Text})
		}
		p.Traces = append(p.Traces, t)
	}
	return p
}
