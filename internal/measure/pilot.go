package measure

import (
	"context"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

const (
	// negligibleShare is the share of the time below which the plan ignores garbage collections.
	negligibleShare = 0.02
	// maxGarbageBytes is the most garbage that a worker is asked to allocate before a fork.
	maxGarbageBytes = 64 << 20
)

// A pilot is a short run of one series, from which its plan is made. Its times are not reported.
type pilot struct {
	plan
	worker Worker
}

// runPilot returns the plan for a series.
func (m *meter) runPilot(ctx context.Context, s *Series) (plan, error) {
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
	p := pilot{worker: worker, plan: plan{forkTime: m.Time / Forks, callsPerPass: len(documents)}}
	bytesPerCall, err := p.estimateCall(ctx, min(p.forkTime, 3*sliceTime))
	if err != nil {
		return plan{}, err
	}

	switch {
	case s.Condition.Collector.Each:
		p.planForcedCollections(heap, s.Condition.Goroutines)
	case bytesPerCall > 0:
		err = p.planCollections(ctx, heap, bytesPerCall, m.Time)
	}
	p.memory = worker.Memory() + int64(p.heapPreparation(0).Touched)
	return p.plan, err
}

// planForcedCollections adapts the plan to --gc each, where a collection is forced for every call.
func (p *pilot) planForcedCollections(heap wire.Heap, goroutines int) {
	p.nsPerCall += float64(heap.Collection)
	if calls := p.callsIn(p.forkTime); calls < p.callsPerPass {
		p.subsetCalls = int(nearestMultiple(float64(calls), goroutines))
	}
}

// planCollections decides how the forks get their fair share of garbage collections. With a
// large heap, a short fork could end before any collection starts, which would favour the
// candidate that allocates most. SeriesTime is the time for all forks together.
func (p *pilot) planCollections(
	ctx context.Context, heap wire.Heap, bytesPerCall float64, seriesTime time.Duration,
) error {
	p.bytesPerCycle = float64(heap.BytesPerCycle)
	p.bytesPerCall = bytesPerCall
	cycleCalls := p.bytesPerCycle / p.bytesPerCall
	cycleNs := cycleCalls * p.nsPerCall
	collectionNs := float64(heap.Collection)

	switch {
	case heap.BytesPerCycle <= maxGarbageBytes && collectionNs < 2*negligibleShare*float64(p.forkTime):
		// One collection more or less hardly changes the time of a fork.
		p.reachPhaseWithGarbage = true
	case collectionNs < negligibleShare*cycleNs:
		// Collections take so little of the time that it does no harm to miss them.
	case cycleNs > 2*float64(seriesTime):
		// Collections matter, but waiting for one would take far longer than the user asked for.
		p.missedCycle = time.Duration(cycleNs)
	case cycleNs < float64(p.forkTime)/3:
		// A fork spans several cycles, so a rough length is good enough.
		p.callsPerCycle = int(cycleCalls)
	default:
		// A fork spans only a few cycles, so it has to span whole ones.
		p.wholeCycles = true
		var err error
		p.callsPerCycle, err = p.observeCycle(ctx, int(cycleCalls)+1)
		return err
	}
	return nil
}

// estimateCall sets nsPerCall from passes that take at least minTime, and returns how many
// bytes a call allocates.
func (p *pilot) estimateCall(ctx context.Context, minTime time.Duration) (bytesPerCall float64, err error) {
	// The first pass includes one-time work, such as compiling a codec. So its time is used
	// only if it is so long that this work does not matter.
	const longPass = 2 * time.Second
	total, calls, err := p.runPasses(ctx, 0)
	if err == nil && total.Elapsed < longPass {
		total, calls, err = p.runPasses(ctx, minTime)
	}
	if err != nil {
		return 0, err
	}
	p.nsPerCall = float64(max(total.Elapsed, 1)) / float64(calls)
	return float64(total.Bytes) / float64(calls), nil
}

// runPasses runs one or more whole passes, until they have taken minTime. The time of a call is
// not known yet, so it starts with one call per request and adapts that number as it goes.
func (p *pilot) runPasses(ctx context.Context, minTime time.Duration) (total wire.Slice, calls int, err error) {
	batch := 1
	for calls == 0 || total.Elapsed < minTime || calls%p.callsPerPass != 0 {
		if total.Elapsed >= minTime {
			leftInPass := p.callsPerPass - calls%p.callsPerPass
			batch = min(batch, leftInPass)
		}
		slice, err := p.worker.Warm(ctx, batch, sliceTime)
		if err != nil {
			return total, calls, err
		}
		total.Elapsed += slice.Elapsed
		total.Bytes += slice.Bytes
		calls += batch

		switch {
		case slice.Elapsed < sliceTime/2:
			batch *= 2
		case slice.Elapsed > 4*sliceTime:
			batch = max(batch/2, 1)
		}
	}
	return total, calls, nil
}

// observeCycle counts the calls between the second and the third garbage collection. The
// estimate from the heap's size is too rough, since it ignores what is allocated during a
// collection. It is returned only if three collections do not happen in time.
func (p *pilot) observeCycle(ctx context.Context, estimate int) (int, error) {
	const collections, maxCycles, batchesPerCycle = 3, 8, 20
	batch := min(p.callsIn(sliceTime), max(estimate/batchesPerCycle, 1))
	var endedAt []int // for each collection, the number of calls after which it had ended
	for calls := batch; calls < maxCycles*estimate && len(endedAt) < collections; calls += batch {
		slice, err := p.worker.Warm(ctx, batch, p.timeFor(batch))
		if err != nil {
			return 0, err
		}
		for range slice.Collections {
			endedAt = append(endedAt, calls)
		}
	}
	if len(endedAt) < collections {
		return estimate, nil
	}
	return max(endedAt[2]-endedAt[1], 1), nil
}
