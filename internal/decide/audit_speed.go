package decide

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// A timedWork is one type in one operation that was timed.
type timedWork struct {
	workload *result.Workload
	op       result.Op
	// bytes is the recorded work that the timed documents stand for, and documents is how many of them make up as much.
	bytes     int64
	documents float64
}

// timedWorkOf returns all that an audit has timed.
func timedWorkOf(r *result.Result) []timedWork {
	work := map[string]map[result.Op]result.Work{}
	for _, t := range r.Audit.Types {
		work[t.Name] = t.Work
	}
	var all []timedWork
	for i := range r.Workloads {
		w := &r.Workloads[i]
		for _, op := range w.Ops {
			timed := timedWork{workload: w, op: op, bytes: work[w.Target][op].TimedBytes}
			if baseline := timed.timing(w.Baseline); baseline != nil {
				timed.documents = float64(timed.bytes) / float64(baseline.EncodedBytes)
				all = append(all, timed)
			}
		}
	}
	return all
}

// timing returns a candidate's timing, or nil if it has none.
func (t timedWork) timing(id candidate.ID) *result.Timing {
	c := t.workload.CheckInAnyForm(id)
	if c == nil {
		return nil
	}
	return t.workload.Timing(c.Candidate, t.op)
}

// timedFor returns the work on which a candidate was timed.
func timedFor(timed []timedWork, id candidate.ID) []timedWork {
	return slices.DeleteFunc(slices.Clone(timed), func(t timedWork) bool { return t.timing(id) == nil })
}

// totalTimes returns, for each fork, how long a candidate would take for the work that the
// tests did. It must have been timed on all of it.
func totalTimes(timed []timedWork, id candidate.ID) stats.Sample {
	if len(timed) == 0 {
		return stats.Sample{}
	}
	times := lists.Map(timed, func(t timedWork) []float64 {
		return lists.Map(t.timing(id).Forks, func(ns float64) float64 { return ns * t.documents })
	})
	return measure.SampleOf(id, timed[0].timing(id).Layouts, sumByFork(times))
}

// addSpeedups compares a candidate with the baseline on the work that both were timed on.
func addSpeedups(c *result.AuditCandidate, a *result.Audit, timed []timedWork) {
	timed = timedFor(timed, c.ID)
	if len(timed) == 0 {
		return
	}
	speedupOn := func(work []timedWork) result.Interval {
		return speedupOf(totalTimes(work, a.Baseline), totalTimes(work, c.ID))
	}
	c.Speedup = new(speedupOn(timed))

	byOp := map[result.Op][]timedWork{}
	var timedBytes, allBytes int64
	for _, t := range timed {
		byOp[t.op] = append(byOp[t.op], t)
		timedBytes += t.bytes
	}
	c.Speedups = map[result.Op]result.Interval{}
	for op, work := range byOp {
		c.Speedups[op] = speedupOn(work)
	}
	for _, t := range a.Types {
		for _, op := range a.Ops {
			allBytes += t.Work[op].Bytes
		}
	}
	c.TimedShare = float64(timedBytes) / float64(allBytes)
	if a.Profile != nil {
		c.ProgramSaving = new(programSaving(a.Profile.Shares, c.Speedups))
	}
}

// programSaving applies Amdahl's law. An operation that was not timed is taken to stay as it is.
func programSaving(shares map[result.Op]float64, speedups map[result.Op]result.Interval) result.Interval {
	var saving result.Interval
	for op, speedup := range speedups {
		saving.Value += shares[op] * (1 - 1/speedup.Value)
		saving.Low += shares[op] * (1 - 1/speedup.Low)
		saving.High += shares[op] * (1 - 1/speedup.High)
	}
	return saving
}
