package result

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// largest is beyond any measurement, and small enough that no product or quotient of figures overflows.
const largest = 1e40

func inRange(x float64) bool { return math.Abs(x) <= largest }

func arePositive(figures ...float64) bool {
	return !slices.ContainsFunc(figures, func(x float64) bool { return x < 1/largest || !inRange(x) })
}

func areAmounts(figures ...float64) bool {
	return !slices.ContainsFunc(figures, func(x float64) bool { return x != 0 && !arePositive(x) })
}

func isShare(x float64) bool { return 0 <= x && x <= 1 }

func (i Interval) isSound() bool {
	return arePositive(i.Low, i.Value, i.High) && i.Low <= i.Value && i.Value <= i.High
}

func (t Timing) validateFigures() error {
	switch {
	case len(t.Forks) == 0 || !arePositive(t.NsPerOp) || !arePositive(t.Forks...):
		return errors.New("has an impossible time")
	case !areAmounts(t.BytesPerOp, t.AllocsPerOp, t.MBPerSecond, float64(t.EncodedBytes)):
		return errors.New("has an impossible size or count")
	case t.Latency != nil && !areAmounts(t.Latency.P50Ns, t.Latency.P99Ns):
		return errors.New("has an impossible latency")
	}
	for _, i := range []*Interval{&t.Speedup, t.Scaling, t.GCCost} {
		if i != nil && !i.isSound() {
			return errors.New("has an impossible interval")
		}
	}
	return nil
}

// validateCosts lets net figures be negative, since they are differences of two readings.
func (w *Workload) validateCosts() error {
	var err error
	row := func(part string, id candidate.ID, sound bool) {
		switch {
		case err != nil:
		case !w.has(id) && id != candidate.Control():
			err = fmt.Errorf("%s has a row for %q, which has no check", part, id)
		case !sound:
			err = fmt.Errorf("%s has an impossible figure for %q", part, id)
		}
	}
	for _, m := range w.Memory {
		row("memory", m.Candidate, m.AllocatedBytes >= 0 && (m.GCShare == nil || isShare(*m.GCShare)))
	}
	for _, s := range w.Startup {
		row("startup", s.Candidate, areAmounts(s.FirstCallNs, s.LowNs, s.HighNs, math.Abs(s.ExtraNs)))
	}
	for _, b := range w.Binaries {
		row("binaries", b.Candidate, true)
	}
	for _, s := range w.Streams {
		row("streams", s.Candidate, len(s.Sizes) > 0 && !slices.ContainsFunc(s.Sizes, func(s StreamSize) bool { return s.ArrayBytes < 1 }))
	}
	for _, p := range w.Profiles {
		row("profiles", p.Candidate, isShare(p.MarshalerShare) && !slices.ContainsFunc(p.Top, func(h Hotspot) bool { return !isShare(h.Share) }))
	}
	for _, s := range w.Swaps {
		row("swaps", s.Candidate, 0 <= s.Ran && s.Ran <= s.Sites)
	}
	return err
}
