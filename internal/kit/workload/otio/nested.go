package otio

// A NestedTimeline is a video edit in the full format, with the types that a Go port
// of OpenTimelineIO would have.
//
// Encoding a decoded timeline gives back the keys that it had, in the schema
// versions that it had. A schema that has no type here is an error.
type NestedTimeline struct {
	Header
	GlobalStartTime Optional[NestedTime] `json:"global_start_time,omitempty"`
	Tracks          NestedStack          `json:"tracks"`
}

// A Header has the fields of every object that can have a name.
type Header struct {
	Schema   string         `json:"OTIO_SCHEMA"`
	Name     *string        `json:"name"`
	Metadata map[string]any `json:"metadata"`
}

// An Item has the fields that stacks, tracks, clips and gaps have in common.
type Item struct {
	Header
	SourceRange Optional[NestedRange] `json:"source_range,omitempty"`
	Effects     Optional[[]Effect]    `json:"effects,omitempty"`
	Markers     Optional[[]Marker]    `json:"markers,omitempty"`
	Enabled     *bool                 `json:"enabled,omitempty"`
}

// A Child is a member of a stack or a track.
type Child struct {
	// Value points to a NestedStack, NestedTrack, NestedClip, Gap or Transition.
	Value Object
}

// A NestedStack has children that play at the same time.
type NestedStack struct {
	Item
	Children []Child `json:"children"`
}

// A NestedTrack has children that play one after another.
type NestedTrack struct {
	Item
	Kind     string  `json:"kind"`
	Children []Child `json:"children"`
}

// A NestedClip is a part of some media. Clip.1 has one reference to it, and
// Clip.2 has several, of which one is active.
type NestedClip struct {
	Item
	MediaReference  Optional[Reference]            `json:"media_reference,omitempty"`
	MediaReferences Optional[map[string]Reference] `json:"media_references,omitempty"`
	ActiveKey       *string                        `json:"active_media_reference_key,omitempty"`
}

// A Gap is time in which nothing plays.
type Gap struct {
	Item
}

// A Transition blends its two neighbors.
type Transition struct {
	Header
	Type       string                   `json:"transition_type"`
	Parameters Optional[map[string]any] `json:"parameters,omitempty"`
	InOffset   NestedTime               `json:"in_offset"`
	OutOffset  NestedTime               `json:"out_offset"`
}

// An Effect changes an item's picture, sound or speed.
type Effect struct {
	Header
	EffectName string   `json:"effect_name"`
	Enabled    *bool    `json:"enabled,omitempty"`
	TimeScalar *float64 `json:"time_scalar,omitempty"`
}

// A Marker is a note on a part of an item.
type Marker struct {
	Header
	Color       string      `json:"color"`
	MarkedRange NestedRange `json:"marked_range"`
	Comment     *string     `json:"comment,omitempty"`
}

// A Reference is a clip's media.
type Reference struct {
	// Value points to a FileReference, GeneratorReference or MissingReference.
	Value Object
}

// Media has the fields that all references have in common.
type Media struct {
	Header
	AvailableRange       Optional[NestedRange] `json:"available_range,omitempty"`
	AvailableImageBounds Optional[Box]         `json:"available_image_bounds,omitempty"`
}

// A FileReference is media at a URL. The format calls it an ExternalReference.
type FileReference struct {
	Media
	TargetURL string `json:"target_url"`
}

// A GeneratorReference is media that is computed, such as color bars.
type GeneratorReference struct {
	Media
	Kind       string         `json:"generator_kind"`
	Parameters map[string]any `json:"parameters"`
}

// A MissingReference is media whose location is not known.
type MissingReference struct {
	Media
}

// A NestedRange is a span of time.
type NestedRange struct {
	StartTime, Duration NestedTime
}

// A NestedTime is Value/Rate seconds.
type NestedTime struct {
	Value, Rate float64
}

// A Box is the bounds of a picture.
type Box struct {
	Schema string `json:"OTIO_SCHEMA"`
	Min    Point  `json:"min"`
	Max    Point  `json:"max"`
}

// A Point is a corner of a [Box].
type Point struct {
	Schema string  `json:"OTIO_SCHEMA"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
}
