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

func marshalIndent(v any, prefix, indent string) ([]byte, error) {
	return json.Marshal(v, jsontext.WithIndentPrefix(prefix), jsontext.WithIndent(indent))
}

func valid(data []byte) bool { return jsontext.Value(data).IsValid() }

func newEncoder(w io.Writer) codec.Encoder {
	enc := jsontext.NewEncoder(w)
	return codec.StreamFunc(func(v any) error { return json.MarshalEncode(enc, v) })
}

func newDecoder(r io.Reader) codec.Decoder { return decoder{jsontext.NewDecoder(r)} }

type decoder struct{ *jsontext.Decoder }

func (d decoder) Decode(v any) error { return json.UnmarshalDecode(d.Decoder, v) }

func addPackageV1(c *codec.Codec) {
	c.NewEncoder = func(w io.Writer) codec.Encoder { return v1.NewEncoder(w) }
	c.NewDecoder = func(r io.Reader) codec.Decoder { return v1.NewDecoder(r) }
	c.MarshalIndent = v1.MarshalIndent
	c.Valid = v1.Valid
	c.Compact = v1.Compact
	c.Indent = v1.Indent
	c.HTMLEscape = v1.HTMLEscape
}

func readArray(r io.Reader, next func() any, opts ...options) error {
	dec := jsontext.NewDecoder(r, opts...)
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() != ']' {
		err = json.UnmarshalDecode(dec, next())
	}
	return err
}
