// Package jsoniter adapts github.com/json-iterator/go.
package jsoniter

import (
	"io"

	jsoniter "github.com/json-iterator/go"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns jsoniter's three presets and its options.
func Library() codec.Library {
	return codec.Library{Options: newOptions(codec.Codec{}), Configs: map[string]codec.Codec{
		"":        preset(jsoniter.ConfigDefault),
		"compat":  preset(jsoniter.ConfigCompatibleWithStandardLibrary),
		"fastest": preset(jsoniter.ConfigFastest),
	}}
}

func preset(api jsoniter.API) codec.Codec {
	return codec.Codec{
		Marshal:    api.Marshal,
		Unmarshal:  api.Unmarshal,
		NewEncoder: func(w io.Writer) codec.Encoder { return api.NewEncoder(w) },
		NewDecoder: func(r io.Reader) codec.Decoder { return api.NewDecoder(r) },
		ReadArray: func(r io.Reader, next func() any) error {
			iter := jsoniter.Parse(api, r, 4096)
			for iter.ReadArray() {
				iter.ReadVal(next())
			}
			return iter.Error
		},

		MarshalIndent: api.MarshalIndent,
		Valid:         api.Valid,
	}
}
