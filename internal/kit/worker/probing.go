package worker

import (
	"bytes"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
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
	ptr := s.target.New()
	built := s.call(wire.Source, func() error { return s.buildProbe(p, ptr) })
	switch {
	case built.Failed:
		return []wire.Outcome{built}
	case op.Decodes():
		return s.probeDecoding(op, p, ptr)
	case s.codec.Binary && !s.survivesJSON(ptr):
		return []wire.Outcome{{Step: wire.Inapplicable}}
	case p.Ordered:
		return s.observeValue(op, ptr, func() int { return orderTrials })
	}
	return s.observeValue(op, ptr, func() int { return 1 })
}

// buildProbe makes a probe's value: the reference reads its base, and then its edits are applied.
func (s *session) buildProbe(p probe.Probe, ptr any) error {
	if len(p.Base) > 0 {
		if err := s.reference.Build(p.Base, ptr); err != nil {
			return err
		}
	}
	return probe.Probe{Edits: p.Edits}.Build(ptr)
}

// probeDecoding decodes a probe's input into its value, which ptr points at.
func (s *session) probeDecoding(op wire.Op, p probe.Probe, ptr any) []wire.Outcome {
	buffer := slices.Clip(bytes.Clone(p.Input))
	var native any
	dumpValue := func() ([]byte, error) { return s.dumpNative(native, s.dumper.Dump) }
	first := s.callForData(wire.Decoded, func() (_ []byte, err error) {
		native, err = s.probeDestination(p, ptr)
		if err != nil {
			return nil, err
		}
		if err := s.decodeProbe(op, buffer, native); err != nil {
			return nil, err
		}
		return dumpValue()
	})
	first.Data = bytes.Clone(first.Data)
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

// probeDestination returns the native value that a probe is decoded into: an
// empty one, or the probe's own value if it has one.
func (s *session) probeDestination(p probe.Probe, ptr any) (any, error) {
	if len(p.Base) == 0 && len(p.Edits) == 0 {
		return s.nativeConstructor()(), nil
	}
	return s.toNative(ptr)
}

// decodeProbe gives a stream's decoder one byte at a time, so that its buffer
// ends at every place in the input.
func (s *session) decodeProbe(op wire.Op, input []byte, native any) error {
	if op != wire.StreamDecode {
		return s.codec.Unmarshal(input, native)
	}
	reader := &messageReader{messages: s.messages([][]byte{input}), once: true, bytewise: true}
	return s.codec.NewDecoder(reader).Decode(native)
}

// survivesJSON reports whether the reference reads back the value that it wrote.
func (s *session) survivesJSON(ptr any) bool {
	readBack := s.target.New()
	outcome := s.callForData(wire.Source, func() ([]byte, error) {
		document, err := s.reference.Write(ptr)
		if err != nil {
			return nil, err
		}
		if err := s.reference.Build(document, readBack); err != nil {
			return nil, err
		}
		return bytes.Clone(s.dumper.Dump(readBack)), nil
	})
	return !outcome.Failed && bytes.Equal(outcome.Data, s.dumper.Dump(ptr))
}
