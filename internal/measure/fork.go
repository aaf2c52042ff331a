package measure

import (
	"context"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
)

// A runner is one series during one fork.
type runner struct {
	*Series
	worker Worker
	slices []wire.Slice
	calls  int
}

// fork measures the series once each, in fresh workers that take turns.
func (m *meter) fork(ctx context.Context, number int, series []*Series) error {
	part := m.parts[number%len(m.parts)]
	runners := make([]*runner, len(series))
	for i, s := range series {
		s.plan.documents = len(part.documents)
		runners[i] = &runner{Series: s}
	}
	defer func() {
		for _, r := range runners {
			if r.worker != nil {
				r.worker.Close()
			}
		}
	}()

	m.shuffle(runners)
	if err := inParallel(runners, func(r *runner) error { return m.settle(r.Series, r.warm(ctx, part.documents, number)) }); err != nil {
		return err
	}
	// Cores differ in speed at any moment, by kind or by what shares them, and
	// that cancels in a ratio only if all take their turns on the same one.
	core := process.CurrentCore()
	for _, r := range runners {
		if r.Fault == nil {
			r.worker.Pin(core)
		}
	}
	// A subject with more to do gets longer slices, not more of them, so that
	// all span the same stretch of time.
	rounds := max(int(m.Time/Forks/sliceTime), 1)
	for round := range rounds {
		m.shuffle(runners)
		var planned time.Duration
		for _, r := range runners {
			planned += r.share / time.Duration(rounds)
			calls := r.plan.calls()*(round+1)/rounds - r.calls
			if r.Fault != nil || calls == 0 {
				continue
			}
			if err := m.settle(r.Series, r.run(ctx, calls)); err != nil {
				return err
			}
		}
		m.Done(planned)
	}

	for _, r := range runners {
		if r.Fault == nil {
			r.finish(part)
		}
	}
	return nil
}

// finish adds the fork to the series.
func (r *runner) finish(p part) {
	// A clock can be too coarse to see a very short fork.
	r.plan.ns = float64(max(charge(r.slices), 1)) / float64(r.calls)
	r.Forks = append(r.Forks, r.plan.ns*p.scale)
	r.Documents += len(p.documents)
	passes := float64(r.calls / len(p.documents))
	for _, s := range r.slices {
		r.Bytes += float64(s.Bytes) / passes
		r.Allocs += float64(s.Allocs) / passes
		r.Collections += s.Collections
	}
}

func (m *meter) shuffle(runners []*runner) {
	m.random.Shuffle(len(runners), func(i, j int) { runners[i], runners[j] = runners[j], runners[i] })
}

func (r *runner) warm(ctx context.Context, documents [][]byte, fork int) (err error) {
	if r.worker, err = r.start(ctx); err != nil {
		return err
	}
	if _, err := r.worker.Load(ctx, r.Op, documents); err != nil {
		return err
	}
	for left := r.plan.warmUp(fork); left > 0; {
		calls := min(left, r.plan.callsIn(4*sliceTime))
		if _, err := r.worker.Run(ctx, calls, r.plan.time(calls)); err != nil {
			return err
		}
		left -= calls
	}
	return nil
}

func (r *runner) run(ctx context.Context, calls int) error {
	slice, err := r.worker.Run(ctx, calls, r.plan.time(calls))
	r.slices, r.calls = append(r.slices, slice), r.calls+calls
	return err
}

// handover is more than it costs a worker to answer one request and read the next.
const handover = 500 * time.Microsecond

// charge returns what a fork's slices cost. Slow ones are kept, because
// collections are real cost.
//
// A worker is suspended between slices, but when it wakes up in the middle of a
// collection, the collector may run before the clock starts. So processor time
// between two slices that is clearly more than the protocol's counts too.
func charge(all []wire.Slice) time.Duration {
	least := slices.MinFunc(all, func(a, b wire.Slice) int { return int(a.Between - b.Between) }).Between
	var total time.Duration
	for _, s := range all {
		total += s.Elapsed
		if extra := s.Between - min(least, handover); extra > handover {
			total += extra
		}
	}
	return total
}
