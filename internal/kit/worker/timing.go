package worker

import (
	"io"
	"runtime"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A loop makes n calls, going on from the document at which it last stopped.
type loop func(n int) error

// load prepares the timed loop and collects the garbage of the preparation.
func (w *worker) load(op wire.Op, documents [][]byte) wire.Reply {
	if op.Decodes() {
		w.timer.loop = w.decodeLoop(op, documents)
	} else {
		values := make([]any, len(documents))
		for i, document := range documents {
			var outcome wire.Outcome
			if values[i], outcome = w.source(document); outcome.Failed {
				return wire.Reply{Failure: &outcome}
			}
			documents[i] = nil // an encoder's heap holds values, not their JSON
		}
		w.timer.loop = w.encodeLoop(op, values)
	}
	heap := w.timer.reset()
	return wire.Reply{Heap: &heap}
}

// decodeLoop gives every call a fresh target.
func (w *worker) decodeLoop(op wire.Op, documents [][]byte) loop {
	newValue := w.newValue
	if op == wire.StreamDecode {
		decoder := w.codec.NewDecoder(&feed{lines: lines(documents)})
		return func(n int) error {
			for range n {
				if err := decoder.Decode(newValue()); err != nil {
					return err
				}
			}
			return nil
		}
	}
	unmarshal, at := w.codec.Unmarshal, cursor{end: len(documents)}
	return func(n int) error {
		for range n {
			if err := unmarshal(documents[at.next()], newValue()); err != nil {
				return err
			}
		}
		return nil
	}
}

func (w *worker) encodeLoop(op wire.Op, values []any) loop {
	at := cursor{end: len(values)}
	if op == wire.StreamEncode {
		encoder := w.codec.NewEncoder(io.Discard)
		return func(n int) error {
			for range n {
				if err := encoder.Encode(values[at.next()]); err != nil {
					return err
				}
			}
			return nil
		}
	}
	marshal := w.codec.Marshal
	return func(n int) error {
		for range n {
			if _, err := marshal(values[at.next()]); err != nil {
				return err
			}
		}
		return nil
	}
}

// A cursor goes round the documents without a division inside the clock.
type cursor struct{ index, end int }

func (c *cursor) next() int {
	i := c.index
	if c.index++; c.index == c.end {
		c.index = 0
	}
	return i
}

// A timer measures slices of a loop.
type timer struct {
	loop          loop
	before, after runtime.MemStats
	stoppedAt     time.Duration // processor time at the end of the last slice
}

func (t *timer) reset() wire.Heap {
	// The first collection may find one under way, and has garbage to sweep.
	runtime.GC()
	start := time.Now()
	runtime.GC()
	collection := time.Since(start)
	runtime.ReadMemStats(&t.after)
	t.stoppedAt = processorTime()
	return wire.Heap{Runway: t.after.NextGC - min(t.after.HeapAlloc, t.after.NextGC), Collection: collection}
}

func (t *timer) run(n int) wire.Reply {
	var slice wire.Slice
	collections := t.after.NumGC
	outcome := attempt("", func() error {
		// Like the testing package, count exactly, at the price of a pause
		// on either side of the clock.
		runtime.ReadMemStats(&t.before)
		slice.Between = processorTime() - t.stoppedAt
		start := time.Now()
		err := t.loop(n)
		slice.Elapsed = time.Since(start)
		t.stoppedAt = processorTime()
		runtime.ReadMemStats(&t.after)
		return err
	})
	if outcome.Failed {
		return wire.Reply{Failure: &outcome}
	}
	slice.Bytes = t.after.TotalAlloc - t.before.TotalAlloc
	slice.Allocs = t.after.Mallocs - t.before.Mallocs
	slice.Collections = int(t.after.NumGC - collections)
	return wire.Reply{Slice: &slice}
}
