// Code generated from the options and helpers in internal/catalog. DO NOT EDIT.

package jsoniter

import (
	jsoniter "github.com/json-iterator/go"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// newOptions returns the library's options. They are applied to a copy of base.
func newOptions(base codec.Codec) *codec.Options {
	return &codec.Options{
		Names: codec.BoolFields[jsoniter.Config](),
		Configs: map[string][]string{
			"": {
				"EscapeHTML",
			},
			"compat": {
				"EscapeHTML",
				"SortMapKeys",
				"ValidateJsonRawMessage",
			},
			"fastest": {
				"MarshalFloatWith6Digits",
				"ObjectFieldMustBeSimpleString",
			},
		},
		Codec: func(on codec.Enabled) codec.Codec { return newHelpers(on).apply(base, on) },
	}
}

// FromEnvironment returns the options that the worker was started with, for code that was rewritten to ask for them.
func FromEnvironment() *Helpers { return newHelpers(newOptions(codec.Codec{}).FromEnvironment()) }

// Helpers holds one set of options. Its methods are the functions that a rewrite adds to the user's code.
type Helpers struct {
	Config jsoniter.API
}

func newHelpers(on codec.Enabled) *Helpers {
	h := new(Helpers)
	h.Config = codec.WithFields[jsoniter.Config](on).Froze()
	return h
}

// apply returns c with helpers in the place of the functions that the options affect.
func (h *Helpers) apply(c codec.Codec, on codec.Enabled) codec.Codec {
	c = preset(h.Config)
	return c
}
