// Package goccyv2 adapts github.com/goccy/go-json/v2. It is apart from
// the adapter goccy, which must also build with versions that lack that package.
package goccyv2

import (
	"errors"
	"io"

	"github.com/goccy/go-json/jsontext"
	json "github.com/goccy/go-json/v2"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/goccy"
)

// Library returns the configuration goccy/v2 and its options.
func Library() codec.Library {
	defaults := codec.Codec{
		Marshal:   func(v any) ([]byte, error) { return json.Marshal(v) },
		Unmarshal: func(data []byte, v any) error { return json.Unmarshal(data, v) },
		NewEncoder: func(w io.Writer) codec.Encoder {
			enc := jsontext.NewEncoder(w)
			return codec.StreamFunc(func(v any) error { return json.MarshalEncode(enc, v) })
		},
		NewDecoder: func(r io.Reader) codec.Decoder { return decoder{jsontext.NewDecoder(r)} },
		ReadArray:  func(r io.Reader, next func() any) error { return readArray(r, next) },

		MarshalIndent: func(v any, prefix, indent string) ([]byte, error) {
			return json.Marshal(v, jsontext.WithIndentPrefix(prefix), jsontext.WithIndent(indent))
		},
		Valid: func(data []byte) bool { return jsontext.Value(data).IsValid() },
		Where: where,
	}
	return codec.Library{
		Configs: map[string]codec.Codec{"v2": defaults},
		Options: newOptions(codec.Codec{Where: where, ErrorTypes: goccy.Library().Configs[""].ErrorTypes}),
	}
}

type decoder struct{ *jsontext.Decoder }

func (d decoder) Decode(v any) error { return json.UnmarshalDecode(d.Decoder, v) }

func readArray(r io.Reader, next func() any, options ...json.Options) error {
	dec := decoder{jsontext.NewDecoder(r, options...)}
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() != ']' {
		err = dec.Decode(next())
	}
	return err
}

// where returns the JSON Pointer in one of the library's errors, or "".
func where(err error) string {
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		return string(semantic.JSONPointer)
	}
	return ""
}
