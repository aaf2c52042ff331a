// Package chart lays out charts, and leaves drawing them to a template.
//
// Horizontal places are percentages and vertical ones pixels. A chart so fills
// any width without a script, and its text keeps its size on a phone.
package chart

import (
	"fmt"
	"math"
	"slices"
)

// A Percent is a place along a scale.
type Percent float64

func (p Percent) String() string { return fmt.Sprintf("%.4g%%", math.Round(100*float64(p))/100) }

// A Scale maps values to places.
type Scale struct {
	low, high float64
	log       bool
	ticks     []float64
	label     func(float64) string
}

// Linear returns a scale that holds zero and the values, and ends on round numbers.
func Linear(label func(float64) string, values ...float64) Scale {
	values = append([]float64{0}, values...)
	low, high := slices.Min(values), slices.Max(values)
	if high-low < 1e-9 {
		high = low + 1
	}
	const mostSteps = 4
	step := roundUp((high - low) / mostSteps)
	s := Scale{label: label}
	for i := math.Floor(low / step); len(s.ticks) == 0 || s.high < high; i++ {
		s.high = i*step + 0 // adding 0 makes 0 of -0
		s.ticks = append(s.ticks, s.high)
	}
	s.low = s.ticks[0]
	return s
}

// roundUp returns the next of 1, 2, 5, 10, 20 … at any magnitude.
func roundUp(x float64) float64 {
	decade := math.Pow(10, math.Floor(math.Log10(x)))
	for _, round := range []float64{decade, 2 * decade, 5 * decade} {
		if round >= x {
			return round
		}
	}
	return 10 * decade
}

// Log returns a logarithmic scale that holds the values, of which there is at
// least one and all are positive.
func Log(label func(float64) string, values ...float64) Scale {
	low, high := slices.Min(values), slices.Max(values)
	margin := max(math.Pow(high/low, 0.05), 1.05)
	s := Scale{low: low / margin, high: high * margin, log: true, label: label}
	const mostTicks = 5
	for _, multiples := range [][]float64{{1, 1.5, 2, 3, 4, 5, 6, 8}, {1, 2, 5}, {1, 3}, {1}} {
		s.ticks = s.within(multiples)
		if len(s.ticks) <= mostTicks {
			break
		}
	}
	if len(s.ticks) == 0 {
		s.ticks = []float64{low}
	}
	// Over many powers of ten, keep only every second or third tick.
	var thinned []float64
	for some := range slices.Chunk(s.ticks, (len(s.ticks)+mostTicks-1)/mostTicks) {
		thinned = append(thinned, some[0])
	}
	s.ticks = thinned
	return s
}

// within returns the multiples of powers of ten that lie on the scale.
func (s Scale) within(multiples []float64) []float64 {
	var found []float64
	for power := math.Floor(math.Log10(s.low)); power <= math.Log10(s.high); power++ {
		for _, m := range multiples {
			if x := m * math.Pow(10, power); s.low <= x && x <= s.high {
				found = append(found, x)
			}
		}
	}
	return found
}

// TickedAt returns the scale with other ticks.
func (s Scale) TickedAt(values ...float64) Scale {
	s.ticks = values
	return s
}

// At returns the place of a value. One that is off the scale is put at its end.
func (s Scale) At(x float64) Percent {
	x = min(max(x, s.low), s.high)
	if s.log {
		return Percent(100 * math.Log(x/s.low) / math.Log(s.high/s.low))
	}
	return Percent(100 * (x - s.low) / (s.high - s.low))
}

// A Tick is a labelled place.
type Tick struct {
	At    Percent
	Label string
}

// Ticks returns the places to label.
func (s Scale) Ticks() []Tick {
	ticks := make([]Tick, len(s.ticks))
	for i, x := range s.ticks {
		ticks[i] = Tick{s.At(x), s.label(x)}
	}
	return ticks
}

// IsLog reports whether the scale is logarithmic.
func (s Scale) IsLog() bool { return s.log }
