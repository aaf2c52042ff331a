package measure

import (
	"context"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

const (
	// negligible is the share of the time below which collections need no care.
	negligible = 0.02
	// smallRunway is the most that is filled with garbage ahead of a fork.
	smallRunway = 64 << 20
)

// pilot makes a plan from a trial run, whose times are then thrown away.
func (m *meter) pilot(ctx context.Context, s *Series) (plan, error) {
	worker, err := s.start(ctx, s.Condition)
	if err != nil {
		return plan{}, err
	}
	defer worker.Close()
	documents := Spread(m.parts[0].documents, s.Condition.Goroutines)
	heap, err := worker.Load(ctx, s.Op, documents)
	if err != nil {
		return plan{}, err
	}
	t := trial{worker: worker, plan: plan{budget: m.Time / Forks, documents: len(documents)}}
	bytesPerCall, err := t.estimate(ctx, min(t.budget, 3*sliceTime))
	if err != nil {
		return plan{}, err
	}

	if s.Condition.Collector.Each {
		if t.ns += float64(heap.Collection); t.callsIn(t.budget) < t.documents {
			t.window = int(wholeMultiple(float64(t.callsIn(t.budget)), s.Condition.Goroutines))
		}
	} else if bytesPerCall > 0 {
		// With a large heap, a short fork can end before a collection starts
		// and would flatter whoever allocates most. So it spans whole cycles.
		t.runway, t.allocates = float64(heap.Runway), bytesPerCall
		cycle := t.runway / t.allocates
		cycleTime := cycle * t.ns
		switch cost := float64(heap.Collection); {
		case heap.Runway <= smallRunway && cost < 2*negligible*float64(t.budget):
			t.light = true
		case cost < negligible*cycleTime:
		case cycleTime > 2*float64(m.Time):
			t.missedCycle = time.Duration(cycleTime)
		case cycleTime < float64(t.budget)/3:
			t.cycle = int(cycle)
		default:
			t.cycle, err = t.observeCycle(ctx, int(cycle)+1)
			t.wholeCycles = true
		}
	}
	t.memory = worker.Memory() + int64(t.aging(0).Touched)
	return t.plan, err
}

type trial struct {
	plan
	worker Worker
}

// estimate sets ns, and returns what a call allocates.
func (t *trial) estimate(ctx context.Context, least time.Duration) (bytesPerCall float64, err error) {
	// The first pass pays for compiling, which is lost in a very long one.
	const longPass = 2 * time.Second
	total, calls, err := t.passes(ctx, 0)
	if err == nil && total.Elapsed < longPass {
		total, calls, err = t.passes(ctx, least)
	}
	t.ns = float64(max(total.Elapsed, 1)) / float64(max(calls, 1))
	return float64(total.Bytes) / float64(max(calls, 1)), err
}

// passes runs whole passes, at least one, until they have taken the given time.
// Its slices grow, because nothing is known yet of what a call takes.
func (t *trial) passes(ctx context.Context, least time.Duration) (total wire.Slice, calls int, err error) {
	for next := 1; calls == 0 || total.Elapsed < least || calls%t.documents != 0; {
		if total.Elapsed >= least {
			next = min(next, t.documents-calls%t.documents)
		}
		slice, err := t.worker.Warm(ctx, next, sliceTime)
		if err != nil {
			return total, calls, err
		}
		total.Elapsed, total.Bytes, calls = total.Elapsed+slice.Elapsed, total.Bytes+slice.Bytes, calls+next
		if slice.Elapsed < sliceTime/2 {
			next *= 2
		} else if slice.Elapsed > 4*sliceTime {
			next = max(next/2, 1)
		}
	}
	return total, calls, nil
}

// observeCycle counts the calls between collections. The guess from the heap's
// goal is too rough, since it ignores what is allocated during a collection.
func (t *trial) observeCycle(ctx context.Context, guess int) (int, error) {
	step := min(t.callsIn(sliceTime), max(guess/20, 1))
	var ends []int // the calls after which a collection had ended
	for calls := step; calls < 8*guess && len(ends) < 3; calls += step {
		slice, err := t.worker.Warm(ctx, step, t.time(step))
		if err != nil {
			return 0, err
		}
		for range slice.Collections {
			ends = append(ends, calls)
		}
	}
	if len(ends) < 3 {
		return guess, nil
	}
	return max(ends[2]-ends[1], 1), nil
}
