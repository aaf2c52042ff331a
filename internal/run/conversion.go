package run

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A candidate that runs on derived messages is timed twice: on the messages alone, and together with the
// conversion from and to the target. The second series takes its turns like any other, under an id that
// only this package sees. Its figures then become part of the first one's timing.

// timesConversion is false in an audit and in a gate, which are not about a change of format.
func (s stages) timesConversion(w *result.Workload, c checkedCandidate) bool {
	return !s.manyTargets && !w.Baseline.AtBase && c.binary.Converts(c.program.Target)
}

// converting returns the second series for a candidate, given its first.
func converting(plain measure.Candidate, c checkedCandidate) measure.Candidate {
	c.program.Config = codec.Converting
	plain.ID.Config = codec.Converting
	plain.Layouts = startersOf(c.program, c.binary.Layouts())
	return plain
}

func isConverting(id candidate.ID) bool { return id.Config == codec.Converting }

// withoutConverting returns the id of the candidate that a series belongs to.
func withoutConverting(id candidate.ID) candidate.ID {
	if isConverting(id) {
		id.Config = ""
	}
	return id
}

// addConversions completes the timings with the series that convert, or warns that one has gone wrong.
func (t *timed) addConversions(all []*measure.Series) {
	timings := measure.Timings(all)
	for _, s := range all {
		row := result.Row{Candidate: withoutConverting(s.ID), Op: s.Op, Condition: s.Condition.Condition}
		indexIn := func(timings []result.Timing, id candidate.ID) int {
			return slices.IndexFunc(timings, func(t result.Timing) bool {
				return t.Candidate == id && t.Op == row.Op && t.Condition == row.Condition
			})
		}
		plain, own := indexIn(t.timings, row.Candidate), indexIn(timings, s.ID)
		switch {
		case !isConverting(s.ID) || plain < 0:
		case s.Fault != nil:
			t.warnings = append(t.warnings, notMeasured(result.FigureConversion, []result.Row{row}, s.Fault))
		case len(s.Changes) > 0:
			fault := &process.Fault{Cause: cause.ResultChanges}
			t.warnings = append(t.warnings, notMeasured(result.FigureConversion, []result.Row{row}, fault))
		case own >= 0:
			t.timings[plain].WithConversion = &result.Converted{
				NsPerOp:     timings[own].NsPerOp,
				BytesPerOp:  timings[own].BytesPerOp,
				AllocsPerOp: timings[own].AllocsPerOp,
				Speedup:     timings[own].Speedup,
			}
		}
	}
}
