package measure

import (
	"context"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A runner is one series during one fork.
type runner struct {
	*Series
	worker Worker
	slices []wire.Slice
	calls  int
}

func (r *runner) warm(ctx context.Context, documents [][]byte, fork int) (err error) {
	r.plan.documents = len(documents)
	if r.worker, err = r.start(ctx, r.Condition); err != nil {
		return err
	}
	if _, err := r.worker.Load(ctx, r.Op, documents); err != nil {
		return err
	}
	if aging := r.plan.aging(fork); aging.Touched > 0 {
		if err := r.worker.Age(ctx, aging); err != nil {
			return err
		}
	}
	for left := r.plan.warmUp(fork); left > 0; {
		calls := min(left, max(r.plan.callsIn(4*sliceTime), r.Condition.Goroutines))
		if _, err := r.worker.Warm(ctx, calls, r.plan.time(calls)); err != nil {
			return err
		}
		left -= calls
	}
	return nil
}

func (r *runner) run(ctx context.Context, calls int) error {
	slice, err := r.worker.Run(ctx, wire.Turn{Calls: calls, Last: r.calls+calls == r.plan.calls()}, r.plan.time(calls))
	r.slices, r.calls = append(r.slices, slice), r.calls+calls
	return err
}

// finish adds the fork to the series.
func (r *runner) finish(p part) {
	// A clock can be too coarse to see a very short fork.
	r.plan.ns = float64(max(charge(r.slices, r.Condition.CPU), 1)) / float64(r.calls)
	r.Forks = append(r.Forks, r.plan.ns*p.scale)
	r.Documents += len(p.documents)
	passes := float64(r.calls) / float64(len(p.documents))
	for _, s := range r.slices {
		r.Bytes += float64(s.Bytes) / passes
		r.Allocs += float64(s.Allocs) / passes
		r.Collections += s.Collections
	}
}

// handover is more than it costs a worker to answer one request and read the next.
const handover = 500 * time.Microsecond

// charge returns what a fork's slices cost. Slow ones are kept, because
// collections are real cost.
//
// A worker is suspended between slices, but when it wakes up in the middle of a
// collection, the collector may run before the clock starts. So processor time
// between two slices that is clearly more than the protocol's counts too, shared
// among the processors.
func charge(all []wire.Slice, cpu int) time.Duration {
	least := slices.MinFunc(all, func(a, b wire.Slice) int { return int(a.Between - b.Between) }).Between
	var total time.Duration
	for _, s := range all {
		total += s.Elapsed
		if extra := (s.Between - min(least, handover)) / time.Duration(cpu); extra > handover {
			total += extra
		}
	}
	return total
}
