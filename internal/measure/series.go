package measure

import (
	"context"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Series is all that was measured of one subject in one operation under one condition.
type Series struct {
	ID        candidate.ID
	Op        result.Op
	Condition Condition
	// Forks has the nanoseconds per document in each finished fork.
	Forks []float64
	// Bytes and Allocs are sums over one pass of each fork, which had Documents together.
	Bytes, Allocs float64
	Documents     int
	Collections   int
	Latencies     wire.Histogram
	// Fault is why the subject dropped out, if it did.
	Fault *process.Fault

	baseline *Series // of the same operation and condition
	start    func(context.Context, Condition) (Worker, error)
	plan     plan
	share    time.Duration // of the progress, for each fork
}

// seriesOf puts the baseline and the control first in each operation and condition.
func seriesOf(job Job) []*Series {
	control := job.Subjects[0]
	control.ID, control.Baseline = candidate.Control(), false
	var all []*Series
	for _, op := range opsOf(job) {
		for _, c := range job.Conditions {
			first := len(all)
			for _, s := range slices.Insert(slices.Clone(job.Subjects), 1, control) {
				if s.Baseline {
					first = len(all)
				}
				if slices.Contains(s.Ops, op) && (!s.CPP || c.SuitsCPP()) {
					series := &Series{ID: s.ID, Op: op, Condition: c, Latencies: wire.Histogram{}, start: s.Start}
					all = append(all, series)
					series.baseline = all[first]
				}
			}
		}
	}
	return all
}

// opsOf returns the operations that any baseline has.
func opsOf(job Job) []result.Op {
	return slices.DeleteFunc(wire.Ops(), func(op result.Op) bool {
		return !slices.Contains(job.Subjects[0].Ops, op) &&
			!slices.ContainsFunc(job.Subjects, func(s Subject) bool { return s.Baseline && slices.Contains(s.Ops, op) })
	})
}

// IsBaseline reports whether others are compared with the series.
func (s *Series) IsBaseline() bool { return s.ID == s.baseline.ID }

// stands reports whether the series still runs, and has a baseline to compare with.
func (s *Series) stands() bool { return s.Fault == nil && s.baseline.Fault == nil }

// IsToBlame reports whether the series has a fault that its baseline does not.
func (s *Series) IsToBlame() bool { return s.Fault != nil && s.baseline.Fault == nil }
