package worker

import (
	"encoding/json"

	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// source builds the value to encode with encoding/json, so that every library
// gets the same one whatever its own decoder does.
func (w *worker) source(document []byte) (any, wire.Outcome) {
	ptr := w.newValue()
	return ptr, w.call(wire.Source, func() error { return json.Unmarshal(document, ptr) })
}

// newOwn returns the function that makes what the library decodes into.
func (w *worker) newOwn() func() any {
	if w.codec.Form == nil {
		return w.newValue
	}
	return w.codec.Form.New(w.newValue())
}

// toOwn returns what the library encodes for a pointer to the target.
func (w *worker) toOwn(ptr any) (any, error) {
	if w.codec.Form == nil {
		return ptr, nil
	}
	return w.codec.Form.From(ptr)
}

// toTarget returns a pointer to the target that a decoded value stands for.
func (w *worker) toTarget(own any) (any, error) {
	if w.codec.Form == nil {
		return own, nil
	}
	ptr := w.newValue()
	return ptr, w.codec.Form.To(own, ptr)
}

func (w *worker) dumpOwn(own any, with func(any) dump.Node) ([]byte, error) {
	ptr, err := w.toTarget(own)
	if err != nil {
		return nil, err
	}
	return with(ptr), nil
}

// ownValue returns what the library encodes for a document.
func (w *worker) ownValue(document []byte) (own any, outcome wire.Outcome) {
	ptr, outcome := w.source(document)
	if !outcome.Failed {
		outcome = w.call(wire.Source, func() (err error) {
			own, err = w.toOwn(ptr)
			return err
		})
	}
	return own, outcome
}

// transcode returns a binary format's own encoding of a document as its data.
func (w *worker) transcode(document []byte) wire.Outcome {
	own, outcome := w.ownValue(document)
	if outcome.Failed {
		return outcome
	}
	return w.callFor(wire.Transcoded, func() ([]byte, error) { return w.codec.Marshal(own) })
}
