// Package vtprotobuf adapts the methods that github.com/planetscale/vtprotobuf
// generates for protobuf's messages.
package vtprotobuf

import (
	"google.golang.org/protobuf/proto"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

type message interface {
	MarshalVT() ([]byte, error)
	UnmarshalVT(data []byte) error
}

// Library returns vtprotobuf for a target that has its methods. It uses neither its pools nor its
// unsafe decoder: like every other candidate, it fills a fresh value that does not share the input.
func Library() codec.Library { return LibraryWith(nil) }

// LibraryWith is like [Library], for a target that a form converts to a message.
func LibraryWith(form *codec.Form) codec.Library {
	return codec.WithForm(form, codec.Codec{
		Marshal:     func(v any) ([]byte, error) { return v.(message).MarshalVT() },
		Unmarshal:   func(data []byte, v any) error { return v.(message).UnmarshalVT(data) },
		OtherFormat: true,
		// The generated methods do not check that strings are UTF-8, as other readers do.
		OtherReader: func(data []byte, v any) error { return proto.Unmarshal(data, v.(proto.Message)) },
	})
}
