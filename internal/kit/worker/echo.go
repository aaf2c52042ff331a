package worker

import (
	"bytes"
	"encoding/json"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// echo takes each document through the target and back to JSON. The library does
// the operation, and encoding/json the other half.
func (w *worker) echo(op wire.Op, documents [][]byte) error {
	for _, document := range documents {
		var outcomes []wire.Outcome
		if op.Decodes() {
			outcomes = w.echoDecoding(op, document)
		} else if ptr, source := w.source(document); source.Failed {
			outcomes = []wire.Outcome{source}
		} else {
			outcomes = append([]wire.Outcome{source}, w.observeValue(op, ptr, func() int { return w.repeatsForMaps(1) })[1:]...)
		}
		if err := w.sendOutcomes(outcomes); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) echoDecoding(op wire.Op, document []byte) []wire.Outcome {
	input, outcome := w.inputFor(op, document)
	if outcome.Failed {
		return []wire.Outcome{outcome}
	}
	own, buffer := w.newOwn()(), bytes.Clone(input.data)
	decoded := w.call(wire.Decoded, func() error { return w.decoderOf(op, [][]byte{buffer})(own) })
	if decoded.Data = input.data; decoded.Failed {
		return []wire.Outcome{decoded}
	}
	outcomes := []wire.Outcome{decoded, w.callFor(wire.Rewritten, func() ([]byte, error) {
		ptr, err := w.toTarget(own)
		if err != nil {
			return nil, err
		}
		return json.Marshal(ptr)
	})}
	if !bytes.Equal(buffer, input.data) {
		outcomes = append(outcomes, wire.Outcome{Step: wire.InputChanged})
	}
	return outcomes
}
