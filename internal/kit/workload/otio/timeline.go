package otio

// A Timeline is a video edit in plain structs. It has no marshalers, so it holds
// only what its fields name: tracks of clips that refer to external media.
// [NestedTimeline] holds the whole format.
type Timeline struct {
	Schema          string         `json:"OTIO_SCHEMA"`
	Name            string         `json:"name"`
	Metadata        map[string]any `json:"metadata"`
	GlobalStartTime RationalTime   `json:"global_start_time"`
	Tracks          Stack          `json:"tracks"`
}

// A Stack has tracks that play at the same time.
type Stack struct {
	Schema   string         `json:"OTIO_SCHEMA"`
	Name     string         `json:"name"`
	Metadata map[string]any `json:"metadata"`
	Enabled  bool           `json:"enabled"`
	Children []Track        `json:"children"`
}

// A Track has clips that play one after another.
type Track struct {
	Schema   string         `json:"OTIO_SCHEMA"`
	Name     string         `json:"name"`
	Metadata map[string]any `json:"metadata"`
	Enabled  bool           `json:"enabled"`
	Kind     string         `json:"kind"`
	Children []Clip         `json:"children"`
}

// A Clip is a part of a media file.
type Clip struct {
	Schema         string            `json:"OTIO_SCHEMA"`
	Name           string            `json:"name"`
	Metadata       map[string]any    `json:"metadata"`
	SourceRange    TimeRange         `json:"source_range"`
	Enabled        bool              `json:"enabled"`
	MediaReference ExternalReference `json:"media_reference"`
}

// An ExternalReference says where a media file is, and what time it covers.
type ExternalReference struct {
	Schema         string         `json:"OTIO_SCHEMA"`
	Name           string         `json:"name"`
	Metadata       map[string]any `json:"metadata"`
	AvailableRange TimeRange      `json:"available_range"`
	TargetURL      string         `json:"target_url"`
}

// A TimeRange is a span of time.
type TimeRange struct {
	Schema    string       `json:"OTIO_SCHEMA"`
	StartTime RationalTime `json:"start_time"`
	Duration  RationalTime `json:"duration"`
}

// A RationalTime is Value/Rate seconds.
type RationalTime struct {
	Schema string  `json:"OTIO_SCHEMA"`
	Value  float64 `json:"value"`
	Rate   float64 `json:"rate"`
}
