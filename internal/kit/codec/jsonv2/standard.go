//go:build go1.27 && goexperiment.jsonv2

package jsonv2

import (
	v1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

type (
	options       = json.Options
	semanticError = json.SemanticError
)

func optionsV1() options { return v1.DefaultOptionsV1() }

func marshal(v any, opts ...options) ([]byte, error) { return json.Marshal(v, opts...) }

func unmarshal(data []byte, v any, opts ...options) error { return json.Unmarshal(data, v, opts...) }

func newEncoder(w io.Writer, opts ...options) codec.StreamFunc {
	enc := jsontext.NewEncoder(w, opts...)
	return func(v any) error { return json.MarshalEncode(enc, v) }
}

func newDecoder(r io.Reader, opts ...options) codec.StreamFunc {
	dec := jsontext.NewDecoder(r, opts...)
	return func(v any) error { return json.UnmarshalDecode(dec, v) }
}

func readArray(r io.Reader, next func() any, opts ...options) error {
	dec := jsontext.NewDecoder(r, opts...)
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() != ']' {
		err = json.UnmarshalDecode(dec, next())
	}
	return err
}
