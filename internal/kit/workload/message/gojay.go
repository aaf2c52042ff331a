//go:build marshalbench_gojay

package message

import (
	"github.com/francoispqt/gojay"

	"github.com/marshalbench/marshalbench/internal/kit/codec/gojay/field"
)

// MarshalJSONObject implements [gojay.MarshalerJSONObject].
func (s *Small) MarshalJSONObject(enc *gojay.Encoder) {
	enc.StringKeyOmitEmpty("action", s.Action)
	enc.StringKeyOmitEmpty("key", s.Key)
}

// IsNil implements [gojay.MarshalerJSONObject].
func (s *Small) IsNil() bool { return s == nil }

// UnmarshalJSONObject implements [gojay.UnmarshalerJSONObject].
func (s *Small) UnmarshalJSONObject(dec *gojay.Decoder, key string) error {
	switch key {
	case "action":
		return dec.String(&s.Action)
	case "key":
		return dec.String(&s.Key)
	}
	return nil
}

// NKeys implements [gojay.UnmarshalerJSONObject].
func (*Small) NKeys() int { return field.AllKeys }

// MarshalJSONObject implements [gojay.MarshalerJSONObject].
func (m *Medium) MarshalJSONObject(enc *gojay.Encoder) {
	enc.StringKeyOmitEmpty("name", m.Name)
	enc.Int64KeyOmitEmpty("age", m.Age)
	enc.Float32KeyOmitEmpty("height", m.Height)
	enc.Float64KeyOmitEmpty("weight", m.Weight)
	enc.BoolKeyOmitEmpty("alive", m.Alive)
	enc.StringKeyOmitEmpty("desc", m.Desc)
}

// IsNil implements [gojay.MarshalerJSONObject].
func (m *Medium) IsNil() bool { return m == nil }

// UnmarshalJSONObject implements [gojay.UnmarshalerJSONObject].
func (m *Medium) UnmarshalJSONObject(dec *gojay.Decoder, key string) error {
	switch key {
	case "name":
		return dec.String(&m.Name)
	case "age":
		return dec.Int64(&m.Age)
	case "height":
		return field.DecodeFloat32(dec, &m.Height)
	case "weight":
		return field.DecodeFloat64(dec, &m.Weight)
	case "alive":
		return dec.Bool(&m.Alive)
	case "desc":
		return dec.String(&m.Desc)
	}
	return nil
}

// NKeys implements [gojay.UnmarshalerJSONObject].
func (*Medium) NKeys() int { return field.AllKeys }

// MarshalJSONObject implements [gojay.MarshalerJSONObject].
func (l *Large) MarshalJSONObject(enc *gojay.Encoder) {
	enc.StringKeyOmitEmpty("name", l.Name)
	enc.Int64KeyOmitEmpty("age", l.Age)
	enc.Float32KeyOmitEmpty("height", l.Height)
	enc.Float64KeyOmitEmpty("weight", l.Weight)
	enc.BoolKeyOmitEmpty("alive", l.Alive)
	enc.StringKeyOmitEmpty("desc", l.Desc)
	enc.StringKeyOmitEmpty("nickname", l.Nickname)
	enc.Int64KeyOmitEmpty("num", l.Num)
	enc.Float32KeyOmitEmpty("flt", l.Flt)
	enc.StringKeyOmitEmpty("data", l.Data)
}

// IsNil implements [gojay.MarshalerJSONObject].
func (l *Large) IsNil() bool { return l == nil }

// UnmarshalJSONObject implements [gojay.UnmarshalerJSONObject].
func (l *Large) UnmarshalJSONObject(dec *gojay.Decoder, key string) error {
	switch key {
	case "name":
		return dec.String(&l.Name)
	case "age":
		return dec.Int64(&l.Age)
	case "height":
		return field.DecodeFloat32(dec, &l.Height)
	case "weight":
		return field.DecodeFloat64(dec, &l.Weight)
	case "alive":
		return dec.Bool(&l.Alive)
	case "desc":
		return dec.String(&l.Desc)
	case "nickname":
		return dec.String(&l.Nickname)
	case "num":
		return dec.Int64(&l.Num)
	case "flt":
		return field.DecodeFloat32(dec, &l.Flt)
	case "data":
		return dec.String(&l.Data)
	}
	return nil
}

// NKeys implements [gojay.UnmarshalerJSONObject].
func (*Large) NKeys() int { return field.AllKeys }
