package worker

import (
	"io"
	"runtime/debug"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// load prepares the measuring and collects the garbage of the preparation.
func (w *worker) load(request wire.Request, documents [][]byte) wire.Reply {
	if failure := w.assemble(request, documents); failure != nil {
		return wire.Reply{Failure: failure}
	}
	w.timed = collecting(request, (*lane).run)
	gc := request.Setting.GC
	w.ballast = newBallast(gc.Live)
	if gc.Percent != 0 {
		debug.SetGCPercent(gc.Percent)
	}
	if gc.Limit != 0 {
		debug.SetMemoryLimit(gc.Limit)
	}
	heap := w.timer.reset()
	return wire.Reply{Heap: &heap}
}

// assemble deals the documents out to a crew.
func (w *worker) assemble(request wire.Request, documents [][]byte) *wire.Outcome {
	shares := make([][]item, min(max(request.Setting.Goroutines, 1), len(documents)))
	for i, document := range documents {
		input, outcome := w.inputFor(request.Op, document)
		if outcome.Failed {
			return &outcome
		}
		// An encoder's heap holds values, not their JSON.
		shares[i%len(shares)], documents[i] = append(shares[i%len(shares)], input), nil
	}
	lanes := make([]*lane, len(shares))
	for i, share := range shares {
		lanes[i] = &lane{call: w.callOn(request, share), size: len(share)}
		if request.Op == wire.Encode {
			lanes[i].marshal, lanes[i].inputs = w.codec.Marshal, share
		}
	}
	w.crew = newCrew(lanes)
	return nil
}

// An item is what a call takes or gives: a value, or its encoding.
type item struct {
	value any
	data  []byte
}

func (w *worker) inputFor(op wire.Op, document []byte) (item, wire.Outcome) {
	switch {
	case !op.Decodes():
		own, outcome := w.ownValue(document)
		return item{value: own}, outcome
	case w.codec.Binary:
		outcome := w.transcode(document)
		return item{data: outcome.Data}, outcome
	}
	return item{data: document}, wire.Outcome{}
}

// A call runs the operation on one of its inputs. Streams take them in order.
type call func(input int) (item, error)

func (w *worker) callOn(request wire.Request, inputs []item) call {
	if request.Op.Decodes() {
		return w.decodeCall(request, inputs)
	}
	if request.Op == wire.StreamEncode && request.Command != wire.Stress {
		encoder := w.codec.NewEncoder(io.Discard)
		return func(i int) (item, error) { return item{}, encoder.Encode(inputs[i].value) }
	}
	marshal := w.encoderOf(request.Op)
	return func(i int) (item, error) {
		data, err := marshal(inputs[i].value)
		return item{data: data}, err
	}
}

// decodeCall gives every call a fresh target.
func (w *worker) decodeCall(request wire.Request, inputs []item) call {
	newValue, unmarshal := w.newOwn(), w.codec.Unmarshal
	if request.Op == wire.StreamDecode {
		documents := make([][]byte, len(inputs))
		for i, input := range inputs {
			documents[i] = input.data
		}
		decoder := w.codec.NewDecoder(&feed{messages: w.messages(documents)})
		return func(int) (item, error) {
			v := newValue()
			return item{value: v}, decoder.Decode(v)
		}
	}
	if request.Copy {
		var scratch []byte
		unmarshal = func(document []byte, v any) error {
			scratch = append(scratch[:0], document...)
			return w.codec.Unmarshal(scratch, v)
		}
	}
	return func(i int) (item, error) {
		v := newValue()
		return item{value: v}, unmarshal(inputs[i].data, v)
	}
}
