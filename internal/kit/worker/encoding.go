package worker

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

const (
	// orderTrials is how often maps of one type are encoded. Go walks a map of
	// two entries in the same order 7 times in 8, so an encoder that does not
	// sort goes unnoticed with a chance of (7/8)^128, less than one in a million.
	orderTrials = 128
	// maxVariants bounds the distinct outputs that are reported for one call.
	maxVariants = 4
	// recentOutputs is how many earlier outputs a new one is tested against for shared memory.
	recentOutputs = 17
	// For a large output, those two are lower, since each that is held takes its size in memory.
	maxLargeVariants   = 2
	recentLargeOutputs = 1
	// mostRepeatedBytes ends the repeats for a huge value, unless they are needed for its maps.
	mostRepeatedBytes = 16 << 20
)

// observeEncoding returns the outcomes of encoding one document's value at least repeats times.
func (s *session) observeEncoding(op wire.Op, document []byte, repeats int) []wire.Outcome {
	ptr, source := s.buildValue(document)
	if source.Failed {
		return []wire.Outcome{source}
	}
	s.dumper.Reserve(expectedDumpSize(document))
	return s.observeValue(op, call.Call{}, ptr, func() int { return s.repeatsForMaps(repeats) })
}

// observeValue encodes a value repeatedly, by pointer and by value. The number
// of repeats is a function, because it may depend on what the value's dump finds.
func (s *session) observeValue(op wire.Op, how call.Call, ptr any, repeats func() int) []wire.Outcome {
	source := s.sourceOf(ptr)
	outcomes := []wire.Outcome{source}
	collector := takeOverCollection(len(source.Data), percentWhileEncoding)
	defer collector.release()
	newEncoder := func() func(any) ([]byte, error) {
		encode := s.caller.Encoder(op, how)
		return func(native any) (output []byte, err error) {
			err = collector.call(func() error {
				output, err = encode(native)
				return err
			})
			return output, err
		}
	}
	if s.codec.OtherFormat {
		outcomes = append(outcomes, s.roundTripOtherFormat(op, ptr)...)
	} else {
		// A library with a form of its own has only one way to be called, and a message must not be copied.
		value := ptr
		if s.codec.Form == nil && !shape.IsMessage(s.targetType()) {
			value = reflect.ValueOf(ptr).Elem().Interface()
		}
		n := repeats()
		byPointer := s.distinctOutputs(newEncoder(), wire.ByPointer, ptr, n, nil)
		byValue := s.distinctOutputs(newEncoder(), wire.ByValue, value, (n+1)/2, byPointer)
		outcomes = slices.Concat(outcomes, byPointer, byValue)
	}
	if after := s.dumper.DumpLike(ptr, source.Data); !bytes.Equal(after, source.Data) {
		outcomes = append(outcomes, wire.Outcome{Step: wire.SourceChanged, Data: after})
	}
	return outcomes
}

// sourceOf dumps a value that is about to be encoded.
func (s *session) sourceOf(ptr any) wire.Outcome {
	source := wire.Outcome{Step: wire.Source, Data: s.dumper.DumpLike(ptr, nil)}
	source.Maps = len(s.dumper.Maps()) > 0
	return source
}

// roundTripOtherFormat encodes a value in the library's own format, and decodes it again.
func (s *session) roundTripOtherFormat(op wire.Op, ptr any) []wire.Outcome {
	_, converted := s.convert(ptr)
	if converted.Failed {
		return []wire.Outcome{converted}
	}
	outcomes := s.distinctOutputs(s.caller.Encoder(op, call.Call{}), wire.ByPointer, ptr, 2, nil)
	if outcomes[0].Failed {
		return outcomes
	}
	output := outcomes[0].Data
	outcomes = append(outcomes, s.callForData(wire.RoundTrip, func() ([]byte, error) {
		dumped, err := s.dumpReadBack(output, s.dumper)
		return bytes.Clone(dumped), err
	}))
	if s.codec.Form != nil {
		outcomes = append(outcomes, converted)
	}
	if s.codec.OtherReader == nil {
		return outcomes
	}
	read := s.call(wire.RefusedByOthers, func() error { return s.codec.OtherReader(output, s.nativeConstructor()()) })
	if read.Failed {
		outcomes = append(outcomes, wire.Outcome{Step: wire.RefusedByOthers, Data: []byte(read.Message)})
	}
	return outcomes
}

// dumpReadBack dumps the value that another format reads from its own bytes.
func (s *session) dumpReadBack(data []byte, dumper Dumper) ([]byte, error) {
	native := s.nativeConstructor()()
	if err := s.codec.Unmarshal(data, native); err != nil {
		return nil, err
	}
	return s.dumpNative(native, dumper.Dump)
}

// repeatsForMaps returns how often to encode the value that was just dumped: at
// least repeats times, and enough for every type of map in it to reach orderTrials.
func (s *session) repeatsForMaps(repeats int) int {
	maps := s.dumper.Maps()
	for t, count := range maps {
		missing := orderTrials - s.mapTrials[t]
		repeats = max(repeats, (missing+count-1)/count)
	}
	for t, count := range maps {
		s.mapTrials[t] += count * repeats
	}
	return repeats
}

// distinctOutputs encodes v up to repeats times, and returns an outcome for each
// distinct output. It stops at a failure, or at an output in the memory of an earlier one.
// An output that one of the known outcomes has already is not copied again.
func (s *session) distinctOutputs(
	encode func(any) ([]byte, error), step wire.Step, v any, repeats int, known []wire.Outcome,
) []wire.Outcome {
	var outcomes []wire.Outcome
	// Holding the first byte of an output keeps the collector from reusing its memory.
	var recent []*byte
	written := 0
	for n := 0; n < repeats && (n < 2 || written < mostRepeatedBytes || len(s.dumper.Maps()) > 0); n++ {
		outcome := s.callForData(step, func() ([]byte, error) {
			native, err := s.toNative(v)
			if err != nil {
				return nil, err
			}
			return encode(native)
		})
		if outcome.Failed {
			return append(outcomes, outcome)
		}
		output := outcome.Data
		written += len(output)
		if !s.codec.OtherFormat {
			outcome.Data = s.reference.Canonical(output)
		}
		if indexOfData(outcomes, outcome.Data) < 0 {
			outcome.Data = copyUnlessKnown(outcome.Data, known)
			outcomes = append(outcomes, outcome)
		}
		mostVariants, mostRecent := maxVariants, recentOutputs
		if len(output) >= wire.LargeDocument {
			mostVariants, mostRecent = maxLargeVariants, recentLargeOutputs
		}
		if len(output) > 0 {
			if slices.Contains(recent, &output[0]) {
				return append(outcomes, wire.Outcome{Step: wire.OutputShared})
			}
			if len(recent) >= mostRecent {
				recent = slices.Delete(recent, 0, 1)
			}
			recent = append(recent, &output[0])
		}
		if len(outcomes) >= mostVariants {
			break
		}
	}
	return outcomes
}

// indexOfData returns the index of the first outcome that has the data, or -1.
func indexOfData(outcomes []wire.Outcome, data []byte) int {
	return slices.IndexFunc(outcomes, func(o wire.Outcome) bool { return bytes.Equal(o.Data, data) })
}

// copyUnlessKnown returns the data in memory that the library cannot change.
func copyUnlessKnown(data []byte, known []wire.Outcome) []byte {
	i := indexOfData(known, data)
	if i < 0 {
		return bytes.Clone(data)
	}
	return known[i].Data
}
