package measure

import (
	"context"
	"math"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

const (
	// negligible is the share of the time below which collections need no care.
	negligible = 0.02
	// pageFault is about what a first touch of memory costs, per byte.
	pageFault = 1e3 / 4096 // ns
)

// A plan says what one series does in every fork.
type plan struct {
	// ns is the latest estimate for a call. It follows the machine from fork to
	// fork, so that a run takes the time that was asked for.
	ns        float64
	budget    time.Duration // for a fork
	documents int
	memory    int64 // that a worker takes
	// cycle is the number of calls from one collection to the next, or 0 if
	// collections are negligible or too far apart to wait for.
	cycle int
	// wholeCycles is set if a fork has so few cycles that a part of one matters.
	wholeCycles bool
	// missedCycle is the time between collections if they are too far apart.
	missedCycle time.Duration
	// firstPhase is how far into a cycle the first fork starts, from 0 to 1.
	firstPhase float64
}

func (p plan) time(calls int) time.Duration { return time.Duration(p.ns * float64(calls)) }

func (p plan) callsIn(d time.Duration) int { return max(int(float64(d)/p.ns), 1) }

// calls returns the calls in a fork. They are a whole number of passes, so that
// all subjects do the same work.
func (p plan) calls() int {
	calls := float64(p.callsIn(p.budget))
	if p.wholeCycles {
		calls = wholeMultiple(calls, p.cycle)
	}
	return int(wholeMultiple(calls, p.documents))
}

// warmUp returns the calls before a fork's first slice. They cover every
// document, since libraries compile what they meet, and a whole cycle, since a
// heap costs more while it grows. Then they go on for a part of a cycle that
// differs by fork, so that the forks together weigh all its phases alike.
func (p plan) warmUp(fork int) int {
	_, phase := math.Modf(p.firstPhase + float64(fork)/Forks)
	return max(p.documents, p.callsIn(min(sliceTime, p.budget)), p.cycle) + int(phase*float64(p.cycle))
}

// pilot makes a plan from a trial run, whose times are then thrown away.
func (m *meter) pilot(ctx context.Context, s *Series) (plan, error) {
	worker, err := s.start(ctx)
	if err != nil {
		return plan{}, err
	}
	defer worker.Close()
	heap, err := worker.Load(ctx, s.Op, m.parts[0].documents)
	if err != nil {
		return plan{}, err
	}
	t := trial{worker: worker, plan: plan{budget: m.Time / Forks, documents: len(m.parts[0].documents)}}
	bytesPerCall, err := t.estimate(ctx, min(t.budget, 3*sliceTime))
	if err != nil {
		return plan{}, err
	}

	if bytesPerCall > 0 {
		// With a large heap, a short fork can end before a collection starts
		// and would flatter whoever allocates most. So it spans whole cycles.
		cycle := float64(heap.Runway) / bytesPerCall
		cycleTime := cycle * t.ns
		switch cost := float64(heap.Collection) + pageFault*float64(heap.Runway); {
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
	t.memory = worker.Memory()
	return t.plan, err
}

// wholeMultiple returns the positive multiple of unit that is nearest to x.
func wholeMultiple(x float64, unit int) float64 {
	return max(math.Round(x/float64(unit)), 1) * float64(unit)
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
		slice, err := t.worker.Run(ctx, next, sliceTime)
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
		slice, err := t.worker.Run(ctx, step, t.time(step))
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
