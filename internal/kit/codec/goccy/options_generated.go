// Code generated from the options and helpers in internal/catalog. DO NOT EDIT.

package goccy

import (
	"bytes"
	"io"

	gojson "github.com/goccy/go-json"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// newOptions returns the library's options. They are applied to a copy of base.
func newOptions(base codec.Codec) *codec.Options {
	return &codec.Options{
		Names: []string{
			"DisableHTMLEscape",
			"DisableNormalizeUTF8",
			"UnorderedMap",
			"OptimizeFieldOrder",
			"DecodeNoCopyString",
			"DecodeFieldPriorityFirstWin",
		},
		Configs: map[string][]string{
			"": {},
			"fast": {
				"DisableHTMLEscape",
				"DisableNormalizeUTF8",
				"UnorderedMap",
			},
			"fastest": {
				"DisableHTMLEscape",
				"DisableNormalizeUTF8",
				"UnorderedMap",
				"OptimizeFieldOrder",
				"DecodeNoCopyString",
			},
		},
		Codec: func(on codec.Enabled) codec.Codec { return newHelpers(on).apply(base, on) },
	}
}

// FromEnvironment returns the options that the worker was started with, for code that was rewritten to ask for them.
func FromEnvironment() *Helpers { return newHelpers(newOptions(codec.Codec{}).FromEnvironment()) }

// Helpers holds one set of options. Its methods are the functions that a rewrite adds to the user's code.
type Helpers struct {
	Options        []gojson.EncodeOptionFunc
	EncoderOptions []gojson.EncodeOptionFunc
	KeepsHTML      bool
	DecodeOptions  []gojson.DecodeOptionFunc
	CopiesInput    bool
}

func newHelpers(on codec.Enabled) *Helpers {
	h := new(Helpers)
	h.Options = []gojson.EncodeOptionFunc{}
	if on["DisableHTMLEscape"] {
		h.Options = append(h.Options, gojson.DisableHTMLEscape())
	}
	if on["DisableNormalizeUTF8"] {
		h.Options = append(h.Options, gojson.DisableNormalizeUTF8())
	}
	if on["UnorderedMap"] {
		h.Options = append(h.Options, gojson.UnorderedMap())
	}
	if on["OptimizeFieldOrder"] {
		h.Options = append(h.Options, gojson.OptimizeFieldOrder())
	}
	h.EncoderOptions = []gojson.EncodeOptionFunc{}
	if on["DisableNormalizeUTF8"] {
		h.EncoderOptions = append(h.EncoderOptions, gojson.DisableNormalizeUTF8())
	}
	if on["UnorderedMap"] {
		h.EncoderOptions = append(h.EncoderOptions, gojson.UnorderedMap())
	}
	if on["OptimizeFieldOrder"] {
		h.EncoderOptions = append(h.EncoderOptions, gojson.OptimizeFieldOrder())
	}
	h.KeepsHTML = on["DisableHTMLEscape"]
	h.DecodeOptions = []gojson.DecodeOptionFunc{}
	if on["DecodeNoCopyString"] {
		h.DecodeOptions = append(h.DecodeOptions, gojson.DecodeNoCopyString())
	}
	if on["DecodeFieldPriorityFirstWin"] {
		h.DecodeOptions = append(h.DecodeOptions, gojson.DecodeFieldPriorityFirstWin())
	}
	h.CopiesInput = on["DecodeNoCopyString"]
	return h
}

// apply returns c with helpers in the place of the functions that the options affect.
func (h *Helpers) apply(c codec.Codec, on codec.Enabled) codec.Codec {
	if on["DisableHTMLEscape"] ||
		on["DisableNormalizeUTF8"] ||
		on["UnorderedMap"] ||
		on["OptimizeFieldOrder"] {
		c.Marshal = h.marshalJSON
		c.MarshalIndent = h.marshalJSONIndent
		c.NewEncoder = func(stream io.Writer) codec.Encoder { return encoderWithOptions{h.newJSONEncoder(stream), h} }
	}
	if on["DecodeNoCopyString"] ||
		on["DecodeFieldPriorityFirstWin"] {
		c.Unmarshal = h.unmarshalJSON
		c.NewDecoder = func(stream io.Reader) codec.Decoder { return decoderWithOptions{gojson.NewDecoder(stream), h} }
	}
	return c
}

// A encoderWithOptions passes the options in each call of Encode.
type encoderWithOptions struct {
	*gojson.Encoder
	h *Helpers
}

func (s encoderWithOptions) Encode(v any) error { return s.h.encodeJSON(s.Encoder, v) }

// A decoderWithOptions passes the options in each call of Decode.
type decoderWithOptions struct {
	*gojson.Decoder
	h *Helpers
}

func (s decoderWithOptions) Decode(v any) error { return s.h.decodeJSON(s.Decoder, v) }

func (h *Helpers) decodeJSON(dec *gojson.Decoder, v any) error {
	return dec.DecodeWithOption(v, h.DecodeOptions...)
}

func (h *Helpers) encodeJSON(enc *gojson.Encoder, v any) error {
	return enc.EncodeWithOption(v, h.EncoderOptions...)
}

func (h *Helpers) marshalJSON(v any) ([]byte, error) {
	return gojson.MarshalWithOption(v, h.Options...)
}

func (h *Helpers) marshalJSONIndent(v any, prefix, indent string) ([]byte, error) {
	return gojson.MarshalIndentWithOption(v, prefix, indent, h.Options...)
}

func (h *Helpers) newJSONEncoder(w io.Writer) *gojson.Encoder {
	enc := gojson.NewEncoder(w)
	if h.KeepsHTML {
		enc.SetEscapeHTML(false)
	}
	return enc
}

func (h *Helpers) unmarshalJSON(data []byte, v any) error {
	if h.CopiesInput {
		data = bytes.Clone(data) // v will point into it, and the caller may reuse the original
	}
	return gojson.UnmarshalWithOption(data, v, h.DecodeOptions...)
}
