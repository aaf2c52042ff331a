package worker

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

const (
	// orderTrials is how often maps of one type are encoded. Go walks a map of
	// two entries in the same order 7 times in 8, so an encoder that does not
	// sort goes unnoticed with a chance of (7/8)^128, less than one in a million.
	orderTrials = 128
	// maxVariants bounds the distinct outputs that are reported for one call.
	maxVariants = 4
)

// observeEncoding encodes a document's value repeatedly, by pointer and by value.
func (w *worker) observeEncoding(op wire.Op, document []byte, repeats int) []wire.Outcome {
	ptr, source := w.source(document)
	if source.Failed {
		return []wire.Outcome{source}
	}
	source.Data = w.dumper.Dump(ptr)
	repeats = w.repeatsForMaps(repeats)
	return slices.Concat(
		[]wire.Outcome{source},
		w.variants(op, wire.ByPointer, ptr, repeats),
		w.variants(op, wire.ByValue, reflect.ValueOf(ptr).Elem().Interface(), repeats),
	)
}

// source builds the value to encode with encoding/json, so that every library
// gets the same one whatever its own decoder does.
func (w *worker) source(document []byte) (any, wire.Outcome) {
	ptr := w.newValue()
	return ptr, w.call(wire.Source, func() error { return json.Unmarshal(document, ptr) })
}

// repeatsForMaps raises repeats until every type of map in the value that was
// just dumped has had its trials.
func (w *worker) repeatsForMaps(repeats int) int {
	for t, count := range w.dumper.Maps {
		missing := orderTrials - w.mapTrials[t]
		repeats = max(repeats, (missing+count-1)/count)
	}
	for t, count := range w.dumper.Maps {
		w.mapTrials[t] += count * repeats
	}
	return repeats
}

// variants encodes v up to repeats times and returns the distinct outcomes.
func (w *worker) variants(op wire.Op, step wire.Step, v any, repeats int) []wire.Outcome {
	encode := w.encoderOf(op)
	var outcomes []wire.Outcome
	var previous []byte
	for range repeats {
		var output []byte
		outcome := w.call(step, func() (err error) {
			output, err = encode(v)
			return err
		})
		if outcome.Failed {
			return append(outcomes, outcome)
		}
		if !slices.ContainsFunc(outcomes, func(o wire.Outcome) bool { return bytes.Equal(o.Data, output) }) {
			outcome.Data = bytes.Clone(output)
			outcomes = append(outcomes, outcome)
		}
		// previous is still in use, so the collector cannot have recycled it.
		if len(output) > 0 && len(previous) > 0 && &output[0] == &previous[0] {
			return append(outcomes, wire.Outcome{Step: wire.OutputShared})
		}
		if previous = output; len(outcomes) == maxVariants {
			break
		}
	}
	return outcomes
}

func (w *worker) encoderOf(op wire.Op) func(v any) ([]byte, error) {
	if op == wire.Encode {
		return w.codec.Marshal
	}
	var stream bytes.Buffer
	encoder := w.codec.NewEncoder(&stream)
	return func(v any) ([]byte, error) {
		stream.Reset()
		err := encoder.Encode(v)
		return bytes.Clone(stream.Bytes()), err
	}
}
