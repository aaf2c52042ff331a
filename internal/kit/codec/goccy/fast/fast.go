// Package fast adapts github.com/goccy/go-json with its checks turned off. It is a
// package of its own so that plain goccy still builds with versions that lack these options.
package fast

import (
	"io"

	json "github.com/goccy/go-json"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/goccy"
)

// Library returns the configuration goccy/fast.
func Library() codec.Library {
	opts := []json.EncodeOptionFunc{json.DisableHTMLEscape(), json.DisableNormalizeUTF8(), json.UnorderedMap()}
	fast := goccy.Library().Configs[""]
	fast.Marshal = func(v any) ([]byte, error) { return json.MarshalWithOption(v, opts...) }
	fast.MarshalIndent = func(v any, prefix, indent string) ([]byte, error) {
		return json.MarshalIndentWithOption(v, prefix, indent, opts...)
	}
	fast.NewEncoder = func(w io.Writer) codec.Encoder {
		enc := json.NewEncoder(w)
		enc.SetEscapeHTML(false)
		// DisableHTMLEscape would override a later SetEscapeHTML(true).
		return &encoder{enc, []json.EncodeOptionFunc{json.DisableNormalizeUTF8(), json.UnorderedMap()}}
	}
	return codec.Library{Configs: map[string]codec.Codec{"fast": fast}}
}

// An encoder passes the options in every call.
type encoder struct {
	*json.Encoder
	opts []json.EncodeOptionFunc
}

func (e *encoder) Encode(v any) error { return e.EncodeWithOption(v, e.opts...) }
