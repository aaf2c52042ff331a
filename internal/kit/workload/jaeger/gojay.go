//go:build marshalbench_gojay

package jaeger

import (
	"github.com/francoispqt/gojay"

	"github.com/marshalbench/marshalbench/internal/kit/codec/gojay/field"
)

// MarshalJSONObject implements [gojay.MarshalerJSONObject].
func (s *Span) MarshalJSONObject(enc *gojay.Encoder) {
	enc.StringKey("traceID", s.TraceID)
	enc.StringKey("spanID", s.SpanID)
	enc.StringKeyOmitEmpty("parentSpanID", s.ParentSpanID)
	enc.Uint32KeyOmitEmpty("flags", s.Flags)
	enc.StringKey("operationName", s.OperationName)
	field.EncodeList(enc, "references", &s.References)
	enc.Uint64Key("startTime", s.StartTime)
	enc.Uint64Key("startTimeMillis", s.StartTimeMillis)
	enc.Uint64Key("duration", s.Duration)
	field.EncodeList(enc, "tags", &s.Tags)
	field.EncodeMapOmitEmpty(enc, "tag", s.TagMap)
	field.EncodeList(enc, "logs", &s.Logs)
	enc.ObjectKey("process", &s.Process)
}

// IsNil implements [gojay.MarshalerJSONObject].
func (s *Span) IsNil() bool { return s == nil }

// UnmarshalJSONObject implements [gojay.UnmarshalerJSONObject].
func (s *Span) UnmarshalJSONObject(dec *gojay.Decoder, key string) error {
	switch key {
	case "traceID":
		return dec.String(&s.TraceID)
	case "spanID":
		return dec.String(&s.SpanID)
	case "parentSpanID":
		return dec.String(&s.ParentSpanID)
	case "flags":
		return dec.Uint32(&s.Flags)
	case "operationName":
		return dec.String(&s.OperationName)
	case "references":
		return field.DecodeList(dec, &s.References)
	case "startTime":
		return dec.Uint64(&s.StartTime)
	case "startTimeMillis":
		return dec.Uint64(&s.StartTimeMillis)
	case "duration":
		return dec.Uint64(&s.Duration)
	case "tags":
		return field.DecodeList(dec, &s.Tags)
	case "tag":
		return field.DecodeMap(dec, &s.TagMap)
	case "logs":
		return field.DecodeList(dec, &s.Logs)
	case "process":
		return dec.Object(&s.Process)
	}
	return nil
}

// NKeys implements [gojay.UnmarshalerJSONObject].
func (*Span) NKeys() int { return field.AllKeys }

// MarshalJSONObject implements [gojay.MarshalerJSONObject].
func (r *Reference) MarshalJSONObject(enc *gojay.Encoder) {
	enc.StringKey("refType", r.RefType)
	enc.StringKey("traceID", r.TraceID)
	enc.StringKey("spanID", r.SpanID)
}

// IsNil implements [gojay.MarshalerJSONObject].
func (r *Reference) IsNil() bool { return r == nil }

// UnmarshalJSONObject implements [gojay.UnmarshalerJSONObject].
func (r *Reference) UnmarshalJSONObject(dec *gojay.Decoder, key string) error {
	switch key {
	case "refType":
		return dec.String(&r.RefType)
	case "traceID":
		return dec.String(&r.TraceID)
	case "spanID":
		return dec.String(&r.SpanID)
	}
	return nil
}

// NKeys implements [gojay.UnmarshalerJSONObject].
func (*Reference) NKeys() int { return field.AllKeys }

// MarshalJSONObject implements [gojay.MarshalerJSONObject].
func (t *Tag) MarshalJSONObject(enc *gojay.Encoder) {
	enc.StringKey("key", t.Key)
	enc.StringKeyOmitEmpty("type", t.Type)
	field.EncodeAny(enc, "value", t.Value)
}

// IsNil implements [gojay.MarshalerJSONObject].
func (t *Tag) IsNil() bool { return t == nil }

// UnmarshalJSONObject implements [gojay.UnmarshalerJSONObject].
func (t *Tag) UnmarshalJSONObject(dec *gojay.Decoder, key string) error {
	switch key {
	case "key":
		return dec.String(&t.Key)
	case "type":
		return dec.String(&t.Type)
	case "value":
		var err error
		t.Value, err = field.DecodeAny(dec)
		return err
	}
	return nil
}

// NKeys implements [gojay.UnmarshalerJSONObject].
func (*Tag) NKeys() int { return field.AllKeys }

// MarshalJSONObject implements [gojay.MarshalerJSONObject].
func (l *Log) MarshalJSONObject(enc *gojay.Encoder) {
	enc.Uint64Key("timestamp", l.Timestamp)
	field.EncodeList(enc, "fields", &l.Fields)
}

// IsNil implements [gojay.MarshalerJSONObject].
func (l *Log) IsNil() bool { return l == nil }

// UnmarshalJSONObject implements [gojay.UnmarshalerJSONObject].
func (l *Log) UnmarshalJSONObject(dec *gojay.Decoder, key string) error {
	switch key {
	case "timestamp":
		return dec.Uint64(&l.Timestamp)
	case "fields":
		return field.DecodeList(dec, &l.Fields)
	}
	return nil
}

// NKeys implements [gojay.UnmarshalerJSONObject].
func (*Log) NKeys() int { return field.AllKeys }

// MarshalJSONObject implements [gojay.MarshalerJSONObject].
func (p *Process) MarshalJSONObject(enc *gojay.Encoder) {
	enc.StringKey("serviceName", p.ServiceName)
	field.EncodeList(enc, "tags", &p.Tags)
	field.EncodeMapOmitEmpty(enc, "tag", p.TagMap)
}

// IsNil implements [gojay.MarshalerJSONObject].
func (p *Process) IsNil() bool { return p == nil }

// UnmarshalJSONObject implements [gojay.UnmarshalerJSONObject].
func (p *Process) UnmarshalJSONObject(dec *gojay.Decoder, key string) error {
	switch key {
	case "serviceName":
		return dec.String(&p.ServiceName)
	case "tags":
		return field.DecodeList(dec, &p.Tags)
	case "tag":
		return field.DecodeMap(dec, &p.TagMap)
	}
	return nil
}

// NKeys implements [gojay.UnmarshalerJSONObject].
func (*Process) NKeys() int { return field.AllKeys }
