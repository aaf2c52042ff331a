// Package gojay adapts github.com/francoispqt/gojay, for targets whose pointer
// has hand-written gojay methods.
package gojay

import (
	"fmt"
	"io"
	"reflect"

	"github.com/francoispqt/gojay"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns gojay without a stream decoder. A reused one keeps all that
// it has read, and loses track of its input's length at the first \u escape.
func Library() codec.Library {
	return codec.Library{Configs: map[string]codec.Codec{
		"": {Marshal: marshal, Unmarshal: unmarshal, NewEncoder: newEncoder, NoArrays: true},
	}}
}

func marshal(v any) ([]byte, error) {
	object, ok := v.(gojay.MarshalerJSONObject)
	if !ok {
		object, ok = addressed(v)
		if !ok {
			return nil, noMethods(v)
		}
	}
	return gojay.MarshalJSONObject(object)
}

func unmarshal(data []byte, v any) error {
	object, ok := v.(gojay.UnmarshalerJSONObject)
	if !ok {
		return noMethods(v)
	}
	return gojay.UnmarshalJSONObject(data, object)
}

// An encoder ends each value with a newline, as the other libraries' do. The
// newline is a second write, because gojay flushes as soon as a value ends.
type encoder struct {
	gojay   *gojay.Encoder
	w       io.Writer
	newline []byte
}

func newEncoder(w io.Writer) codec.Encoder {
	return &encoder{gojay: gojay.NewEncoder(w), w: w, newline: []byte("\n")}
}

func (e *encoder) Encode(v any) error {
	object, ok := v.(gojay.MarshalerJSONObject)
	if !ok {
		object, ok = addressed(v)
		if !ok {
			return noMethods(v)
		}
	}
	if err := e.gojay.EncodeObject(object); err != nil {
		return err
	}
	_, err := e.w.Write(e.newline)
	return err
}

// addressed returns a pointer to a copy of v. Encoding by value is checked but
// not timed, so it may be slow.
func addressed(v any) (gojay.MarshalerJSONObject, bool) {
	if v == nil {
		return nil, false
	}
	ptr := reflect.New(reflect.TypeOf(v))
	ptr.Elem().Set(reflect.ValueOf(v))
	return reflect.TypeAssert[gojay.MarshalerJSONObject](ptr)
}

func noMethods(v any) error { return fmt.Errorf("%T has no gojay methods", v) }
