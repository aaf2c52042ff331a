package result

import (
	"errors"
	"fmt"
	"math"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// A figure other than zero must lie between minFigure and maxFigure. The range is far wider
// than any measurement, and narrow enough that a report can multiply and divide figures
// without overflow.
const (
	maxFigure = 1e40
	minFigure = 1 / maxFigure
)

// allPositive reports whether every figure is positive and within the range.
func allPositive(figures ...float64) bool {
	for _, x := range figures {
		if x < minFigure || x > maxFigure {
			return false
		}
	}
	return true
}

// allZeroOrPositive is like allPositive, but also allows zero.
func allZeroOrPositive(figures ...float64) bool {
	for _, x := range figures {
		if x != 0 && !allPositive(x) {
			return false
		}
	}
	return true
}

func isShare(x float64) bool { return 0 <= x && x <= 1 }

// isPossible reports whether the interval is positive and contains its value.
func (i Interval) isPossible() bool {
	return allPositive(i.Low, i.Value, i.High) && i.Low <= i.Value && i.Value <= i.High
}

func (t Timing) validateFigures() error {
	if len(t.Forks) == 0 || !allPositive(t.NsPerOp) || !allPositive(t.Forks...) {
		return errors.New("has an impossible time")
	}
	if !allZeroOrPositive(t.BytesPerOp, t.AllocsPerOp, t.MBPerSecond, float64(t.EncodedBytes), float64(t.GzipBytes)) {
		return errors.New("has an impossible size or count")
	}
	if t.Latency != nil && !allZeroOrPositive(t.Latency.P50Ns, t.Latency.P99Ns) {
		return errors.New("has an impossible latency")
	}
	if t.WithConversion != nil && !t.WithConversion.isPossible() {
		return errors.New("has an impossible figure for its conversion")
	}
	for _, interval := range []*Interval{&t.Speedup, t.Scaling, t.GCCost} {
		if interval != nil && !interval.isPossible() {
			return errors.New("has an impossible interval")
		}
	}
	return nil
}

func (c Converted) isPossible() bool {
	return allPositive(c.NsPerOp) && allZeroOrPositive(c.BytesPerOp, c.AllocsPerOp) && c.Speedup.isPossible()
}

// A costRow is what validateCosts needs to know about a row of memory, startup and the like.
type costRow struct {
	field     string // the workload's JSON field that holds the row
	candidate candidate.ID
	possible  bool // whether its figures could have been measured
}

// validateCosts validates the rows of everything that is measured besides time.
func (w *Workload) validateCosts() error {
	for _, row := range w.costRows() {
		if !w.mayHaveFigures(row.candidate) {
			return fmt.Errorf("%s has a row for %q, which has no check", row.field, row.candidate)
		}
		if !row.possible {
			return fmt.Errorf("%s has an impossible figure for %q", row.field, row.candidate)
		}
	}
	return nil
}

func (w *Workload) costRows() []costRow {
	var rows []costRow
	for _, m := range w.Memory {
		rows = append(rows, costRow{"memory", m.Candidate, m.isPossible()})
	}
	for _, s := range w.Startup {
		rows = append(rows, costRow{"startup", s.Candidate, s.isPossible()})
	}
	for _, b := range w.Binaries {
		// Any size is possible: a binary may be smaller than the baseline's.
		rows = append(rows, costRow{"binaries", b.Candidate, true})
	}
	for _, s := range w.Streams {
		rows = append(rows, costRow{"streams", s.Candidate, s.isPossible()})
	}
	for _, p := range w.Profiles {
		rows = append(rows, costRow{"profiles", p.Candidate, p.isPossible()})
	}
	for _, s := range w.Swaps {
		rows = append(rows, costRow{"swaps", s.Candidate, s.isPossible()})
	}
	return rows
}

// isPossible allows the retained, peak and held bytes to be negative, because each is the
// difference of two readings.
func (m Memory) isPossible() bool {
	if m.GCShare != nil && !isShare(*m.GCShare) {
		return false
	}
	return m.AllocatedBytes >= 0
}

// isPossible allows ExtraNs to be negative, because it is the difference of two times.
func (s Startup) isPossible() bool {
	return allZeroOrPositive(s.FirstCallNs, s.LowNs, s.HighNs, math.Abs(s.ExtraNs))
}

func (s Stream) isPossible() bool {
	for _, size := range s.Sizes {
		if size.ArrayBytes < 1 {
			return false
		}
	}
	return len(s.Sizes) > 0
}

func (p Profile) isPossible() bool {
	for _, hotspot := range p.Top {
		if !isShare(hotspot.Share) {
			return false
		}
	}
	return isShare(p.MarshalerShare)
}

func (s Swap) isPossible() bool { return 0 <= s.Ran && s.Ran <= s.Sites }
