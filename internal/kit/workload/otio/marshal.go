package otio

import (
	"cmp"
	"encoding/json"
)

// Each marshaler fills in the object's schema if it is empty, and then calls
// encoding/json. It first converts the object to a type with the same fields and no
// methods, or encoding/json would call the marshaler again.

// MarshalJSON implements [json.Marshaler].
func (t NestedTimeline) MarshalJSON() ([]byte, error) {
	type fields NestedTimeline
	t.Schema = cmp.Or(t.Schema, "Timeline.1")
	return json.Marshal((*fields)(&t))
}

// MarshalJSON implements [json.Marshaler].
func (s NestedStack) MarshalJSON() ([]byte, error) {
	type fields NestedStack
	s.Schema = cmp.Or(s.Schema, "Stack.1")
	return json.Marshal((*fields)(&s))
}

// MarshalJSON implements [json.Marshaler].
func (t NestedTrack) MarshalJSON() ([]byte, error) {
	type fields NestedTrack
	t.Schema = cmp.Or(t.Schema, "Track.1")
	return json.Marshal((*fields)(&t))
}

// MarshalJSON implements [json.Marshaler].
func (c NestedClip) MarshalJSON() ([]byte, error) {
	type fields NestedClip
	c.Schema = cmp.Or(c.Schema, "Clip.1")
	return json.Marshal((*fields)(&c))
}

// MarshalJSON implements [json.Marshaler].
func (g Gap) MarshalJSON() ([]byte, error) {
	type fields Gap
	g.Schema = cmp.Or(g.Schema, "Gap.1")
	return json.Marshal((*fields)(&g))
}

// MarshalJSON implements [json.Marshaler].
func (t Transition) MarshalJSON() ([]byte, error) {
	type fields Transition
	t.Schema = cmp.Or(t.Schema, "Transition.1")
	return json.Marshal((*fields)(&t))
}

// MarshalJSON implements [json.Marshaler].
func (e Effect) MarshalJSON() ([]byte, error) {
	type fields Effect
	e.Schema = cmp.Or(e.Schema, "Effect.1")
	return json.Marshal((*fields)(&e))
}

// MarshalJSON implements [json.Marshaler].
func (m Marker) MarshalJSON() ([]byte, error) {
	type fields Marker
	m.Schema = cmp.Or(m.Schema, "Marker.2")
	return json.Marshal((*fields)(&m))
}

// MarshalJSON implements [json.Marshaler].
func (r FileReference) MarshalJSON() ([]byte, error) {
	type fields FileReference
	r.Schema = cmp.Or(r.Schema, "ExternalReference.1")
	return json.Marshal((*fields)(&r))
}

// MarshalJSON implements [json.Marshaler].
func (r GeneratorReference) MarshalJSON() ([]byte, error) {
	type fields GeneratorReference
	r.Schema = cmp.Or(r.Schema, "GeneratorReference.1")
	return json.Marshal((*fields)(&r))
}

// MarshalJSON implements [json.Marshaler].
func (r MissingReference) MarshalJSON() ([]byte, error) {
	type fields MissingReference
	r.Schema = cmp.Or(r.Schema, "MissingReference.1")
	return json.Marshal((*fields)(&r))
}

// MarshalJSON implements [json.Marshaler].
func (b Box) MarshalJSON() ([]byte, error) {
	type fields Box
	b.Schema = cmp.Or(b.Schema, "Box2d.1")
	return json.Marshal((*fields)(&b))
}

// MarshalJSON implements [json.Marshaler].
func (p Point) MarshalJSON() ([]byte, error) {
	type fields Point
	p.Schema = cmp.Or(p.Schema, "V2d.1")
	return json.Marshal((*fields)(&p))
}

// rangeFields has the fields that a [NestedRange] has in JSON.
type rangeFields struct {
	Schema    string     `json:"OTIO_SCHEMA"`
	StartTime NestedTime `json:"start_time"`
	Duration  NestedTime `json:"duration"`
}

// MarshalJSON implements [json.Marshaler].
func (r NestedRange) MarshalJSON() ([]byte, error) {
	return json.Marshal(&rangeFields{Schema: "TimeRange.1", StartTime: r.StartTime, Duration: r.Duration})
}

// MarshalJSON implements [json.Marshaler].
func (t NestedTime) MarshalJSON() ([]byte, error) {
	return json.Marshal(&RationalTime{Schema: "RationalTime.1", Value: t.Value, Rate: t.Rate})
}
