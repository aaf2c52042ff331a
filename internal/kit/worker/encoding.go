package worker

import (
	"bytes"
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

func (w *worker) observeEncoding(op wire.Op, document []byte, repeats int) []wire.Outcome {
	ptr, source := w.source(document)
	if source.Failed {
		return []wire.Outcome{source}
	}
	return w.observeValue(op, ptr, func() int { return w.repeatsForMaps(repeats) })
}

// observeValue encodes a value repeatedly, by pointer and by value. How often
// is asked once the value has been dumped.
func (w *worker) observeValue(op wire.Op, ptr any, howOften func() int) []wire.Outcome {
	source := wire.Outcome{Step: wire.Source, Data: bytes.Clone(w.dumper.Dump(ptr))}
	source.Maps = len(w.dumper.Maps) > 0
	outcomes := []wire.Outcome{source}
	if w.codec.Binary {
		outcomes = append(outcomes, w.roundTrip(op, ptr)...)
	} else {
		value := ptr // a library with a form of its own has only one way to be called
		if w.codec.Form == nil {
			value = reflect.ValueOf(ptr).Elem().Interface()
		}
		repeats := howOften()
		outcomes = slices.Concat(outcomes, w.variants(op, wire.ByPointer, ptr, repeats), w.variants(op, wire.ByValue, value, (repeats+1)/2))
	}
	if after := w.dumper.Dump(ptr); !bytes.Equal(after, source.Data) {
		outcomes = append(outcomes, wire.Outcome{Step: wire.SourceChanged, Data: after})
	}
	return outcomes
}

// roundTrip encodes a value in a binary format, and decodes it again.
func (w *worker) roundTrip(op wire.Op, ptr any) []wire.Outcome {
	outcomes := w.variants(op, wire.ByPointer, ptr, 2)
	if outcomes[0].Failed {
		return outcomes
	}
	return append(outcomes, w.callFor(wire.RoundTrip, func() ([]byte, error) {
		own := w.newOwn()()
		if err := w.codec.Unmarshal(outcomes[0].Data, own); err != nil {
			return nil, err
		}
		dumped, err := w.dumpOwn(own, w.dumper.Dump)
		return bytes.Clone(dumped), err
	}))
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
	var recent []*byte // the starts of the last outputs, which keeps them from the collector
	for range repeats {
		outcome := w.callFor(step, func() ([]byte, error) {
			own, err := w.toOwn(v)
			if err != nil {
				return nil, err
			}
			return encode(own)
		})
		if outcome.Failed {
			return append(outcomes, outcome)
		}
		output := outcome.Data
		if !slices.ContainsFunc(outcomes, func(o wire.Outcome) bool { return bytes.Equal(o.Data, output) }) {
			outcome.Data = bytes.Clone(output)
			outcomes = append(outcomes, outcome)
		}
		if len(output) > 0 {
			if slices.Contains(recent, &output[0]) {
				return append(outcomes, wire.Outcome{Step: wire.OutputShared})
			}
			recent = append(recent[max(len(recent)-16, 0):], &output[0])
		}
		if len(outcomes) == maxVariants {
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
