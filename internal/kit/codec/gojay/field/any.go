package field

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"unsafe"

	"github.com/francoispqt/gojay"
)

// EncodeAny writes a value of any kind. gojay's own call drops nil, and refuses
// maps and slices.
func EncodeAny(enc *gojay.Encoder, key string, v any) {
	switch v := v.(type) {
	case string:
		enc.StringKey(key, v)
	case float64:
		enc.Float64Key(key, v)
	case bool:
		enc.BoolKey(key, v)
	case nil:
		enc.NullKey(key)
	case map[string]any:
		enc.ObjectKeyNullEmpty(key, anyMap(v))
	case []any:
		enc.ArrayKeyNullEmpty(key, anyList(v))
	default:
		enc.AddInterfaceKey(key, v)
	}
}

// EncodeMapOmitEmpty writes a map that has entries, in no particular order.
func EncodeMapOmitEmpty(enc *gojay.Encoder, key string, v map[string]any) {
	if len(v) > 0 {
		enc.ObjectKey(key, anyMap(v))
	}
}

// DecodeAny reads a value of any kind. gojay's own call hands even scalars to
// encoding/json, and strings after it has unescaped them, which corrupts them.
func DecodeAny(dec *gojay.Decoder) (any, error) {
	start := *dec
	var text gojay.EmbeddedJSON
	if err := dec.EmbeddedJSON(&text); err != nil {
		// gojay cannot skip a string that ends in a backslash, but can read it.
		*dec = start
		return decodeString(dec, err)
	}
	if len(text) == 0 {
		return nil, errors.New("expected a JSON value")
	}
	switch text[0] {
	case '"':
		if bytes.IndexByte(text, '\\') >= 0 {
			return unescape(text)
		}
		// text is a copy that nothing else refers to.
		return unsafe.String(&text[1], len(text)-2), nil
	case 't':
		return true, nil
	case 'f':
		return false, nil
	case 'n':
		return nil, nil
	case '{', '[':
		var nested any
		err := json.Unmarshal(text, &nested) // as gojay does
		return nested, err
	}
	return strconv.ParseFloat(string(text), 64)
}

// decodeString reads a string that is not empty, or else returns the given error.
func decodeString(dec *gojay.Decoder, otherwise error) (any, error) {
	var s string
	if dec.String(&s) != nil || s == "" {
		return nil, otherwise
	}
	return s, nil
}

func unescape(quoted []byte) (any, error) {
	var s string
	err := gojay.Unmarshal(quoted, &s)
	return s, err
}

// DecodeMap adds an object's members to *v, or sets it to nil for null.
func DecodeMap(dec *gojay.Decoder, v *map[string]any) error {
	start := *dec
	if *v == nil {
		*v = map[string]any{}
	}
	before := len(*v)
	if err := dec.Object(anyMap(*v)); err != nil {
		return err
	}
	if len(*v) == before && isNull(start) {
		*v = nil
	}
	return nil
}

type anyMap map[string]any

func (m anyMap) IsNil() bool { return m == nil }
func (m anyMap) NKeys() int  { return AllKeys }

func (m anyMap) MarshalJSONObject(enc *gojay.Encoder) {
	for key, v := range m {
		EncodeAny(enc, key, v)
	}
}

func (m anyMap) UnmarshalJSONObject(dec *gojay.Decoder, key string) (err error) {
	m[key], err = DecodeAny(dec)
	return err
}

type anyList []any

func (l anyList) IsNil() bool { return l == nil }

func (l anyList) MarshalJSONArray(enc *gojay.Encoder) {
	for _, v := range l {
		switch v := v.(type) {
		case nil:
			enc.Null()
		case map[string]any:
			enc.ObjectNullEmpty(anyMap(v))
		case []any:
			enc.ArrayNullEmpty(anyList(v))
		default:
			enc.AddInterface(v)
		}
	}
}
