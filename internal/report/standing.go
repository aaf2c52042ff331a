package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A standing is the candidates in one operation, fastest first.
type standing struct {
	// apart are timed, but do not match the samples in this or another operation.
	ranked, apart []result.Timing
	// untimed names those that are available but have no time, each with its verdict.
	untimed []string
}

func standingOf(w *result.Workload, op result.Op) standing {
	var s standing
	for _, c := range w.Checks {
		switch t := w.Timing(c.Candidate, op); {
		case c.Samples == result.Unavailable:
		case t == nil:
			s.untimed = append(s.untimed, fmt.Sprintf("%s (%s)", c.Candidate, spoken(c.Ops[op].Samples)))
		case c.Samples.Matches():
			s.ranked = append(s.ranked, *t)
		default:
			s.apart = append(s.apart, *t)
		}
	}
	byTime := func(a, b result.Timing) int { return cmp.Compare(a.NsPerOp, b.NsPerOp) }
	slices.SortStableFunc(s.ranked, byTime)
	slices.SortStableFunc(s.apart, byTime)
	return s
}

// ties pairs each candidate with the fastest above it that it cannot be told from.
func (s standing) ties() []string {
	var ties []string
	for i, t := range s.ranked {
		if j := slices.IndexFunc(s.ranked[:i], func(above result.Timing) bool { return slices.Contains(t.TiedWith, above.Candidate) }); j >= 0 {
			ties = append(ties, t.Candidate+" with "+s.ranked[j].Candidate)
		}
	}
	return ties
}

func (s standing) whyApart(w *result.Workload) string {
	if slices.ContainsFunc(s.apart, func(t result.Timing) bool { return w.Check(t.Candidate).Samples.Breaks() }) {
		return "Not ranked, because results on your samples differ:"
	}
	return "Not ranked, because results on your samples could not be compared:"
}

func spoken(v result.Verdict) string { return strings.ReplaceAll(string(v), "-", " ") }

func times(ratio float64) string { return units.Digits(ratio) + "×" }

// plusMinus rounds up, so that an interval never looks narrower than it is.
func plusMinus(i result.Interval) string { return fmt.Sprintf("±%.0f%%", math.Ceil(100*i.Spread())) }
