// Package protobuf adapts google.golang.org/protobuf.
//
// A target that is no generated message gets one: package schema derives it, package generate
// writes its code and the conversions, and those call package convert.
package protobuf

import (
	"google.golang.org/protobuf/proto"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns protobuf with its defaults, for a target that is a generated message.
func Library() codec.Library { return LibraryWith(nil) }

// LibraryWith is like [Library], for a target that a form converts to a message.
func LibraryWith(form *codec.Form) codec.Library {
	return codec.WithForm(form, codec.Codec{
		Marshal:     func(v any) ([]byte, error) { return proto.Marshal(v.(proto.Message)) },
		Unmarshal:   func(data []byte, v any) error { return proto.Unmarshal(data, v.(proto.Message)) },
		OtherFormat: true,
	})
}
