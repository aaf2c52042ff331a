package chart

// A Strip is a chart of one line, which stands in a table's row beside its figures.
// The strips of one column share a scale.
type Strip struct {
	Grid []Tick
	Bar  *Span
	// Range is an interval, or the extremes.
	Range *Span
	Dots  []Percent
	// Rules mark the values to compare with.
	Rules []Percent
}

// A Span is a stretch of a scale.
type Span struct{ From, To Percent }

// Width returns its length.
func (s Span) Width() Percent { return s.To - s.From }

// Span returns the stretch between two values, in either order.
func (s Scale) Span(a, b float64) *Span { return &Span{s.At(min(a, b)), s.At(max(a, b))} }

// Strip returns one that has only its grid, and rules at the given values.
func (s Scale) Strip(rules ...float64) *Strip {
	return &Strip{Grid: s.Ticks(), Rules: s.places(rules)}
}

// Bar returns a strip with a bar from zero to a value.
func (s Scale) Bar(x float64, rules ...float64) *Strip {
	strip := s.Strip(rules...)
	strip.Bar = s.Span(0, x)
	return strip
}

// Dots returns a strip with a dot for each value.
func (s Scale) Dots(values []float64, rules ...float64) *Strip {
	strip := s.Strip(rules...)
	strip.Dots = s.places(values)
	return strip
}

func (s Scale) places(values []float64) []Percent {
	places := make([]Percent, len(values))
	for i, x := range values {
		places[i] = s.At(x)
	}
	return places
}
