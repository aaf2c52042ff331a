package measure

import (
	"context"
	"math"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

const (
	// pilotTime is how long a pilot times calls, after its first pass.
	pilotTime = 4 * time.Millisecond
	// negligibleShare is the share of the time below which the plan ignores garbage collections.
	negligibleShare = 0.02
	// largestShortCycle is the most bytes in a cycle for which it is quick to reach any phase by allocating garbage.
	largestShortCycle = 64 << 20
)

// A pilot is a short run of one series, from which its plan is made. Its times are not reported.
type pilot struct {
	plan
	worker Worker
}

// runPilot returns the plan for a series.
func (m *meter) runPilot(ctx context.Context, s *Series) (plan, error) {
	started := time.Now()
	worker, err := s.start(ctx, 0)
	if err != nil {
		return plan{}, err
	}
	defer worker.Close()
	documents := Spread(m.parts[0].documents, s.Condition.Goroutines)
	if err := worker.Load(ctx, s.Op, documents); err != nil {
		return plan{}, err
	}
	if err := s.learnResultsOf(ctx, worker, documentsToVerify(documents, 0)); err != nil {
		return plan{}, err
	}
	p := pilot{worker: worker, plan: plan{forkTime: m.forkTimeFor(s.Condition, 0), callsPerPass: len(documents)}}
	if err := p.measure(ctx); err != nil {
		return plan{}, err
	}

	if s.Condition.Collector.Each {
		p.planForcedCollections(s.Condition.Goroutines)
	} else {
		p.forkTime = m.forkTimeFor(s.Condition, p.timeFor(p.callsPerPass))
		p.planCollections(m.Budget)
	}
	p.memory = worker.Memory() + int64(p.heapPreparation(0).Touched)
	p.startTime = time.Since(started)
	return p.plan, nil
}

// measure finds out what a call costs, and what a garbage collection does.
func (p *pilot) measure(ctx context.Context) error {
	// The first pass includes one-time work, such as compiling a codec. So its time is used
	// only if it is so long that this work does not matter.
	const longPass = 2 * time.Second
	total, err := p.runPasses(ctx, 0)
	if err == nil && total.Elapsed < longPass {
		total, err = p.runPasses(ctx, min(p.forkTime, pilotTime))
	}
	if err != nil {
		return err
	}

	// The heap is looked at only now, when it holds what the library keeps. A second
	// collection empties the pools, and serves only in case a stall made the first seem long.
	first, err := p.worker.Age(ctx, wire.Aging{})
	if err != nil {
		return err
	}
	second, err := p.worker.Age(ctx, wire.Aging{})
	if err != nil {
		return err
	}
	p.bytesPerCycle = float64(first.BytesPerCycle)
	p.collection = min(first.Collection, second.Collection)

	p.nsPerCall = float64(max(total.Elapsed, 1)) / float64(total.Calls)
	p.bytesPerCall = float64(total.Bytes) / float64(total.Calls)
	if total.Collections == 0 && p.bytesPerCycle > 0 {
		p.nsPerCall += float64(p.collection) * p.bytesPerCall / p.bytesPerCycle
	}
	return nil
}

// planForcedCollections adapts the plan to --gc each, where a collection is forced for every call.
func (p *pilot) planForcedCollections(goroutines int) {
	p.nsPerCall += float64(p.collection)
	p.bytesPerCycle = 0
	calls := p.callsIn(p.forkTime)
	if calls < p.callsPerPass {
		p.subsetCalls = nearestMultiple(calls, goroutines)
	}
}

// planCollections decides how the forks get their fair share of garbage collections. With a
// large heap, a short fork could end before any collection starts, which would favour the
// candidate that allocates most.
func (p *pilot) planCollections(budget Budget) {
	const (
		// mostStretch is how many times as long a fork may get, to span a cycle with a short collection.
		mostStretch = 4
		// surelyShorter allows for a cycle that is longer than the heap's size suggests.
		surelyShorter = 0.75
	)
	if p.bytesPerCall == 0 || p.bytesPerCycle == 0 {
		return
	}
	p.callsPerCycle = max(int(math.Round(p.bytesPerCycle/p.bytesPerCall)), 1)
	cycle := p.timeFor(p.callsPerCycle)
	fork := p.timeFor(p.callsPerFork())
	isShort := p.collection < longCollection && p.bytesPerCycle <= largestShortCycle

	switch {
	case p.bytesPerCycle < surelyShorter*p.bytesPerCall*float64(p.callsPerPass):
		// Every pass has a collection, so there is none to wait for.
		p.cycles = spreadPhases
	case isShort && budget.isAdaptive() && cycle <= mostStretch*fork:
		// In so short a fork, one collection more or less would be most of the noise.
		p.cycles = wholeCycles
	case isShort:
		p.cycles = spreadPhases
	case float64(p.collection) < negligibleShare*float64(cycle):
		// Collections take so little of the time that it does no harm to miss them.
	case cycle > max(2*budget.Time, mostStretch*fork):
		// Collections matter, but waiting for one would take far longer than the user asked for.
		p.missedCycle = cycle
	default:
		p.cycles = wholeCycles
	}
}

// runPasses runs one or more whole passes, until they have taken minTime. The time of a call is
// not known yet, so it starts with one call per request and adapts that number as it goes.
func (p *pilot) runPasses(ctx context.Context, minTime time.Duration) (total wire.Slice, err error) {
	const batchTime = 2 * time.Millisecond
	batch := 1
	for total.Calls == 0 || total.Elapsed < minTime || total.Calls%p.callsPerPass != 0 {
		if total.Elapsed >= minTime {
			leftInPass := p.callsPerPass - total.Calls%p.callsPerPass
			batch = min(batch, leftInPass)
		}
		slice, err := p.worker.Warm(ctx, batch, batchTime)
		if err != nil {
			return total, err
		}
		total.Calls += batch
		total.Elapsed += slice.Elapsed - slice.Stalled
		total.Bytes += slice.Bytes
		total.Collections += slice.Collections

		switch {
		case slice.Elapsed < batchTime/8:
			batch *= 4
		case slice.Elapsed < batchTime/2:
			batch *= 2
		case slice.Elapsed > 4*batchTime:
			batch = max(batch/2, 1)
		}
	}
	return total, nil
}
