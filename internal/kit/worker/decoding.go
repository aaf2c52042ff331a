package worker

import (
	"bytes"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// observeDecoding decodes a document. neighbour is one that the library has
// survived, or the same one.
func (w *worker) observeDecoding(op wire.Op, document, neighbour []byte) []wire.Outcome {
	if !w.codec.Binary {
		// The leading space moves every byte in a buffer that the library
		// reuses, even when there is only one document.
		return w.observeInput(op, document, slices.Concat([]byte(" "), neighbour))
	}
	input := w.transcode(document)
	if input.Failed {
		return []wire.Outcome{input}
	}
	return append([]wire.Outcome{input}, w.observeInput(op, input.Data, w.transcode(neighbour).Data)...)
}

// observeInput decodes the input, and then looks whether the value stays as it
// is while the input is overwritten and the library goes on to other work.
func (w *worker) observeInput(op wire.Op, input, other []byte) []wire.Outcome {
	buffer := slices.Clip(bytes.Clone(input))
	decodeNext := w.decoderOf(op, [][]byte{buffer, bytes.Clone(input), other})
	newOwn := w.newOwn()
	decode := func(step wire.Step, own any) wire.Outcome {
		return w.callFor(step, func() ([]byte, error) {
			if err := decodeNext(own); err != nil {
				return nil, err
			}
			return w.dumpOwn(own)
		})
	}

	value := newOwn()
	first := decode(wire.Decoded, value)
	outcomes := []wire.Outcome{first}
	if first.Failed {
		return outcomes
	}
	latest := first.Data
	recordChange := func(step wire.Step) {
		if now := w.callFor(step, func() ([]byte, error) { return w.dumpOwn(value) }); !bytes.Equal(now.Data, latest) {
			outcomes, latest = append(outcomes, now), now.Data
		}
	}

	if !bytes.Equal(buffer, input) {
		outcomes = append(outcomes, wire.Outcome{Step: wire.InputChanged, Data: bytes.Clone(buffer)})
	}
	overwrite(buffer)
	recordChange(wire.AfterOverwrite)

	if again := decode(wire.DecodedAgain, newOwn()); !bytes.Equal(again.Data, first.Data) {
		outcomes = append(outcomes, again)
	}
	// What comes of the other input is reported in its own turn.
	w.call(wire.AfterReuse, func() error { return decodeNext(newOwn()) })
	recordChange(wire.AfterReuse)
	return outcomes
}

// decoderOf returns a function that decodes the next input each time.
func (w *worker) decoderOf(op wire.Op, inputs [][]byte) func(v any) error {
	if op == wire.StreamDecode {
		return w.codec.NewDecoder(&feed{messages: w.messages(inputs), once: true}).Decode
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
