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

// A Series is all that was measured of one candidate in one operation under one condition.
type Series struct {
	ID        candidate.ID
	Op        result.Op
	Condition Condition
	// Bytes and Allocs are what one pass allocated, and Documents is the number of documents in
	// that pass. All three are summed over the forks.
	Bytes, Allocs float64
	Documents     int
	// Collections is the number of garbage collections during all slices.
	Collections int
	// Latencies has the times of single calls, if the job asked for them.
	Latencies wire.Histogram
	// Fault is why the candidate dropped out, if it did.
	Fault *process.Fault
	// Changes has the places at which a worker's results were no longer right after a fork. The series is still timed.
	Changes []Change

	// baseline is the series of the candidate's baseline, in the same operation and condition.
	baseline *Series
	layouts  []StartFunc
	plan     plan
	// parts is the number of parts of the workload, which its forks take in turn.
	parts int
	// isCloseCall is set if the series gets the precision that the job asks for, and not a clear loser's.
	isCloseCall bool
	// forks has the time per document in each finished fork, and spent what they took with their starts.
	forks []forkTime
	spent time.Duration
	// fresh has a new worker's results, by the fingerprint of the document.
	fresh map[fingerprint]freshResult
	// progressPerFork is how much of the planned time one fork of this series stands for.
	progressPerFork time.Duration
}

// seriesOf returns a series for each operation, condition and candidate. In each
// operation and condition, the job's baseline and the control come first.
func seriesOf(job Job) []*Series {
	var candidates []Candidate
	for _, c := range job.Candidates {
		if c.ID != job.Baseline {
			candidates = append(candidates, c)
			continue
		}
		control := c
		control.ID = candidate.Control()
		candidates = slices.Insert(candidates, 0, c, control)
	}
	var all []*Series
	for _, op := range opsOf(job) {
		for _, condition := range job.Conditions {
			all = append(all, seriesUnder(candidates, op, condition)...)
		}
	}
	return all
}

// seriesUnder returns the series of the candidates that can be timed in an operation
// under a condition, and whose baseline can too.
func seriesUnder(candidates []Candidate, op result.Op, condition Condition) []*Series {
	byID := map[candidate.ID]*Series{}
	for _, c := range candidates {
		if slices.Contains(c.Ops, op) && (!c.CPP || condition.SuitsCPP()) {
			byID[c.ID] = &Series{
				ID: c.ID, Op: op, Condition: condition, Latencies: wire.Histogram{},
				layouts: c.Layouts, fresh: map[fingerprint]freshResult{},
			}
		}
	}
	var all []*Series
	for _, c := range candidates {
		s := byID[c.ID]
		baseline := byID[c.Baseline]
		if s != nil && baseline != nil {
			s.baseline = baseline
			all = append(all, s)
		}
	}
	return all
}

// opsOf returns the operations that any baseline has.
func opsOf(job Job) []result.Op {
	var ops []result.Op
	for _, op := range wire.Ops() {
		isBaselineWithOp := func(c Candidate) bool { return c.ID == c.Baseline && slices.Contains(c.Ops, op) }
		if slices.ContainsFunc(job.Candidates, isBaselineWithOp) {
			ops = append(ops, op)
		}
	}
	return ops
}

// start starts a fresh worker, in the layout for a fork.
func (s *Series) start(ctx context.Context, fork int) (Worker, error) {
	return s.layouts[fork%len(s.layouts)](ctx, s.Condition)
}

// IsBaseline reports whether others are compared with the series.
func (s *Series) IsBaseline() bool { return s.ID == s.baseline.ID }

// isRunning reports whether the series still runs, and has a baseline to compare with.
func (s *Series) isRunning() bool { return s.Fault == nil && s.baseline.Fault == nil }

// HasOwnFault reports whether the series dropped out with a fault while its baseline did not.
func (s *Series) HasOwnFault() bool { return s.Fault != nil && s.baseline.Fault == nil }

// RunsBaseline reports whether the series runs a baseline's code, as the control does too.
func (s *Series) RunsBaseline() bool { return s.IsBaseline() || s.ID == candidate.Control() }
