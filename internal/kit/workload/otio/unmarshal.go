package otio

// Each unmarshaler hands its fields back to encoding/json as a type that has no
// methods, and refuses a schema that is not its own.

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (t *NestedTimeline) UnmarshalJSON(data []byte) error {
	type fields NestedTimeline
	return unmarshal(data, (*fields)(t), &t.Schema, "Timeline.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (s *NestedStack) UnmarshalJSON(data []byte) error {
	type fields NestedStack
	return unmarshal(data, (*fields)(s), &s.Schema, "Stack.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (t *NestedTrack) UnmarshalJSON(data []byte) error {
	type fields NestedTrack
	return unmarshal(data, (*fields)(t), &t.Schema, "Track.1", "Sequence.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (c *NestedClip) UnmarshalJSON(data []byte) error {
	type fields NestedClip
	return unmarshal(data, (*fields)(c), &c.Schema, "Clip.1", "Clip.2")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (g *Gap) UnmarshalJSON(data []byte) error {
	type fields Gap
	return unmarshal(data, (*fields)(g), &g.Schema, "Gap.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (t *Transition) UnmarshalJSON(data []byte) error {
	type fields Transition
	return unmarshal(data, (*fields)(t), &t.Schema, "Transition.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (e *Effect) UnmarshalJSON(data []byte) error {
	type fields Effect
	return unmarshal(data, (*fields)(e), &e.Schema, "Effect.1", "TimeEffect.1", "LinearTimeWarp.1", "FreezeFrame.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (m *Marker) UnmarshalJSON(data []byte) error {
	type fields Marker
	return unmarshal(data, (*fields)(m), &m.Schema, "Marker.2")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (r *FileReference) UnmarshalJSON(data []byte) error {
	type fields FileReference
	return unmarshal(data, (*fields)(r), &r.Schema, "ExternalReference.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (r *GeneratorReference) UnmarshalJSON(data []byte) error {
	type fields GeneratorReference
	return unmarshal(data, (*fields)(r), &r.Schema, "GeneratorReference.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (r *MissingReference) UnmarshalJSON(data []byte) error {
	type fields MissingReference
	return unmarshal(data, (*fields)(r), &r.Schema, "MissingReference.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (b *Box) UnmarshalJSON(data []byte) error {
	type fields Box
	return unmarshal(data, (*fields)(b), &b.Schema, "Box2d.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (p *Point) UnmarshalJSON(data []byte) error {
	type fields Point
	return unmarshal(data, (*fields)(p), &p.Schema, "V2d.1")
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (r *NestedRange) UnmarshalJSON(data []byte) error {
	f := rangeFields{StartTime: r.StartTime, Duration: r.Duration}
	err := unmarshal(data, &f, &f.Schema, "TimeRange.1")
	r.StartTime, r.Duration = f.StartTime, f.Duration
	return err
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (t *NestedTime) UnmarshalJSON(data []byte) error {
	f := RationalTime{Value: t.Value, Rate: t.Rate}
	err := unmarshal(data, &f, &f.Schema, "RationalTime.1")
	t.Value, t.Rate = f.Value, f.Rate
	return err
}
