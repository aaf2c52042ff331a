// Package goccy adapts github.com/goccy/go-json.
package goccy

import (
	"io"

	json "github.com/goccy/go-json"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns goccy with its defaults and its options.
func Library() codec.Library {
	defaults := codec.Codec{
		Marshal:    json.Marshal,
		Unmarshal:  json.Unmarshal,
		NewEncoder: func(w io.Writer) codec.Encoder { return json.NewEncoder(w) },
		NewDecoder: func(r io.Reader) codec.Decoder { return json.NewDecoder(r) },
		ReadArray:  func(r io.Reader, next func() any) error { return codec.ReadByTokens(json.NewDecoder(r), next) },

		MarshalIndent: json.MarshalIndent,
		Valid:         json.Valid,
		Compact:       json.Compact,
		Indent:        json.Indent,
		HTMLEscape:    json.HTMLEscape,
		ErrorTypes: []error{
			(*json.SyntaxError)(nil), (*json.UnmarshalTypeError)(nil), (*json.InvalidUnmarshalError)(nil),
			(*json.MarshalerError)(nil), (*json.UnsupportedTypeError)(nil), (*json.UnsupportedValueError)(nil),
		},
	}
	options := newOptions(defaults)
	withOptions := options.Codec
	options.Codec = func(on codec.Enabled) codec.Codec { return readingArrays(withOptions(on)) }
	return codec.Library{Configs: map[string]codec.Codec{"": defaults}, Options: options}
}

// readingArrays makes c read arrays with its own Decoder, which has its options.
func readingArrays(c codec.Codec) codec.Codec {
	c.ReadArray = func(r io.Reader, next func() any) error {
		return codec.ReadByTokens(c.NewDecoder(r).(codec.TokenDecoder[json.Token]), next)
	}
	return c
}
