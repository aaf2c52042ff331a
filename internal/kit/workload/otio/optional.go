package otio

import "encoding/json"

// An Optional is the value of a key that may be absent, null or set. Real files have
// all three cases, and a pointer can tell only two apart.
//
// The slice is empty if the key is absent. Otherwise it holds one pointer, which is
// nil for null. It is a slice so that omitempty can leave it out. A struct would need
// omitzero, which some of the libraries ignore.
type Optional[T any] []*T

// Get returns the value, or nil if the key was absent or null.
func (o Optional[T]) Get() *T {
	if len(o) == 0 {
		return nil
	}
	return o[0]
}

// MarshalJSON implements [json.Marshaler].
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	v := o.Get()
	if v == nil {
		return []byte(null), nil
	}
	// Call the marshaler directly. Going through the library would add a pass over
	// the bytes that comes from this wrapper, and not from the format.
	if object, ok := any(v).(Object); ok {
		return object.MarshalJSON()
	}
	return json.Marshal(v)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	if string(data) == null {
		*o = Optional[T]{nil}
		return nil
	}
	v := new(T)
	*o = Optional[T]{v}
	if object, ok := any(v).(Object); ok {
		return object.UnmarshalJSON(data)
	}
	return json.Unmarshal(data, v)
}
