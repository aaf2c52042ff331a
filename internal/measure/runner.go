package measure

import (
	"context"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A runner is one series during one fork.
type runner struct {
	*Series
	worker Worker
	// documents are those that the worker has loaded.
	documents [][]byte
	// slices are the timed slices so far, and calls is the number of calls in them.
	slices []wire.Slice
	calls  int
}

// startAndWarmUp starts the runner's worker and gets it ready for its first slice.
func (r *runner) startAndWarmUp(ctx context.Context, documents [][]byte, fork int) (err error) {
	r.documents = documents
	r.plan.callsPerPass = len(documents)
	r.worker, err = r.start(ctx, r.Condition)
	if err != nil {
		return err
	}
	if _, err := r.worker.Load(ctx, r.Op, documents); err != nil {
		return err
	}
	if preparation := r.plan.heapPreparation(fork); preparation.Touched > 0 {
		if err := r.worker.Age(ctx, preparation); err != nil {
			return err
		}
	}
	batch := max(r.plan.callsIn(4*sliceTime), r.Condition.Goroutines)
	for left := r.plan.warmUpCalls(fork); left > 0; left -= batch {
		calls := min(left, batch)
		if _, err := r.worker.Warm(ctx, calls, r.plan.timeFor(calls)); err != nil {
			return err
		}
	}
	return nil
}

// callsDue returns how many calls the runner has to make in a round, counted from 1, to keep up
// with its plan. That can be none, if a call takes longer than a slice.
func (r *runner) callsDue(round, rounds int) int {
	target := r.plan.callsPerFork() * round / rounds
	if round < rounds {
		// Give every goroutine the same number of calls, so that none is idle during a slice.
		target -= target % r.Condition.Goroutines
	}
	return target - r.calls
}

// runSlice times one slice.
func (r *runner) runSlice(ctx context.Context, calls int) error {
	turn := wire.Turn{Calls: calls, Last: r.calls+calls == r.plan.callsPerFork()}
	slice, err := r.worker.Run(ctx, turn, r.plan.timeFor(calls))
	r.slices = append(r.slices, slice)
	r.calls += calls
	return err
}

// recordFork adds the fork's time and allocations to the series.
func (r *runner) recordFork(p part) {
	// A clock can be too coarse to see a very short fork, and a time of zero has no ratio.
	elapsed := max(totalTime(r.slices, r.Condition.CPU), time.Nanosecond)
	r.plan.nsPerCall = float64(elapsed) / float64(r.calls)
	r.Forks = append(r.Forks, r.plan.nsPerCall*p.scale)
	r.Documents += len(p.documents)
	passes := float64(r.calls) / float64(len(p.documents))
	for _, s := range r.slices {
		r.Bytes += float64(s.Bytes) / passes
		r.Allocs += float64(s.Allocs) / passes
		r.Collections += s.Collections
	}
}

// maxRequestOverhead is an upper bound on the processor time that a worker needs to answer one
// request and read the next.
const maxRequestOverhead = 500 * time.Microsecond

// totalTime returns the time of a fork's slices. Slow slices are not dropped as outliers,
// because garbage collections are a real cost.
//
// A worker is suspended between slices. If it wakes up in the middle of a collection, the
// collector may run before the clock starts. So processor time between two slices is counted
// too, divided among the processors, if it is clearly more than handling the request explains.
func totalTime(all []wire.Slice, processors int) time.Duration {
	overhead := maxRequestOverhead
	for _, s := range all {
		overhead = min(overhead, s.Between)
	}
	var total time.Duration
	for _, s := range all {
		total += s.Elapsed
		unexplained := (s.Between - overhead) / time.Duration(processors)
		if unexplained > maxRequestOverhead {
			total += unexplained
		}
	}
	return total
}
