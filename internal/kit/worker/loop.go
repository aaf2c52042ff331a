package worker

import (
	"io"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A loop makes n calls, going on from the document at which it last stopped.
type loop func(n int) error

// load prepares the timed loop and collects the garbage of the preparation.
func (w *worker) load(request wire.Request, documents [][]byte) wire.Reply {
	op := request.Op
	var values []any
	for i, document := range documents {
		var outcome wire.Outcome
		switch {
		case !op.Decodes():
			var own any
			own, outcome = w.ownValue(document)
			// An encoder's heap holds values, not their JSON.
			values, documents[i] = append(values, own), nil
		case w.codec.Binary:
			outcome = w.transcode(document)
			documents[i] = outcome.Data
		}
		if outcome.Failed {
			return wire.Reply{Failure: &outcome}
		}
	}
	if op.Decodes() {
		w.timer.loop = w.decodeLoop(request, documents)
	} else {
		w.timer.loop = w.encodeLoop(op, values)
	}
	heap := w.timer.reset()
	return wire.Reply{Heap: &heap}
}

// decodeLoop gives every call a fresh target.
func (w *worker) decodeLoop(request wire.Request, documents [][]byte) loop {
	newValue := w.newOwn()
	if request.Op == wire.StreamDecode {
		decoder := w.codec.NewDecoder(&feed{messages: w.messages(documents)})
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
	if request.Copy {
		var scratch []byte
		unmarshal = func(document []byte, v any) error {
			scratch = append(scratch[:0], document...)
			return w.codec.Unmarshal(scratch, v)
		}
	}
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
