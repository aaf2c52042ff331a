package worker

import (
	"bytes"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// roundTripJSON takes each document into the target and back to JSON. The library
// does the half that the operation names, and the reference does the other.
func (s *session) roundTripJSON(op wire.Op, documents [][]byte) error {
	for _, document := range documents {
		var outcomes []wire.Outcome
		if op.Decodes() {
			outcomes = s.decodeThenWrite(op, document)
		} else {
			outcomes = s.buildThenEncode(op, document)
		}
		if err := s.host.sendOutcomes(outcomes); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) decodeThenWrite(op wire.Op, document []byte) []wire.Outcome {
	input, outcome := s.inputFor(op, document)
	if outcome.Failed {
		return []wire.Outcome{outcome}
	}
	native := s.nativeConstructor()()
	buffer := bytes.Clone(input.data)
	decoded := s.call(wire.Decoded, func() error {
		decode := s.decoderOf(op, collector{}, func() []byte { return buffer })
		return decode(native)
	})
	decoded.Data = input.data
	if decoded.Failed {
		return []wire.Outcome{decoded}
	}
	rewritten := s.callForData(wire.Rewritten, func() ([]byte, error) {
		ptr, err := s.fromNative(native)
		if err != nil {
			return nil, err
		}
		return s.reference.Write(ptr)
	})
	outcomes := []wire.Outcome{decoded, rewritten}
	if !bytes.Equal(buffer, input.data) {
		outcomes = append(outcomes, wire.Outcome{Step: wire.InputChanged})
	}
	return outcomes
}

func (s *session) buildThenEncode(op wire.Op, document []byte) []wire.Outcome {
	ptr, source := s.buildValue(document)
	if source.Failed {
		return []wire.Outcome{source}
	}
	outcomes := s.observeValue(op, call.Call{}, ptr, func() int { return s.repeatsForMaps(1) })
	outcomes[0] = source // which has no dump
	return outcomes
}
