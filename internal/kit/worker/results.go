package worker

import (
	"bytes"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// results sends what the timed call makes of the first few loaded documents now.
func (s *session) results(count int) error {
	b := s.loaded
	for i, input := range b.pool.firstInputs[:count] {
		if b.copiesInput {
			input = input.withOwnData()
		}
		c := b.timedStreamCall(i)
		if c == nil {
			c = s.observedCallOn(b.op, input)
		}
		_, outcome := s.resultOf(b.op, wire.Result, c)
		if err := s.host.sendOutcomes([]wire.Outcome{outcome}); err != nil {
			return err
		}
	}
	return nil
}

// timedStreamCall returns a call on a document with the very Decoder or Encoder that is timed, since
// that may be what goes wrong. It is nil for other operations, and if a Decoder is too far from the document.
func (b *benchmark) timedStreamCall(document int) callFunc {
	const mostSkipped = 2000
	shards := b.pool.shards
	s, index := shards[document%len(shards)], document/len(shards)
	ahead := (index - s.position + s.size) % s.size
	switch {
	case b.op == wire.StreamEncode:
		return func(int) (item, error) {
			s.output.kept = new(bytes.Buffer)
			defer func() { s.output.kept = nil }()
			_, err := s.call(index)
			return item{data: s.output.kept.Bytes()}, err
		}
	case b.op == wire.StreamDecode && ahead <= mostSkipped:
		return func(int) (item, error) {
			if err := s.run(ahead); err != nil {
				return item{}, err
			}
			return s.call(s.next())
		}
	}
	return nil
}

// A discarder is the writer of a timed Encoder. It is like io.Discard, except while a result is asked for.
type discarder struct{ kept *bytes.Buffer }

func (d *discarder) Write(p []byte) (int, error) {
	if d.kept != nil {
		return d.kept.Write(p)
	}
	return len(p), nil
}

func (d *discarder) WriteString(text string) (int, error) {
	if d.kept != nil {
		return d.kept.WriteString(text)
	}
	return len(text), nil
}

// observedCallOn returns the timed call for one input. Unlike that, it keeps what a stream's encoder writes.
func (s *session) observedCallOn(op wire.Op, input item) callFunc {
	inputs := []item{input}
	if op.Decodes() {
		return s.decodeCall(wire.Request{Op: op}, inputs)
	}
	return s.encodeCall(op, inputs)
}

// resultOf makes a call, and returns what that returned and an outcome to compare.
func (s *session) resultOf(op wire.Op, step wire.Step, c callFunc) (returned item, outcome wire.Outcome) {
	outcome = s.callForData(step, func() (data []byte, err error) {
		returned, err = c(0)
		if err != nil {
			return nil, err
		}
		data, err = s.comparableData(op, returned, s.dumper)
		return bytes.Clone(data), err
	})
	return returned, outcome
}

// comparableData returns encoded JSON as it is, and a dump of a decoded value. The bytes of
// another format are decoded again and dumped, since they may have a map in any order.
func (s *session) comparableData(op wire.Op, returned item, dumper Dumper) ([]byte, error) {
	switch {
	case op.Decodes():
		return s.dumpNative(returned.value, dumper.Dump)
	case s.codec.OtherFormat:
		return s.dumpReadBack(returned.data, dumper)
	default:
		return returned.data, nil
	}
}

// sameResult reports whether two results from [session.comparableData] agree.
// Unless they are dumps, they may have their keys in any order, since a map may.
func (s *session) sameResult(op wire.Op, a, b wire.Outcome) bool {
	areDumps := op.Decodes() || s.codec.OtherFormat
	if a.Failed || b.Failed || areDumps {
		return a.Failed == b.Failed && bytes.Equal(a.Data, b.Data)
	}
	return bytes.Equal(a.Data, b.Data) || wire.FingerprintJSON(a.Data) == wire.FingerprintJSON(b.Data)
}
