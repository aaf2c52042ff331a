package otio

// Each unmarshaler calls encoding/json, and then checks the object's schema. It first
// converts the object to a type with the same fields and no methods, or encoding/json
// would call the unmarshaler again.

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (t *NestedTimeline) UnmarshalJSON(data []byte) error {
	type fields NestedTimeline
	return unmarshalFields(data, (*fields)(t), &t.Schema, "Timeline.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (s *NestedStack) UnmarshalJSON(data []byte) error {
	type fields NestedStack
	return unmarshalFields(data, (*fields)(s), &s.Schema, "Stack.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (t *NestedTrack) UnmarshalJSON(data []byte) error {
	type fields NestedTrack
	return unmarshalFields(data, (*fields)(t), &t.Schema, "Track.1", "Sequence.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (c *NestedClip) UnmarshalJSON(data []byte) error {
	type fields NestedClip
	return unmarshalFields(data, (*fields)(c), &c.Schema, "Clip.1", "Clip.2")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (g *Gap) UnmarshalJSON(data []byte) error {
	type fields Gap
	return unmarshalFields(data, (*fields)(g), &g.Schema, "Gap.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (t *Transition) UnmarshalJSON(data []byte) error {
	type fields Transition
	return unmarshalFields(data, (*fields)(t), &t.Schema, "Transition.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (e *Effect) UnmarshalJSON(data []byte) error {
	type fields Effect
	return unmarshalFields(data, (*fields)(e), &e.Schema, "Effect.1", "TimeEffect.1", "LinearTimeWarp.1", "FreezeFrame.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (m *Marker) UnmarshalJSON(data []byte) error {
	type fields Marker
	return unmarshalFields(data, (*fields)(m), &m.Schema, "Marker.2")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (r *FileReference) UnmarshalJSON(data []byte) error {
	type fields FileReference
	return unmarshalFields(data, (*fields)(r), &r.Schema, "ExternalReference.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (r *GeneratorReference) UnmarshalJSON(data []byte) error {
	type fields GeneratorReference
	return unmarshalFields(data, (*fields)(r), &r.Schema, "GeneratorReference.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (r *MissingReference) UnmarshalJSON(data []byte) error {
	type fields MissingReference
	return unmarshalFields(data, (*fields)(r), &r.Schema, "MissingReference.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (b *Box) UnmarshalJSON(data []byte) error {
	type fields Box
	return unmarshalFields(data, (*fields)(b), &b.Schema, "Box2d.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (p *Point) UnmarshalJSON(data []byte) error {
	type fields Point
	return unmarshalFields(data, (*fields)(p), &p.Schema, "V2d.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (r *NestedRange) UnmarshalJSON(data []byte) error {
	f := rangeFields{StartTime: r.StartTime, Duration: r.Duration}
	err := unmarshalFields(data, &f, &f.Schema, "TimeRange.1")
	r.StartTime, r.Duration = f.StartTime, f.Duration
	return err
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (t *NestedTime) UnmarshalJSON(data []byte) error {
	f := RationalTime{Value: t.Value, Rate: t.Rate}
	err := unmarshalFields(data, &f, &f.Schema, "RationalTime.1")
	t.Value, t.Rate = f.Value, f.Rate
	return err
}
