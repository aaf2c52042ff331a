package process

import (
	"context"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// slowdown is the factor by which a busy machine may stretch an expected time without anything hanging.
const slowdown = 4

// Load prepares the worker to measure an operation on the documents.
func (w *Worker) Load(ctx context.Context, op wire.Op, documents [][]byte) error {
	request := wire.Request{Command: wire.Load, Op: op, Copy: w.program.CopyInput, Setting: w.program.Setting}
	_, _, err := w.ask(ctx, setupTime, request, documents...)
	return err
}

// Results returns what the timed call now makes of each of the documents, which must be the first that were loaded.
func (w *Worker) Results(ctx context.Context, op wire.Op, documents [][]byte) ([]wire.Outcome, error) {
	var observed [][]wire.Outcome
	var err error
	if w.Hello.Turns {
		request := wire.Request{Command: wire.Results, Count: len(documents)}
		observed, err = w.askOutcomes(ctx, request, nil, len(documents))
	} else {
		observed, err = w.Observe(ctx, op, documents, 1)
	}
	var results []wire.Outcome
	for _, outcomes := range observed {
		isResult := func(o wire.Outcome) bool { return o.Step != wire.Source || o.Failed }
		results = append(results, outcomes[slices.IndexFunc(outcomes, isResult)])
	}
	return results, err
}

// Age makes a loaded worker's heap like one that has been in use, without calling the library.
// The heap is zero for a worker that has no garbage collector.
func (w *Worker) Age(ctx context.Context, aging wire.Aging) (wire.Heap, error) {
	if !w.Hello.Turns {
		return wire.Heap{}, nil
	}
	reply, _, err := w.ask(ctx, setupTime, wire.Request{Command: wire.Age, Aging: aging})
	return valueOf(reply.Heap), err
}

// Run times a turn, which is expected to take about the given time.
func (w *Worker) Run(ctx context.Context, turn wire.Turn, expected time.Duration) (wire.Slice, error) {
	if !w.Hello.Turns {
		reply, _, err := w.ask(ctx, slowdown*expected, wire.Request{Command: wire.Run, LeadIn: turn.LeadIn, Count: turn.Calls})
		return valueOf(reply.Slice), err
	}
	var slice wire.Slice
	var reply wire.Reply // comes in place of the slice if something went wrong
	err := w.guard(ctx, slowdown*expected, func() (err error) {
		if err := w.conn.SendTurn(turn); err != nil {
			return err
		}
		var isSlice bool
		slice, isSlice, err = w.conn.ReceiveSlice()
		if err == nil && !isSlice {
			reply, _, err = w.receive()
		}
		return err
	})
	if err != nil {
		return slice, err
	}
	return slice, errorIn(reply)
}

// Warm times a number of calls, with what they allocate, and forces no collections.
func (w *Worker) Warm(ctx context.Context, calls int, expected time.Duration) (wire.Slice, error) {
	reply, _, err := w.ask(ctx, slowdown*expected, wire.Request{Command: wire.Run, Count: calls})
	return valueOf(reply.Slice), err
}

// Time times each of a number of calls.
func (w *Worker) Time(ctx context.Context, calls int, expected time.Duration) (wire.Histogram, error) {
	request := wire.Request{Command: wire.Time, Count: calls, Setting: w.program.Setting}
	reply, _, err := w.ask(ctx, slowdown*expected, request)
	return reply.Histogram, err
}

// Profile returns a CPU and a heap profile of a number of calls.
func (w *Worker) Profile(ctx context.Context, calls int, expected time.Duration) (cpu, heap []byte, err error) {
	_, blobs, err := w.ask(ctx, setupTime+slowdown*expected, wire.Request{Command: wire.Profile, Count: calls})
	if err != nil {
		return nil, nil, err
	}
	return blobs[0], blobs[1], nil
}

// MeasureMemory measures the memory of one pass, and closes the worker.
func (w *Worker) MeasureMemory(ctx context.Context, expected time.Duration) (wire.Footprint, error) {
	request := wire.Request{Command: wire.MeasureMemory, Setting: w.program.Setting}
	reply, _, err := w.ask(ctx, setupTime+slowdown*expected, request)
	w.Close() // which completes the trace on its standard error
	footprint := valueOf(reply.Footprint)
	if c := footprint.Collector; c != nil {
		// The worker samples its heap between calls, but a heap is largest as a
		// collection ends. The trace is coarse, so it counts only where it clearly saw more.
		const traceResolution = 1 << 20
		for cycle := c.Before + 1; cycle <= c.After+1; cycle++ {
			traced := min(w.stderr.heapAfterCycle[cycle]-c.Heap, footprint.Allocated)
			if traced > footprint.Peak+traceResolution {
				footprint.Peak = traced
			}
		}
	}
	return footprint, err
}

// Prepare returns what [Worker.First] needs for a document, in another process of this binary.
func (w *Worker) Prepare(ctx context.Context, op wire.Op, document []byte) ([]byte, error) {
	_, blobs, err := w.ask(ctx, setupTime, wire.Request{Command: wire.Prepare, Op: op}, document)
	if err != nil {
		return nil, err
	}
	return blobs[0], nil
}

// First times the first call of a worker that has done nothing yet.
func (w *Worker) First(ctx context.Context, op wire.Op, prepared []byte) (wire.FirstCall, error) {
	request := wire.Request{Command: wire.First, Op: op, Copy: w.program.CopyInput}
	reply, _, err := w.ask(ctx, setupTime, request, prepared)
	return valueOf(reply.FirstCall), err
}

// Stream measures the memory for one array of a document, repeated to a size in bytes.
func (w *Worker) Stream(ctx context.Context, op wire.Op, document []byte, size int) (wire.Streamed, error) {
	reply, _, err := w.ask(ctx, setupTime, wire.Request{Command: wire.Stream, Op: op, Count: size}, document)
	return valueOf(reply.Streamed), err
}

// valueOf returns a part of a reply, which after an error may be missing.
func valueOf[T any](part *T) (value T) {
	if part != nil {
		value = *part
	}
	return value
}
