package worker

import (
	"bytes"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// roundTripJSON takes each document into the target and back to JSON. The library
// does the half that the operation names, and the reference does the other.
func (s *session) roundTripJSON(request wire.Request, documents [][]byte) error {
	for _, document := range documents {
		var outcomes []wire.Outcome
		switch {
		case !request.Op.Decodes():
			outcomes = s.buildThenEncode(request.Op, document)
		case request.OwnFormat:
			outcomes = s.decodeThenWrite(request.Op, document)
		default:
			outcomes = s.decodeDocumentThenWrite(request.Op, document)
		}
		if err := s.host.sendOutcomes(outcomes); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) decodeDocumentThenWrite(op wire.Op, document []byte) []wire.Outcome {
	input, outcome := s.inputFor(op, document)
	if outcome.Failed {
		return []wire.Outcome{outcome}
	}
	return s.decodeThenWrite(op, input.data)
}

func (s *session) decodeThenWrite(op wire.Op, input []byte) []wire.Outcome {
	native := s.nativeConstructor()()
	buffer := bytes.Clone(input)
	decoded := s.call(wire.Decoded, func() error {
		decode := s.decoderOf(op, collector{}, func() []byte { return buffer })
		return decode(native)
	})
	decoded.Data = input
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
	if !bytes.Equal(buffer, input) {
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
