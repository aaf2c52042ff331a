// Code generated from the options and helpers in internal/catalog. DO NOT EDIT.

package std

import (
	"bytes"
	"encoding/json"
	"io"
	"sync"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// newOptions returns the library's options. They are applied to a copy of base.
func newOptions(base codec.Codec) *codec.Options {
	return &codec.Options{
		Names: []string{
			"EscapeHTML",
		},
		Configs: map[string][]string{
			"": {
				"EscapeHTML",
			},
			"noescape": {},
		},
		Codec: func(on codec.Enabled) codec.Codec { return newHelpers(on).apply(base, on) },
	}
}

// FromEnvironment returns the options that the worker was started with, for code that was rewritten to ask for them.
func FromEnvironment() *Helpers { return newHelpers(newOptions(codec.Codec{}).FromEnvironment()) }

// Helpers holds one set of options. Its methods are the functions that a rewrite adds to the user's code.
type Helpers struct {
	CallsSetEscapeHTML bool
}

func newHelpers(on codec.Enabled) *Helpers {
	h := new(Helpers)
	h.CallsSetEscapeHTML = !on["EscapeHTML"]
	return h
}

// apply returns c with helpers in the place of the functions that the options affect.
func (h *Helpers) apply(c codec.Codec, on codec.Enabled) codec.Codec {
	if !on["EscapeHTML"] {
		c.Marshal = h.marshalJSON
		c.MarshalIndent = h.marshalJSONIndent
		c.NewEncoder = func(stream io.Writer) codec.Encoder { return h.newJSONEncoder(stream) }
	}
	return c
}

// jsonSink is an encoder that keeps its own output.
type jsonSink struct {
	enc *json.Encoder
	out []byte
}

func (s *jsonSink) Write(p []byte) (int, error) {
	s.out = append(s.out, p...)
	return len(p), nil
}

var jsonSinks sync.Pool

// marshalJSON is Marshal without HTML escaping, which only an Encoder offers.
func (h *Helpers) marshalJSON(v any) ([]byte, error) {
	s, _ := jsonSinks.Get().(*jsonSink)
	if s == nil {
		s = new(jsonSink)
		s.enc = h.newJSONEncoder(s)
	}
	if err := s.enc.Encode(v); err != nil {
		return nil, err
	}
	out := bytes.TrimSuffix(s.out, []byte("\n"))
	s.out = nil
	jsonSinks.Put(s)
	return out, nil
}

func (h *Helpers) marshalJSONIndent(v any, prefix, indent string) ([]byte, error) {
	data, err := h.marshalJSON(v)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = json.Indent(&out, data, prefix, indent)
	return out.Bytes(), err
}

func (h *Helpers) newJSONEncoder(w io.Writer) *json.Encoder {
	enc := json.NewEncoder(w)
	if h.CallsSetEscapeHTML {
		enc.SetEscapeHTML(false)
	}
	return enc
}
