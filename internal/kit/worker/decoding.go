package worker

import (
	"bytes"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// observeDecoding decodes a document, and then looks whether the value stays as
// it is while its input is overwritten and the library goes on to other work.
// neighbour is a document that the library has survived, or the same one.
func (w *worker) observeDecoding(op wire.Op, document, neighbour []byte) []wire.Outcome {
	// The leading space moves every byte in a buffer that the library reuses,
	// even when there is only one document.
	inputs := [][]byte{slices.Clip(bytes.Clone(document)), bytes.Clone(document), slices.Concat([]byte(" "), neighbour)}
	decodeNext := w.decoderOf(op, inputs)

	value := w.newValue()
	first := w.call(wire.Decoded, func() error { return decodeNext(value) })
	if first.Failed {
		return []wire.Outcome{first}
	}
	first.Data = w.dumper.Dump(value)
	outcomes := []wire.Outcome{first}
	latest := first.Data
	recordChange := func(step wire.Step) {
		if now := w.dumper.Dump(value); !bytes.Equal(now, latest) {
			outcomes = append(outcomes, wire.Outcome{Step: step, Data: now})
			latest = now
		}
	}

	if !bytes.Equal(inputs[0], document) {
		outcomes = append(outcomes, wire.Outcome{Step: wire.InputChanged, Data: bytes.Clone(inputs[0])})
	}
	overwrite(inputs[0])
	recordChange(wire.AfterOverwrite)

	second := w.newValue()
	again := w.call(wire.DecodedAgain, func() error { return decodeNext(second) })
	if !again.Failed {
		again.Data = w.dumper.Dump(second)
	}
	if !bytes.Equal(again.Data, first.Data) {
		outcomes = append(outcomes, again)
	}

	// What comes of the neighbour is reported in its own turn.
	w.call(wire.AfterReuse, func() error { return decodeNext(w.newValue()) })
	recordChange(wire.AfterReuse)
	return outcomes
}

// decoderOf returns a function that decodes the next input each time.
func (w *worker) decoderOf(op wire.Op, inputs [][]byte) func(v any) error {
	if op == wire.StreamDecode {
		return w.codec.NewDecoder(&feed{lines: lines(inputs), once: true}).Decode
	}
	return func(v any) error {
		input := inputs[0]
		inputs = inputs[1:]
		return w.codec.Unmarshal(input, v)
	}
}

// overwrite changes every byte, and keeps the result readable in a finding.
func overwrite(b []byte) {
	for i := range b {
		if b[i] == '#' {
			b[i] = '*'
		} else {
			b[i] = '#'
		}
	}
}
