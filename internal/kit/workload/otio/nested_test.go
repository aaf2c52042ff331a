package otio

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const (
	second = `{"OTIO_SCHEMA": "RationalTime.1", "rate": 24, "value": 24}`
	span   = `{"OTIO_SCHEMA": "TimeRange.1", "duration": ` + second + `, "start_time": ` + second + `}`
	corner = `{"OTIO_SCHEMA": "V2d.1", "x": 1.5, "y": -1}`
)

// everySchema has each type, and optional keys that are absent, null, empty and set.
const everySchema = `{"OTIO_SCHEMA": "Timeline.1", "name": "all", "metadata": {"a": [1, null]}, "global_start_time": null,
"tracks": {"OTIO_SCHEMA": "Stack.1", "name": null, "metadata": {}, "children": [
	{"OTIO_SCHEMA": "Sequence.1", "name": "", "metadata": {}, "kind": "Audio", "children": [], "source_range": null},
	{"OTIO_SCHEMA": "Stack.1", "name": "", "metadata": {}, "children": [null], "effects": [], "markers": []},
	{"name": "", "metadata": {}, "enabled": false, "source_range": ` + span + `, "OTIO_SCHEMA": "Gap.1",
		"effects": [
			{"OTIO_SCHEMA": "Effect.1", "name": "", "metadata": {}, "effect_name": "Blur"},
			{"OTIO_SCHEMA": "FreezeFrame.1", "name": "", "metadata": {}, "effect_name": "", "time_scalar": 0}],
		"markers": [
			{"OTIO_SCHEMA": "Marker.2", "name": "", "metadata": {}, "color": "RED", "comment": "", "marked_range": ` + span + `}]},
	{"OTIO_SCHEMA": "Transition.1", "name": "", "metadata": {}, "transition_type": "Wipe", "parameters": {},
		"in_offset": ` + second + `, "out_offset": ` + second + `},
	{"OTIO_SCHEMA": "Clip.1", "name": "", "metadata": {}, "media_reference": null},
	{"OTIO_SCHEMA": "Clip.2", "name": "", "metadata": {}, "active_media_reference_key": "file", "media_references": {
		"file": {"OTIO_SCHEMA": "ExternalReference.1", "name": "", "metadata": {}, "target_url": "a.mov",
			"available_range": ` + span + `, "available_image_bounds": null},
		"bars": {"OTIO_SCHEMA": "GeneratorReference.1", "name": "", "metadata": {}, "generator_kind": "Bars", "parameters": {}},
		"lost": {"OTIO_SCHEMA": "MissingReference.1", "name": "", "metadata": {},
			"available_image_bounds": {"OTIO_SCHEMA": "Box2d.1", "min": ` + corner + `, "max": ` + corner + `}}}}
]}}`

func TestNestedKeepsEveryKeyAndAddsNone(t *testing.T) {
	out := roundTrip(t, []byte(everySchema), new(NestedTimeline))
	var got, want any
	roundTrip(t, out, &got)
	roundTrip(t, []byte(everySchema), &want)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("round trip gave\n%s\nwant the same as\n%s", out, everySchema)
	}
}

func TestSchemaChoosesTheType(t *testing.T) {
	var timeline NestedTimeline
	roundTrip(t, []byte(everySchema), &timeline)
	var got []string
	for _, child := range timeline.Tracks.Children {
		got = append(got, strings.TrimPrefix(fmt.Sprintf("%T", child.Value), "*otio."))
	}
	want := []string{"NestedTrack", "NestedStack", "Gap", "Transition", "NestedClip", "NestedClip"}
	if !slices.Equal(got, want) {
		t.Errorf("children are %v, want %v", got, want)
	}
}

func TestUnknownSchemaIsAnError(t *testing.T) {
	const key = `"OTIO_SCHEMA": "`
	parts := strings.Split(everySchema, key)
	for i := 1; i < len(parts); i++ {
		schema, _, _ := strings.Cut(parts[i], `"`)
		doc := strings.Join(parts[:i], key) + key + "New" + strings.Join(parts[i:], key)
		err := json.Unmarshal([]byte(doc), new(NestedTimeline))
		if err == nil || !strings.Contains(err.Error(), "New"+schema) {
			t.Errorf("object %d as New%s: got %v, want an error that names the schema", i, schema, err)
		}
	}
}

func TestNewObjectGetsItsSchema(t *testing.T) {
	got, err := json.Marshal(Child{Value: new(Gap)})
	if want := `{"OTIO_SCHEMA":"Gap.1","name":null,"metadata":null}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
