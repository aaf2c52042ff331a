package worker

import (
	"bytes"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

func (w *worker) observeDecoding(op wire.Op, document []byte) []wire.Outcome {
	if !w.codec.Binary {
		return w.observeInput(op, document)
	}
	input := w.transcode(document)
	if input.Failed {
		return []wire.Outcome{input}
	}
	input.Data = bytes.Clone(input.Data)
	return append([]wire.Outcome{input}, w.observeInput(op, input.Data)...)
}

// observeInput decodes the input, and then looks whether the value stays as it
// is while the input is overwritten and the library goes on to other work.
func (w *worker) observeInput(op wire.Op, input []byte) []wire.Outcome {
	buffer := slices.Clip(bytes.Clone(input))
	decodeNext := w.decoderOf(op, [][]byte{buffer, bytes.Clone(input), w.otherThan(input)})
	newOwn := w.newOwn()

	value := newOwn()
	first := w.callFor(wire.Decoded, func() ([]byte, error) {
		if err := decodeNext(value); err != nil {
			return nil, err
		}
		return w.dumpOwn(value, w.dumper.Dump)
	})
	if first.Failed {
		return []wire.Outcome{first}
	}
	first.Data, first.Opaque = bytes.Clone(first.Data), w.dumper.Opaque
	outcomes := []wire.Outcome{first}
	if crowded := w.dumper.Crowded(); crowded != nil {
		outcomes = append(outcomes, wire.Outcome{Step: wire.Crowded, Data: crowded})
	}
	if !bytes.Equal(buffer, input) {
		outcomes = append(outcomes, wire.Outcome{Step: wire.InputChanged, Data: bytes.Clone(buffer)})
	}

	// record adds an outcome that shows something new, and returns its data.
	record := func(step wire.Step, known []byte, look func() ([]byte, error)) []byte {
		outcome := w.callFor(step, look)
		if bytes.Equal(outcome.Data, known) {
			return known
		}
		outcome.Data = bytes.Clone(outcome.Data)
		outcomes = append(outcomes, outcome)
		return outcome.Data
	}
	dumpValue := func() ([]byte, error) { return w.dumpOwn(value, w.dumper.Dump) }

	overwrite(buffer)
	latest := record(wire.AfterOverwrite, first.Data, dumpValue)
	record(wire.DecodedAgain, first.Data, func() ([]byte, error) {
		second := newOwn()
		if err := decodeNext(second); err != nil {
			return nil, err
		}
		return w.dumpOwn(second, w.dumper.DumpBeside)
	})
	// What comes of the other input is reported in its own turn.
	w.call(wire.AfterReuse, func() error { return decodeNext(newOwn()) })
	record(wire.AfterReuse, latest, dumpValue)
	w.previous = input
	return outcomes
}

// otherThan returns an input that is known to do no harm, and is not the same
// bytes. A leading space moves every byte in a buffer that the library reuses,
// even when there is only one document.
func (w *worker) otherThan(input []byte) []byte {
	if w.previous != nil {
		input = w.previous
	}
	if w.codec.Binary {
		return bytes.Clone(input)
	}
	return slices.Concat([]byte(" "), input)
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
