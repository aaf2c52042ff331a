package worker

import (
	"bytes"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// observeDecoding returns the outcomes of decoding one document. Another format
// decodes its own encoding of the document's value.
func (s *session) observeDecoding(op wire.Op, document []byte) []wire.Outcome {
	if !s.codec.OtherFormat {
		return s.observeInput(op, document)
	}
	input := s.transcode(document)
	if input.Failed {
		return []wire.Outcome{input}
	}
	input.Data = bytes.Clone(input.Data)
	outcomes := append([]wire.Outcome{input}, s.observeInput(op, input.Data)...)
	if s.codec.Form != nil {
		outcomes = append(outcomes, wire.Outcome{Step: wire.Converted})
	}
	return outcomes
}

// observeInput decodes the input, and then looks whether the value stays as it
// is while the input is overwritten and the library goes on to other work.
func (s *session) observeInput(op wire.Op, input []byte) []wire.Outcome {
	buffer := slices.Clip(bytes.Clone(input))
	collector := takeOverCollection(len(input), percentWhileDecoding)
	defer collector.release()
	decodeNext := s.decoderOf(op, collector,
		func() []byte { return buffer },
		func() []byte { return bytes.Clone(input) },
		func() []byte { return s.otherInput(input) },
	)
	s.dumper.Reserve(expectedDumpSize(input))
	newNative := s.nativeConstructor()

	value := newNative()
	dumpValue := func(known []byte) ([]byte, error) {
		return s.dumpNative(value, func(ptr any) dump.Node { return s.dumper.DumpLike(ptr, known) })
	}
	first := s.callForData(wire.Decoded, func() ([]byte, error) {
		if err := decodeNext(value); err != nil {
			return nil, err
		}
		return dumpValue(nil)
	})
	if first.Failed {
		return []wire.Outcome{first}
	}
	first.Opaque = s.dumper.Opaque()
	outcomes := []wire.Outcome{first}
	if marked := s.dumper.Overlapping(); marked != nil {
		outcomes = append(outcomes, wire.Outcome{Step: wire.Overlapping, Data: marked})
	}
	if !bytes.Equal(buffer, input) {
		outcomes = append(outcomes, wire.Outcome{Step: wire.InputChanged, Data: bytes.Clone(buffer)})
	}

	// recordChange makes a dump, adds it to the outcomes if it differs from a known one, and returns it.
	recordChange := func(step wire.Step, known []byte, makeDump func(known []byte) ([]byte, error)) []byte {
		outcome := s.callForData(step, func() ([]byte, error) { return makeDump(known) })
		if bytes.Equal(outcome.Data, known) {
			return known
		}
		outcomes = append(outcomes, outcome)
		return outcome.Data
	}

	overwrite(buffer)
	latest := recordChange(wire.AfterOverwrite, first.Data, dumpValue)
	recordChange(wire.DecodedAgain, first.Data, func(known []byte) ([]byte, error) {
		second := newNative()
		if err := decodeNext(second); err != nil {
			return nil, err
		}
		return s.dumpNative(second, func(ptr any) dump.Node { return s.dumper.DumpBeside(ptr, known) })
	})
	// Only this call's effect on the first value matters. Its input has outcomes of its own.
	s.call(wire.AfterReuse, func() error { return decodeNext(newNative()) })
	recordChange(wire.AfterReuse, latest, dumpValue)
	s.previous = input
	return outcomes
}

// otherInput returns an input that the library is known to decode, and that is
// not the same bytes. A leading space moves every byte in a buffer that the
// library reuses, even when there is only one document.
func (s *session) otherInput(input []byte) []byte {
	if s.previous != nil {
		input = s.previous
	}
	if s.codec.OtherFormat {
		return bytes.Clone(input)
	}
	return slices.Concat([]byte(" "), input)
}

// decoderOf returns a function that decodes the next input each time. Unless they are
// for a stream, the inputs are made only when they are needed, since they may be large.
func (s *session) decoderOf(op wire.Op, c collector, inputs ...func() []byte) func(v any) error {
	if op == wire.StreamDecode {
		var all [][]byte
		for _, makeInput := range inputs {
			all = append(all, makeInput())
		}
		decoder := s.codec.NewDecoder(&messageReader{messages: s.messages(all), once: true})
		return func(v any) error {
			return c.call(func() error { return decoder.Decode(v) })
		}
	}
	return func(v any) error {
		input := inputs[0]()
		inputs = inputs[1:]
		return c.call(func() error { return s.codec.Unmarshal(input, v) })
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
