package worker

import (
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A native value is what the library itself decodes into and encodes. For most
// libraries that is a pointer to the target. One with a [codec.Form] has a type
// of its own, such as a generated message, and is converted off the clock.

// buildValue returns a pointer to a document's value. The reference builds it,
// so that every library encodes the same one whatever its own decoder does.
func (s *session) buildValue(document []byte) (any, wire.Outcome) {
	ptr := s.target.New()
	return ptr, s.call(wire.Source, func() error { return s.reference.Build(document, ptr) })
}

// buildNative returns the native value that the library encodes for a document.
func (s *session) buildNative(document []byte) (native any, outcome wire.Outcome) {
	ptr, outcome := s.buildValue(document)
	if outcome.Failed {
		return nil, outcome
	}
	return s.convert(ptr)
}

// convert is like toNative, with an outcome in place of an error.
func (s *session) convert(ptr any) (native any, outcome wire.Outcome) {
	outcome = s.call(wire.Converted, func() (err error) {
		native, err = s.toNative(ptr)
		return err
	})
	return native, outcome
}

// nativeConstructor returns the function that makes an empty native value.
func (s *session) nativeConstructor() func() any {
	if s.codec.Form == nil {
		return s.target.New
	}
	return s.codec.Form.New(s.target.New())
}

// toNative converts a pointer to the target into a native value.
func (s *session) toNative(ptr any) (any, error) {
	if s.codec.Form == nil {
		return ptr, nil
	}
	return s.codec.Form.From(ptr)
}

// fromNative converts a native value into a pointer to the target.
func (s *session) fromNative(native any) (any, error) {
	if s.codec.Form == nil {
		return native, nil
	}
	ptr := s.target.New()
	return ptr, s.codec.Form.To(native, ptr)
}

// expectedDumpSize returns about how large the dump of a document's value is, if the target has a field for every key.
func expectedDumpSize(document []byte) int { return len(document) * 3 / 2 }

// dumpNative converts a native value, and dumps it with one of a dumper's methods.
func (s *session) dumpNative(native any, dumpWith func(ptr any) dump.Node) ([]byte, error) {
	ptr, err := s.fromNative(native)
	if err != nil {
		return nil, err
	}
	return dumpWith(ptr), nil
}

// transcode returns an outcome whose data is another format's own encoding of a document.
func (s *session) transcode(document []byte) wire.Outcome {
	native, outcome := s.buildNative(document)
	if outcome.Failed {
		return outcome
	}
	return s.callForData(wire.Transcoded, func() ([]byte, error) { return s.codec.Marshal(native) })
}
