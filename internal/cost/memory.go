package cost

import (
	"context"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Memory measures one pass that keeps its results, for each timing. A pass that
// takes longer than patience is repeated only once.
func (m *Meter) Memory(ctx context.Context, conditions []measure.Condition, patience time.Duration) ([]result.Memory, error) {
	steps := 0
	for _, c := range conditions {
		steps += len(m.rows(m.Timed.Ops, c.Condition))
	}
	m.Begin("measuring memory", steps)

	var all []result.Memory
	for _, c := range conditions {
		found, err := gather(m.rows(m.Timed.Ops, c.Condition), c.CPU, func(r row) (*result.Memory, error) {
			defer m.Done()
			footprints, err := m.measureMemory(ctx, r, c, patience)
			if err != nil {
				return nil, m.settle(err, Failure{Row: result.Row{Candidate: r.ID, Op: r.timing.Op, Condition: c.Condition}, Figure: result.FigureMemory})
			}
			memory := summarize(footprints)
			memory.Candidate, memory.Op, memory.Condition = r.ID, r.timing.Op, c.Condition
			return &memory, nil
		})
		if all = append(all, found...); err != nil {
			return all, err
		}
	}
	return all, nil
}

func (m *Meter) measureMemory(ctx context.Context, r row, c measure.Condition, patience time.Duration) ([]wire.Footprint, error) {
	program := c.Apply(r.Program)
	program.TraceGC = true
	var all []wire.Footprint
	for start := time.Now(); len(all) < 2 || len(all) < runs && time.Since(start) < 2*patience; {
		if err := inFresh(ctx, program, func(w *process.Worker) error {
			if _, err := w.Load(ctx, r.timing.Op, m.Documents); err != nil {
				return err
			}
			footprint, err := w.MeasureMemory(ctx, r.time(len(m.Documents)))
			all = append(all, footprint)
			return err
		}); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// summarize leaves out a figure that any run lacks.
func summarize(all []wire.Footprint) result.Memory {
	m := result.Memory{Runs: len(all)}
	every := func(has func(wire.Footprint) bool) bool {
		return !slices.ContainsFunc(all, func(f wire.Footprint) bool { return !has(f) })
	}
	m.Low.AllocatedBytes, m.AllocatedBytes, m.High.AllocatedBytes = ordered(all, func(f wire.Footprint) int64 { return f.Allocated })
	m.Low.RetainedBytes, m.RetainedBytes, m.High.RetainedBytes = ordered(all, func(f wire.Footprint) int64 { return f.Retained })
	m.Low.PeakHeapBytes, m.PeakHeapBytes, m.High.PeakHeapBytes = ordered(all, func(f wire.Footprint) int64 { return max(f.Peak, f.Retained) })
	m.Low.HeldBytes, m.HeldBytes, m.High.HeldBytes = ordered(all, func(f wire.Footprint) int64 { return f.Held })
	if every(func(f wire.Footprint) bool { return f.Resident > 0 }) {
		m.Low.PeakRSSBytes, m.PeakRSSBytes, m.High.PeakRSSBytes = present(ordered(all, func(f wire.Footprint) int64 { return f.Resident }))
	}
	if every(func(f wire.Footprint) bool { return f.Collector != nil }) {
		m.Low.Collections, m.Collections, m.High.Collections = present(ordered(all, func(f wire.Footprint) int {
			return f.Collector.After - f.Collector.Before
		}))
	}
	if every(func(f wire.Footprint) bool { return f.Collector != nil && f.Collector.Share != nil }) {
		m.Low.GCShare, m.GCShare, m.High.GCShare = present(ordered(all, func(f wire.Footprint) float64 { return *f.Collector.Share }))
	}
	return m
}

func present[T any](low, median, high T) (_, _, _ *T) { return &low, &median, &high }
