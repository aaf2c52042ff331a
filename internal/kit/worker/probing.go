package worker

import (
	"bytes"
	"encoding/json"
	"runtime/debug"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/caller"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// probe sends the outcomes of each probe. It observes less of a probe than
// observe does of a document, since there are thousands.
func (s *session) probe(op wire.Op, blobs [][]byte) error {
	for parts := range slices.Chunk(blobs, probe.BlobsPerProbe) {
		p, err := probe.FromBlobs(parts)
		if err != nil {
			return err
		}
		if err := s.host.sendOutcomes(s.observeProbe(op, p)); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) observeProbe(op wire.Op, p probe.Probe) []wire.Outcome {
	if !s.offers(op, p.Call) {
		return []wire.Outcome{{Step: wire.Inapplicable}}
	}
	switch {
	case op == wire.Valid:
		return []wire.Outcome{s.caller.Valid(p.Input)}
	case p.Call.Option.Reformats():
		return []wire.Outcome{s.caller.Reformat(p.Call, p.Input)}
	case op.Decodes() && p.Call.Script.Calls > 0:
		return s.caller.RunDecoder(p.Call, p.Input)
	}

	ptr := s.target.New()
	built := s.call(wire.Source, func() error { return s.buildProbe(p, ptr) })
	switch {
	case built.Failed:
		return []wire.Outcome{built}
	case op.Decodes():
		return s.probeDecoding(op, p, ptr)
	case s.codec.OtherFormat:
		return s.probeOtherFormat(op, p, ptr)
	}
	return s.probeEncoding(op, p, ptr)
}

// probeOtherFormat is like probeEncoding, and adds what JSON makes of the value if that is something else.
// Where JSON changes a value, as it does invalid UTF-8, another format may too. It still may not refuse it.
func (s *session) probeOtherFormat(op wire.Op, p probe.Probe, ptr any) []wire.Outcome {
	throughJSON := s.throughJSON(ptr)
	if throughJSON.Failed {
		return []wire.Outcome{{Step: wire.Inapplicable}}
	}
	outcomes := s.probeEncoding(op, p, ptr)
	if source := outcomes[0]; bytes.Equal(throughJSON.Data, source.Data) {
		return outcomes
	}
	return append(outcomes, throughJSON)
}

// offers reports whether the library has all that a call needs. One that panics
// as a stream is set up does have it, and the call itself will show that.
func (s *session) offers(op wire.Op, how call.Call) bool {
	offers := true
	attempt("", func() error {
		offers = s.caller.Offers(op, how)
		return nil
	})
	return offers
}

// buildProbe makes a probe's value: the reference reads its base, and then its edits are applied.
func (s *session) buildProbe(p probe.Probe, ptr any) error {
	if len(p.Base) > 0 {
		if err := s.reference.Build(p.Base, ptr); err != nil {
			return err
		}
	}
	return probe.Probe{Edits: p.Edits}.Build(ptr, s.implementations)
}

// probeEncoding encodes a probe's value, which ptr points at.
func (s *session) probeEncoding(op wire.Op, p probe.Probe, ptr any) []wire.Outcome {
	if slices.ContainsFunc(p.Edits, func(edit probe.Edit) bool { return edit.Value.Kind == probe.Cycle }) {
		defer debug.SetMaxStack(debug.SetMaxStack(maxStackForCycle))
	}
	if p.Call.Script.Calls > 0 {
		source := s.sourceOf(ptr)
		return append([]wire.Outcome{source}, s.caller.RunEncoder(p.Call, ptr)...)
	}
	repeats := 1
	if p.Ordered {
		repeats = orderTrials
	}
	outcomes := s.observeValue(op, p.Call, ptr, func() int { return repeats })

	byPointer := &outcomes[1]
	if op == wire.Encode && byPointer.Step == wire.ByPointer && byPointer.Failed && !byPointer.Panicked {
		byPointer.Error.PassedOn = s.passedOn(func() (library, standard error) {
			native, _ := s.toNative(ptr) // which has just succeeded
			_, library = s.codec.Marshal(native)
			_, standard = s.reference.Write(ptr)
			return library, standard
		})
	}
	return outcomes
}

// probeDecoding decodes a probe's input into its value, which ptr points at.
func (s *session) probeDecoding(op wire.Op, p probe.Probe, ptr any) []wire.Outcome {
	buffer := slices.Clip(bytes.Clone(p.Input))
	var native any
	dumpValue := func() ([]byte, error) { return s.caller.DumpNative(native) }
	first := s.callForData(wire.Decoded, func() (_ []byte, err error) {
		native, err = s.probeDestination(p, ptr)
		if err != nil {
			return nil, err
		}
		if err := s.caller.Decode(op, p.Call, buffer, native); err != nil {
			return nil, err
		}
		return dumpValue()
	})
	if first.Failed && !first.Panicked && json.Valid(p.Input) {
		if op == wire.Decode {
			first.Error.PassedOn = s.passedOn(func() (library, standard error) {
				library = s.codec.Unmarshal(bytes.Clone(p.Input), s.nativeConstructor()())
				return library, s.reference.Build(bytes.Clone(p.Input), s.target.New())
			})
		}
		return []wire.Outcome{first, s.callForData(wire.LeftByError, dumpValue)}
	}
	outcomes := []wire.Outcome{first}
	if first.Failed {
		return outcomes
	}
	if !bytes.Equal(buffer, p.Input) {
		outcomes = append(outcomes, wire.Outcome{Step: wire.InputChanged, Data: bytes.Clone(buffer)})
	}
	overwrite(buffer)
	after := s.callForData(wire.AfterOverwrite, dumpValue)
	if !bytes.Equal(after.Data, first.Data) {
		outcomes = append(outcomes, after)
	}
	return outcomes
}

// passedOn returns [wire.Identity.PassedOn] for a call that has failed. Only within one process
// can errors be compared as errors.Is does, so repeat makes the call again, and the reference's too.
func (s *session) passedOn(repeat func() (library, standard error)) (found string) {
	s.call("", func() error {
		found = caller.PassedOn(repeat())
		return nil
	})
	return found
}

// probeDestination returns the native value that a probe is decoded into: an
// empty one, or the probe's own value if it has one.
func (s *session) probeDestination(p probe.Probe, ptr any) (any, error) {
	if len(p.Base) == 0 && len(p.Edits) == 0 {
		return s.nativeConstructor()(), nil
	}
	return s.toNative(ptr)
}

// throughJSON dumps the value that the reference reads back from what it writes for one.
func (s *session) throughJSON(ptr any) wire.Outcome {
	readBack := s.target.New()
	return s.callForData(wire.ThroughJSON, func() ([]byte, error) {
		document, err := s.reference.Write(ptr)
		if err != nil {
			return nil, err
		}
		if err := s.reference.Build(document, readBack); err != nil {
			return nil, err
		}
		return bytes.Clone(s.dumper.Dump(readBack)), nil
	})
}
