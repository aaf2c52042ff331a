// Code generated from the options and helpers in internal/catalog. DO NOT EDIT.

package jettison

import (
	"github.com/wI2L/jettison"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// newOptions returns the library's options. They are applied to a copy of base.
func newOptions(base codec.Codec) *codec.Options {
	return &codec.Options{
		Names: []string{
			"NoCompact",
			"NoNumberValidation",
			"UnsortedMap",
			"NoHTMLEscaping",
			"NoStringEscaping",
			"NoUTF8Coercion",
			"UnixTime",
			"RawByteSlice",
			"ByteArrayAsString",
			"NilMapEmpty",
			"NilSliceEmpty",
		},
		Configs: map[string][]string{
			"": {},
			"fast": {
				"NoCompact",
				"NoNumberValidation",
				"UnsortedMap",
			},
			"superfast": {
				"NoCompact",
				"NoNumberValidation",
				"UnsortedMap",
				"NoHTMLEscaping",
				"NoStringEscaping",
				"NoUTF8Coercion",
			},
		},
		Codec: func(on codec.Enabled) codec.Codec { return newHelpers(on).apply(base, on) },
	}
}

// FromEnvironment returns the options that the worker was started with, for code that was rewritten to ask for them.
func FromEnvironment() *Helpers { return newHelpers(newOptions(codec.Codec{}).FromEnvironment()) }

// Helpers holds one set of options. Its methods are the functions that a rewrite adds to the user's code.
type Helpers struct {
	Options []jettison.Option
}

func newHelpers(on codec.Enabled) *Helpers {
	h := new(Helpers)
	h.Options = []jettison.Option{}
	if on["NoCompact"] {
		h.Options = append(h.Options, jettison.NoCompact())
	}
	if on["NoNumberValidation"] {
		h.Options = append(h.Options, jettison.NoNumberValidation())
	}
	if on["UnsortedMap"] {
		h.Options = append(h.Options, jettison.UnsortedMap())
	}
	if on["NoHTMLEscaping"] {
		h.Options = append(h.Options, jettison.NoHTMLEscaping())
	}
	if on["NoStringEscaping"] {
		h.Options = append(h.Options, jettison.NoStringEscaping())
	}
	if on["NoUTF8Coercion"] {
		h.Options = append(h.Options, jettison.NoUTF8Coercion())
	}
	if on["UnixTime"] {
		h.Options = append(h.Options, jettison.UnixTime())
	}
	if on["RawByteSlice"] {
		h.Options = append(h.Options, jettison.RawByteSlice())
	}
	if on["ByteArrayAsString"] {
		h.Options = append(h.Options, jettison.ByteArrayAsString())
	}
	if on["NilMapEmpty"] {
		h.Options = append(h.Options, jettison.NilMapEmpty())
	}
	if on["NilSliceEmpty"] {
		h.Options = append(h.Options, jettison.NilSliceEmpty())
	}
	return h
}

// apply returns c with helpers in the place of the functions that the options affect.
func (h *Helpers) apply(c codec.Codec, on codec.Enabled) codec.Codec {
	if on["NoCompact"] ||
		on["NoNumberValidation"] ||
		on["UnsortedMap"] ||
		on["NoHTMLEscaping"] ||
		on["NoStringEscaping"] ||
		on["NoUTF8Coercion"] ||
		on["UnixTime"] ||
		on["RawByteSlice"] ||
		on["ByteArrayAsString"] ||
		on["NilMapEmpty"] ||
		on["NilSliceEmpty"] {
		c.Marshal = h.marshalJSON
	}
	return c
}

func (h *Helpers) marshalJSON(v any) ([]byte, error) {
	return jettison.MarshalOpts(v, h.Options...)
}
