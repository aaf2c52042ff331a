package cost

import (
	"context"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// minMemoryRuns is the number of runs that even a slow pass gets.
const minMemoryRuns = 2

// Memory measures the memory of one pass that keeps its results, for each timing. It makes three
// runs, or two if these take longer than slowRun each.
func (m *Meter) Memory(
	ctx context.Context, conditions []measure.Condition, slowRun time.Duration,
) ([]result.Memory, error) {
	steps := 0
	for _, c := range conditions {
		steps += len(m.rows(m.Timed.Ops, c.Condition))
	}
	m.Begin("measuring memory", steps)

	var all []result.Memory
	for _, c := range conditions {
		rows := m.rows(m.Timed.Ops, c.Condition)
		measured, err := measureInParallel(rows, c.CPU, func(r row) (*result.Memory, error) {
			defer m.Done()
			footprints, err := m.measureFootprints(ctx, r, c, slowRun)
			if err != nil {
				return nil, m.recordFault(err, r.under(c.Condition), result.FigureMemory)
			}
			memory := summarizeFootprints(footprints)
			memory.Candidate = r.ID
			memory.Op = r.timing.Op
			memory.Condition = c.Condition
			return &memory, nil
		})
		all = append(all, measured...)
		if err != nil {
			return all, err
		}
	}
	return all, nil
}

// measureFootprints returns the footprint of each run of a row. Every run has a fresh worker.
func (m *Meter) measureFootprints(
	ctx context.Context, r row, c measure.Condition, slowRun time.Duration,
) ([]wire.Footprint, error) {
	program := c.Apply(r.Program)
	program.TraceGC = true
	var footprints []wire.Footprint
	start := time.Now()
	for run := range runsPerFigure {
		if run >= minMemoryRuns && time.Since(start) >= minMemoryRuns*slowRun {
			break
		}
		err := withFreshWorker(ctx, program, func(w *process.Worker) error {
			if err := w.Load(ctx, r.timing.Op, m.Documents); err != nil {
				return err
			}
			footprint, err := w.MeasureMemory(ctx, r.timeFor(len(m.Documents)))
			footprints = append(footprints, footprint)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return footprints, nil
}

// summarizeFootprints returns the lowest, median and highest value of each figure. It leaves out
// a figure that any run could not measure.
func summarizeFootprints(runs []wire.Footprint) result.Memory {
	m := result.Memory{Runs: len(runs)}

	allocated := func(f wire.Footprint) int64 { return f.Allocated }
	m.Low.AllocatedBytes, m.AllocatedBytes, m.High.AllocatedBytes = lowMedianHigh(runs, allocated)

	retained := func(f wire.Footprint) int64 { return f.Retained }
	m.Low.RetainedBytes, m.RetainedBytes, m.High.RetainedBytes = lowMedianHigh(runs, retained)

	peakHeap := func(f wire.Footprint) int64 { return max(f.Peak, f.Retained) }
	m.Low.PeakHeapBytes, m.PeakHeapBytes, m.High.PeakHeapBytes = lowMedianHigh(runs, peakHeap)

	held := func(f wire.Footprint) int64 { return f.Held }
	m.Low.HeldBytes, m.HeldBytes, m.High.HeldBytes = lowMedianHigh(runs, held)

	haveResident, haveCollector, haveGCShare := true, true, true
	for _, f := range runs {
		haveResident = haveResident && f.Resident > 0
		haveCollector = haveCollector && f.Collector != nil
		haveGCShare = haveGCShare && f.Collector != nil && f.Collector.Share != nil
	}
	if haveResident {
		resident := func(f wire.Footprint) int64 { return f.Resident }
		m.Low.PeakRSSBytes, m.PeakRSSBytes, m.High.PeakRSSBytes = pointersTo(lowMedianHigh(runs, resident))
	}
	if haveCollector {
		collections := func(f wire.Footprint) int { return f.Collector.After - f.Collector.Before }
		m.Low.Collections, m.Collections, m.High.Collections = pointersTo(lowMedianHigh(runs, collections))
	}
	if haveGCShare {
		share := func(f wire.Footprint) float64 { return *f.Collector.Share }
		m.Low.GCShare, m.GCShare, m.High.GCShare = pointersTo(lowMedianHigh(runs, share))
	}
	return m
}

// pointersTo converts three values for the fields of an optional figure.
func pointersTo[T any](low, median, high T) (*T, *T, *T) { return &low, &median, &high }
