// Package field encodes and decodes the fields for which gojay's own calls do
// not give encoding/json's result: floats, values of any kind, and lists and
// maps that may be nil.
//
// A gojay decoder cannot peek. Where that is needed, a copy of the decoder
// serves as a bookmark, which holds as long as no string has been unescaped.
package field

import "github.com/francoispqt/gojay"

// AllKeys is the result of NKeys that makes gojay read an object to its end.
// With a count it stops early, and misses fields that follow a repeated key.
const AllKeys = 0

// firstCapacity saves a list the three smallest steps of append's growth.
const firstCapacity = 4

// An Object is a pointer to a T with gojay's methods.
type Object[T any] interface {
	*T
	gojay.MarshalerJSONObject
	gojay.UnmarshalerJSONObject
}

// EncodeList writes a list of objects, or null for a nil one. It takes a
// pointer because a slice would be allocated on its way into an interface.
func EncodeList[T any, P Object[T]](enc *gojay.Encoder, key string, v *[]T) {
	if *v == nil {
		enc.NullKey(key)
		return
	}
	enc.ArrayKey(key, (*list[T, P])(v))
}

// DecodeList replaces *v by a list of objects, or by nil for null.
func DecodeList[T any, P Object[T]](dec *gojay.Decoder, v *[]T) error {
	start := *dec
	*v = nil
	if err := dec.Array((*list[T, P])(v)); err != nil {
		return err
	}
	if *v == nil && !isNull(start) {
		*v = []T{}
	}
	return nil
}

// isNull reports whether the next value is null. It reads from a copy of the decoder.
func isNull(at gojay.Decoder) bool {
	var text gojay.EmbeddedJSON
	return at.EmbeddedJSON(&text) == nil && string(text) == "null"
}

type list[T any, P Object[T]] []T

func (l *list[T, P]) IsNil() bool { return len(*l) == 0 }

func (l *list[T, P]) MarshalJSONArray(enc *gojay.Encoder) {
	for i := range *l {
		enc.Object(P(&(*l)[i]))
	}
}

func (l *list[T, P]) UnmarshalJSONArray(dec *gojay.Decoder) error {
	if *l == nil {
		*l = make([]T, 0, firstCapacity)
	}
	var zero T
	*l = append(*l, zero)
	return dec.Object(P(&(*l)[len(*l)-1]))
}
