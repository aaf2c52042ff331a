// Code generated from the options and helpers in internal/catalog. DO NOT EDIT.

package segmentio

import (
	"bytes"
	"io"
	"sync"

	segjson "github.com/segmentio/encoding/json"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// newOptions returns the library's options. They are applied to a copy of base.
func newOptions(base codec.Codec) *codec.Options {
	return &codec.Options{
		Names: []string{
			"EscapeHTML",
			"SortMapKeys",
			"TrustRawMessage",
			"DontCopyString",
			"DontCopyNumber",
			"DontCopyRawMessage",
			"DontMatchCaseInsensitiveStructFields",
			"DisallowUnknownFields",
			"UseNumber",
			"UseBigInt",
			"UseInt64",
			"UseUint64",
		},
		Configs: map[string][]string{
			"": {
				"EscapeHTML",
				"SortMapKeys",
			},
			"fast": {
				"TrustRawMessage",
			},
			"fastest": {
				"TrustRawMessage",
				"DontCopyString",
				"DontCopyNumber",
				"DontCopyRawMessage",
			},
		},
		Codec: func(on codec.Enabled) codec.Codec { return newHelpers(on).apply(base, on) },
	}
}

// FromEnvironment returns the options that the worker was started with, for code that was rewritten to ask for them.
func FromEnvironment() *Helpers { return newHelpers(newOptions(codec.Codec{}).FromEnvironment()) }

// Helpers holds one set of options. Its methods are the functions that a rewrite adds to the user's code.
type Helpers struct {
	AppendFlags                               segjson.AppendFlags
	CallsSetEscapeHTML                        bool
	CallsSetSortMapKeys                       bool
	CallsSetTrustRawMessage                   bool
	ParseFlags                                segjson.ParseFlags
	CopiesInput                               bool
	CallsDontMatchCaseInsensitiveStructFields bool
	CallsDisallowUnknownFields                bool
	CallsUseNumber                            bool
}

func newHelpers(on codec.Enabled) *Helpers {
	h := new(Helpers)
	h.AppendFlags = segjson.AppendFlags(0)
	if on["EscapeHTML"] {
		h.AppendFlags |= segjson.EscapeHTML
	}
	if on["SortMapKeys"] {
		h.AppendFlags |= segjson.SortMapKeys
	}
	if on["TrustRawMessage"] {
		h.AppendFlags |= segjson.TrustRawMessage
	}
	h.CallsSetEscapeHTML = !on["EscapeHTML"]
	h.CallsSetSortMapKeys = !on["SortMapKeys"]
	h.CallsSetTrustRawMessage = on["TrustRawMessage"]
	h.ParseFlags = segjson.ParseFlags(0)
	if on["DontCopyString"] {
		h.ParseFlags |= segjson.DontCopyString
	}
	if on["DontCopyNumber"] {
		h.ParseFlags |= segjson.DontCopyNumber
	}
	if on["DontCopyRawMessage"] {
		h.ParseFlags |= segjson.DontCopyRawMessage
	}
	if on["DontMatchCaseInsensitiveStructFields"] {
		h.ParseFlags |= segjson.DontMatchCaseInsensitiveStructFields
	}
	if on["DisallowUnknownFields"] {
		h.ParseFlags |= segjson.DisallowUnknownFields
	}
	if on["UseNumber"] {
		h.ParseFlags |= segjson.UseNumber
	}
	if on["UseBigInt"] {
		h.ParseFlags |= segjson.UseBigInt
	}
	if on["UseInt64"] {
		h.ParseFlags |= segjson.UseInt64
	}
	if on["UseUint64"] {
		h.ParseFlags |= segjson.UseUint64
	}
	h.CopiesInput = on["DontCopyString"] ||
		on["DontCopyNumber"] ||
		on["DontCopyRawMessage"]
	h.CallsDontMatchCaseInsensitiveStructFields = on["DontMatchCaseInsensitiveStructFields"]
	h.CallsDisallowUnknownFields = on["DisallowUnknownFields"]
	h.CallsUseNumber = on["UseNumber"]
	return h
}

// apply returns c with helpers in the place of the functions that the options affect.
func (h *Helpers) apply(c codec.Codec, on codec.Enabled) codec.Codec {
	if !on["EscapeHTML"] ||
		!on["SortMapKeys"] ||
		on["TrustRawMessage"] {
		c.Marshal = h.marshalJSON
		c.MarshalIndent = h.marshalJSONIndent
		c.NewEncoder = func(stream io.Writer) codec.Encoder { return h.newJSONEncoder(stream) }
	}
	if on["DontCopyString"] ||
		on["DontCopyNumber"] ||
		on["DontCopyRawMessage"] ||
		on["DontMatchCaseInsensitiveStructFields"] ||
		on["DisallowUnknownFields"] ||
		on["UseNumber"] ||
		on["UseBigInt"] ||
		on["UseInt64"] ||
		on["UseUint64"] {
		c.Unmarshal = h.unmarshalJSON
	}
	if on["DontMatchCaseInsensitiveStructFields"] ||
		on["DisallowUnknownFields"] ||
		on["UseNumber"] {
		c.NewDecoder = func(stream io.Reader) codec.Decoder { return h.newJSONDecoder(stream) }
	}
	return c
}

var jsonBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (h *Helpers) marshalJSON(v any) ([]byte, error) {
	buf := jsonBuffers.Get().(*[]byte)
	var err error
	if *buf, err = segjson.Append((*buf)[:0], v, h.AppendFlags); err != nil {
		return nil, err
	}
	out := append([]byte{}, *buf...)
	jsonBuffers.Put(buf)
	return out, nil
}

func (h *Helpers) marshalJSONIndent(v any, prefix, indent string) ([]byte, error) {
	data, err := h.marshalJSON(v)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = segjson.Indent(&out, data, prefix, indent)
	return out.Bytes(), err
}

func (h *Helpers) newJSONDecoder(r io.Reader) *segjson.Decoder {
	dec := segjson.NewDecoder(r)
	if h.CallsDontMatchCaseInsensitiveStructFields {
		dec.DontMatchCaseInsensitiveStructFields()
	}
	if h.CallsDisallowUnknownFields {
		dec.DisallowUnknownFields()
	}
	if h.CallsUseNumber {
		dec.UseNumber()
	}
	return dec
}

func (h *Helpers) newJSONEncoder(w io.Writer) *segjson.Encoder {
	enc := segjson.NewEncoder(w)
	if h.CallsSetEscapeHTML {
		enc.SetEscapeHTML(false)
	}
	if h.CallsSetSortMapKeys {
		enc.SetSortMapKeys(false)
	}
	if h.CallsSetTrustRawMessage {
		enc.SetTrustRawMessage(true)
	}
	return enc
}

func (h *Helpers) unmarshalJSON(data []byte, v any) error {
	if h.CopiesInput {
		data = bytes.Clone(data) // v will point into it, and the caller may reuse the original
	}
	rest, err := segjson.Parse(data, v, h.ParseFlags)
	if _, isSyntaxError := err.(*segjson.SyntaxError); isSyntaxError || len(rest) == 0 {
		return err
	}
	// Only Unmarshal can make the error for data after the top-level value.
	return segjson.Unmarshal(append([]byte("null "), rest...), new(any))
}
