package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

// A standing is the candidates in one operation under one condition, fastest first.
type standing struct {
	// ranked has the baseline's class, and formats those that are not JSON.
	ranked, formats []result.Timing
	// apart are timed, but do not match the samples in this or another operation.
	apart []result.Timing
	// untimed names those that are available but have no time, each with its verdict.
	untimed []string
}

func standingOf(w *result.Workload, op result.Op, under result.Condition) standing {
	var s standing
	for _, c := range w.Checks {
		switch t := w.TimingAt(c.Candidate, op, under); {
		case c.Samples == result.Unavailable || !slices.Contains(w.Ops, op):
		case t == nil:
			s.untimed = append(s.untimed, fmt.Sprintf("%s (%s)", c.Candidate, spoken(c.Ops[op].Samples)))
		case c.Samples.Matches() && c.Class == result.Binary:
			s.formats = append(s.formats, *t)
		case c.Samples.Matches():
			s.ranked = append(s.ranked, *t)
		default:
			s.apart = append(s.apart, *t)
		}
	}
	for _, timings := range [][]result.Timing{s.ranked, s.formats, s.apart} {
		slices.SortStableFunc(timings, func(a, b result.Timing) int { return cmp.Compare(a.NsPerOp, b.NsPerOp) })
	}
	return s
}

// all returns those that match the samples, class by class.
func (s standing) all() []result.Timing { return slices.Concat(s.ranked, s.formats) }

// ties lists each candidate under the fastest above it that it cannot be told from.
func (s standing) ties() []string {
	all := s.all()
	followers := make([][]string, len(all))
	for i, t := range all {
		if j := slices.IndexFunc(all[:i], func(above result.Timing) bool { return slices.Contains(t.TiedWith, above.Candidate) }); j >= 0 {
			followers[j] = append(followers[j], t.Candidate.String())
		}
	}
	var ties []string
	for j, ids := range followers {
		if len(ids) > 0 {
			ties = append(ties, strings.Join(ids, ", ")+" tied with "+all[j].Candidate.String())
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
