// Package convert has the helpers that generated conversions call. Most of them make a value
// without naming its type, which may be unexported or internal. The compiler inlines those.
package convert

import (
	"reflect"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// New points a pointer at a new zero value.
func New[P ~*T, T any](pointer *P) { *pointer = new(T) }

// MakeSlice gives a slice n zero elements. It leaves it nil if n is zero.
func MakeSlice[S ~[]E, E any](slice *S, n int) {
	if n > 0 {
		*slice = make(S, n)
	}
}

// MakeMap makes a map with room for n entries. It leaves it nil if n is zero.
func MakeMap[M ~map[K]V, K comparable, V any](m *M, n int) {
	if n > 0 {
		*m = make(M, n)
	}
}

// ZeroEntry returns a zero key and a zero value for a map.
func ZeroEntry[M ~map[K]V, K comparable, V any](M) (key K, value V) { return key, value }

// CopyBytes is the built-in copy, a name that the user's package may have declared anew.
func CopyBytes(to, from []byte) { copy(to, from) }

// NotNil returns bytes that an optional field counts as present.
func NotNil(b []byte) []byte {
	if b == nil {
		return []byte{}
	}
	return b
}

// IsZero reports whether a pointer points at a zero value, of a type that need not be comparable.
func IsZero[T any](pointer *T) bool { return reflect.ValueOf(pointer).Elem().IsZero() }

// Move gives a message the content of another, which may be nil, and must not be used afterwards.
func Move[Message any](to, from *Message) {
	if from != nil {
		*to = *from
	}
}

// OptionalTimestamp returns nil for the zero time, which would otherwise take 13 bytes.
func OptionalTimestamp(t time.Time) *timestamppb.Timestamp {
	if t.IsZero() {
		return nil
	}
	return timestamppb.New(t)
}

// Time is the reverse of [OptionalTimestamp].
func Time(t *timestamppb.Timestamp) time.Time {
	if t == nil {
		return time.Time{}
	}
	return t.AsTime()
}

// OptionalDuration returns nil for zero.
func OptionalDuration(d time.Duration) *durationpb.Duration {
	if d == 0 {
		return nil
	}
	return durationpb.New(d)
}
