// Package segmentio adapts github.com/segmentio/encoding/json.
package segmentio

import (
	"io"

	"github.com/segmentio/encoding/json"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns segmentio with its defaults and its options.
func Library() codec.Library {
	defaults := codec.Codec{
		Marshal:    json.Marshal,
		Unmarshal:  json.Unmarshal,
		NewEncoder: func(w io.Writer) codec.Encoder { return json.NewEncoder(w) },
		NewDecoder: func(r io.Reader) codec.Decoder { return json.NewDecoder(r) },

		MarshalIndent: json.MarshalIndent,
		Valid:         json.Valid,
		Compact:       json.Compact,
		Indent:        json.Indent,
		HTMLEscape:    json.HTMLEscape,
	}
	return codec.WithOptions(defaults, newOptions)
}
