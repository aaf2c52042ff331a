//go:build marshalbench_fastjson

package jaeger

import (
	"github.com/valyala/fastjson"

	"github.com/marshalbench/marshalbench/internal/kit/codec/fastjson/field"
)

// UnmarshalFastJSON fills s from the tree that fastjson has parsed.
func (s *Span) UnmarshalFastJSON(object *fastjson.Value) error {
	return field.Members(object, func(key []byte, v *fastjson.Value) error {
		switch string(key) {
		case "traceID":
			return field.String(v, &s.TraceID)
		case "spanID":
			return field.String(v, &s.SpanID)
		case "parentSpanID":
			return field.String(v, &s.ParentSpanID)
		case "flags":
			return field.Uint32(v, &s.Flags)
		case "operationName":
			return field.String(v, &s.OperationName)
		case "references":
			return field.List(v, &s.References, (*Reference).fill)
		case "startTime":
			return field.Uint64(v, &s.StartTime)
		case "startTimeMillis":
			return field.Uint64(v, &s.StartTimeMillis)
		case "duration":
			return field.Uint64(v, &s.Duration)
		case "tags":
			return field.List(v, &s.Tags, (*Tag).fill)
		case "tag":
			return field.Map(v, &s.TagMap)
		case "logs":
			return field.List(v, &s.Logs, (*Log).fill)
		case "process":
			return s.Process.fill(v)
		}
		return nil
	})
}

func (r *Reference) fill(object *fastjson.Value) error {
	return field.Members(object, func(key []byte, v *fastjson.Value) error {
		switch string(key) {
		case "refType":
			return field.String(v, &r.RefType)
		case "traceID":
			return field.String(v, &r.TraceID)
		case "spanID":
			return field.String(v, &r.SpanID)
		}
		return nil
	})
}

func (t *Tag) fill(object *fastjson.Value) error {
	return field.Members(object, func(key []byte, v *fastjson.Value) error {
		switch string(key) {
		case "key":
			return field.String(v, &t.Key)
		case "type":
			return field.String(v, &t.Type)
		case "value":
			var err error
			t.Value, err = field.Any(v)
			return err
		}
		return nil
	})
}

func (l *Log) fill(object *fastjson.Value) error {
	return field.Members(object, func(key []byte, v *fastjson.Value) error {
		switch string(key) {
		case "timestamp":
			return field.Uint64(v, &l.Timestamp)
		case "fields":
			return field.List(v, &l.Fields, (*Tag).fill)
		}
		return nil
	})
}

func (p *Process) fill(object *fastjson.Value) error {
	return field.Members(object, func(key []byte, v *fastjson.Value) error {
		switch string(key) {
		case "serviceName":
			return field.String(v, &p.ServiceName)
		case "tags":
			return field.List(v, &p.Tags, (*Tag).fill)
		case "tag":
			return field.Map(v, &p.TagMap)
		}
		return nil
	})
}
