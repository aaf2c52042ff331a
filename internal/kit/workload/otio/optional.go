package otio

import "encoding/json"

// An Optional is a key that may be absent, null or set. Real files have all
// three, and a pointer can tell only two apart.
//
// It is empty if absent, and otherwise holds one pointer, which is nil for
// null. Being a slice lets omitempty leave it out. A struct would need
// omitzero, which some of the libraries that stand in for encoding/json ignore.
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
	// Going through the library would add a pass over the bytes that is no
	// part of the format's own nesting.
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
