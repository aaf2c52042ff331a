package otio

import (
	"encoding/json"
	"fmt"
	"slices"
)

const null = "null"

// An Object is one of the types that a [NestedTimeline] is made of. In JSON, the key
// OTIO_SCHEMA says which.
type Object interface {
	MarshalJSON() ([]byte, error)
	UnmarshalJSON(data []byte) error
}

// MarshalJSON implements [json.Marshaler].
func (c Child) MarshalJSON() ([]byte, error) { return marshalObject(c.Value) }

// UnmarshalJSON implements [json.Unmarshaler].
func (c *Child) UnmarshalJSON(data []byte) (err error) {
	c.Value, err = unmarshalBySchema(data, "child", func(schema string) Object {
		switch schema {
		case "Clip.1", "Clip.2":
			return new(NestedClip)
		case "Gap.1":
			return new(Gap)
		case "Stack.1":
			return new(NestedStack)
		case "Track.1", "Sequence.1":
			return new(NestedTrack)
		case "Transition.1":
			return new(Transition)
		}
		return nil
	})
	return err
}

// MarshalJSON implements [json.Marshaler].
func (r Reference) MarshalJSON() ([]byte, error) { return marshalObject(r.Value) }

// UnmarshalJSON implements [json.Unmarshaler].
func (r *Reference) UnmarshalJSON(data []byte) (err error) {
	r.Value, err = unmarshalBySchema(data, "media reference", func(schema string) Object {
		switch schema {
		case "ExternalReference.1":
			return new(FileReference)
		case "GeneratorReference.1":
			return new(GeneratorReference)
		case "MissingReference.1":
			return new(MissingReference)
		}
		return nil
	})
	return err
}

func marshalObject(o Object) ([]byte, error) {
	if o == nil {
		return []byte(null), nil
	}
	return o.MarshalJSON()
}

// unmarshalBySchema decodes data into the object that choose returns for its schema.
// That takes two passes, because the schema need not be the first key. role says
// what the object is, for the error message.
func unmarshalBySchema(data []byte, role string, choose func(schema string) Object) (Object, error) {
	if string(data) == null {
		return nil, nil
	}
	var head struct {
		Schema string `json:"OTIO_SCHEMA"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, err
	}
	object := choose(head.Schema)
	if object == nil {
		return nil, fmt.Errorf("otio: unknown OTIO_SCHEMA %q for a %s", head.Schema, role)
	}
	return object, object.UnmarshalJSON(data)
}

// unmarshalFields decodes data into fields. schema points to the field that receives
// the schema, which must be one of the known ones.
func unmarshalFields(data []byte, fields any, schema *string, known ...string) error {
	if string(data) == null {
		return nil
	}
	if err := json.Unmarshal(data, fields); err != nil {
		return err
	}
	if !slices.Contains(known, *schema) {
		// Without the copy, known would escape to the heap, and every call would allocate.
		return fmt.Errorf("otio: OTIO_SCHEMA is %q, want one of %q", *schema, slices.Clone(known))
	}
	return nil
}
