package protobuf

import "github.com/marshalbench/marshalbench/internal/kit/codec"

// A Target is a pointer to a type that converts to and from a generated message.
// Nothing is lost on the way but the difference between nil and empty.
type Target interface {
	NewMessage() any
	ToMessage() (any, error)
	FromMessage(message any)
}

// Form returns the conversions between a [Target] and its message.
func Form() *codec.Form {
	return &codec.Form{
		New: func(target any) func() any {
			if t, ok := target.(Target); ok {
				return t.NewMessage
			}
			return func() any { return target } // for Unmarshal to refuse by name
		},
		From: func(target any) (any, error) {
			t, ok := target.(Target)
			if !ok {
				return nil, noSchema(target)
			}
			return t.ToMessage()
		},
		To: func(message, target any) error {
			t, ok := target.(Target)
			if !ok {
				return noSchema(target)
			}
			t.FromMessage(message)
			return nil
		},
	}
}
