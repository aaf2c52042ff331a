package worker

import (
	"bytes"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// results sends what the timed call makes of the first few loaded documents now.
func (s *session) results(count int) error {
	b := s.loaded
	for _, input := range b.pool.firstInputs[:count] {
		if b.copiesInput {
			input.data = bytes.Clone(input.data)
		}
		_, outcome := s.resultOf(b.op, wire.Result, s.observedCallOn(b.op, input))
		if err := s.host.sendOutcomes([]wire.Outcome{outcome}); err != nil {
			return err
		}
	}
	return nil
}

// observedCallOn returns the timed call for one input. Unlike that, it keeps what a stream's encoder writes.
func (s *session) observedCallOn(op wire.Op, input item) callFunc {
	inputs := []item{input}
	if op.Decodes() {
		return s.decodeCall(wire.Request{Op: op}, inputs)
	}
	return s.encodeCall(op, inputs)
}

// resultOf makes a call, and returns what that returned and an outcome to compare: a dump of a
// decoded value, or encoded JSON. A binary format's bytes are decoded again and dumped.
func (s *session) resultOf(op wire.Op, step wire.Step, c callFunc) (returned item, outcome wire.Outcome) {
	outcome = s.callForData(step, func() (data []byte, err error) {
		returned, err = c(0)
		switch {
		case err != nil:
			return nil, err
		case op.Decodes():
			data, err = s.dumpNative(returned.value, s.dumper.Dump)
		case s.codec.Binary:
			data, err = s.dumpBinary(returned.data)
		default:
			data = returned.data
		}
		return bytes.Clone(data), err
	})
	return returned, outcome
}

// sameResult reports whether two results agree. Unless they are dumps, they may have their
// bytes in any order, since a map's entries may.
func sameResult(areDumps bool, a, b wire.Outcome) bool {
	if a.Failed || b.Failed || areDumps {
		return a.Failed == b.Failed && bytes.Equal(a.Data, b.Data)
	}
	return bytes.Equal(a.Data, b.Data) || wire.CountBytes(a.Data) == wire.CountBytes(b.Data)
}
