// Package protojson adapts google.golang.org/protobuf/encoding/protojson, for a target that is a generated message.
package protojson

import (
	"slices"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns protojson with its defaults and its options.
func Library() codec.Library {
	return codec.WithOptions(withOptions(nil), func(codec.Codec) *codec.Options {
		names := slices.Concat(codec.BoolFields[protojson.MarshalOptions](), codec.BoolFields[protojson.UnmarshalOptions]())
		return &codec.Options{Names: names, Codec: withOptions}
	})
}

func withOptions(on codec.Enabled) codec.Codec {
	encoding := codec.WithFields[protojson.MarshalOptions](on)
	decoding := codec.WithFields[protojson.UnmarshalOptions](on)
	return codec.Codec{
		Marshal:   func(v any) ([]byte, error) { return encoding.Marshal(v.(proto.Message)) },
		Unmarshal: func(data []byte, v any) error { return decoding.Unmarshal(data, v.(proto.Message)) },
	}
}
