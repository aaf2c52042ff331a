package compose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A standing is the timings of one operation under one condition, in the groups
// that are shown apart from each other. In each group the fastest comes first.
type standing struct {
	op    result.Op
	under result.Condition
	// ranked has the ranked candidates that read the samples, and otherFormats those that have a format of their own.
	ranked, otherFormats []result.Timing
	// unranked were timed, but do not match the samples in this or another operation.
	unranked []result.Timing
}

func (w workload) standing(op result.Op, under result.Condition) standing {
	s := standing{op: op, under: under}
	for _, c := range w.Checks {
		switch t := w.TimingAt(c.Candidate, op, under); {
		case t == nil || c.Samples == result.Unavailable:
			continue
		case !decide.IsRanked(c):
			s.unranked = append(s.unranked, *t)
		case c.Class.IsOtherFormat():
			s.otherFormats = append(s.otherFormats, *t)
		default:
			s.ranked = append(s.ranked, *t)
		}
	}
	for _, timings := range [][]result.Timing{s.ranked, s.otherFormats, s.unranked} {
		slices.SortStableFunc(timings, func(a, b result.Timing) int { return cmp.Compare(a.NsPerOp, b.NsPerOp) })
	}
	return s
}

// matching returns the timings of the candidates that match the samples.
func (s standing) matching() []result.Timing { return slices.Concat(s.ranked, s.otherFormats) }

// timed returns the timings of all groups.
func (s standing) timed() []result.Timing { return slices.Concat(s.matching(), s.unranked) }

// untimed names the candidates that are available but have no time, each with its verdict.
func (w workload) untimed(s standing) []string {
	var names []string
	for _, c := range w.Checks {
		if c.Samples != result.Unavailable && w.TimingAt(c.Candidate, s.op, s.under) == nil {
			names = append(names, fmt.Sprintf("%s (%s)", c.Candidate, verdictName(c.Ops[s.op].Samples)))
		}
	}
	return names
}

// addStanding adds a standing's groups to a table. The first has the title, and ends with the control.
func (w workload) addStanding(t *outline.Table, s standing, title string, cells func(result.Timing) []outline.Cell) {
	ranked := w.timingRows(s.ranked, cells)
	if control := w.TimingAt(candidate.Control(), s.op, s.under); control != nil {
		ranked = append(ranked, w.row(control.Candidate, cells(*control)...))
	}
	t.Add(outline.Group{Title: title, Tone: outline.Strong, Rows: ranked})
	t.Add(outline.Group{
		Title: "Other formats, ranked apart:", Tone: outline.Faint, Rows: w.timingRows(s.otherFormats, cells),
	})
	t.Add(outline.Group{
		Title: w.whyUnranked(s), Tone: outline.Caution, Unranked: true, Rows: w.timingRows(s.unranked, cells),
	})
}

func (w workload) timingRows(timings []result.Timing, cells func(result.Timing) []outline.Cell) []outline.Row {
	var rows []outline.Row
	for i, t := range timings {
		r := w.row(t.Candidate, cells(t)...)
		r.Cells[0].Strong = r.Role == outline.Recommended
		for _, above := range timings[:i] {
			if r.Role != outline.Unranked && slices.Contains(t.TiedWith, above.Candidate) {
				r.TiedWith = above.Candidate.String()
				break
			}
		}
		// The row's own verdict may be a match. Then say which operation keeps it from being ranked.
		if c := w.Check(t.Candidate); r.Role == outline.Unranked && c.Ops[t.Op].Samples.Matches() {
			r.Mismatch += " in " + string(w.worstOp(*c))
		}
		rows = append(rows, r)
	}
	return rows
}

// worstOp returns the operation that a candidate has its verdict on the samples from.
func (w workload) worstOp(c result.Check) result.Op {
	for _, op := range w.Ops {
		if c.Ops[op].Samples == c.Samples {
			return op
		}
	}
	return w.Ops[0]
}

func (w workload) whyUnranked(s standing) string {
	if slices.ContainsFunc(s.unranked, func(t result.Timing) bool { return w.Check(t.Candidate).Samples.Breaks() }) {
		return "Not ranked, because results on your samples differ:"
	}
	return "Not ranked, because results on your samples could not be compared:"
}
