// Package std adapts encoding/json, the baseline.
package std

import (
	"encoding/json"
	"io"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns encoding/json with its defaults and its option.
func Library() codec.Library {
	defaults := codec.Codec{
		Marshal:    json.Marshal,
		Unmarshal:  json.Unmarshal,
		NewEncoder: func(w io.Writer) codec.Encoder { return json.NewEncoder(w) },
		NewDecoder: func(r io.Reader) codec.Decoder { return json.NewDecoder(r) },
		ReadArray:  func(r io.Reader, next func() any) error { return codec.ReadByTokens(json.NewDecoder(r), next) },

		MarshalIndent: json.MarshalIndent,
		Valid:         json.Valid,
		Compact:       json.Compact,
		Indent:        json.Indent,
		HTMLEscape:    json.HTMLEscape,
	}
	library := codec.WithOptions(defaults, newOptions)
	library.Engine = engine
	return library
}
