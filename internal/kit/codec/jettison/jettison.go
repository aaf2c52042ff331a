// Package jettison adapts github.com/wI2L/jettison, which only encodes.
package jettison

import (
	"slices"

	"github.com/wI2L/jettison"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns jettison with its defaults, and in two configurations with fewer checks.
func Library() codec.Library {
	fast := []jettison.Option{jettison.NoCompact(), jettison.NoNumberValidation(), jettison.UnsortedMap()}
	unescaped := []jettison.Option{jettison.NoHTMLEscaping(), jettison.NoStringEscaping(), jettison.NoUTF8Coercion()}
	return codec.Library{Configs: map[string]codec.Codec{
		"":          {Marshal: jettison.Marshal},
		"fast":      with(fast),
		"superfast": with(slices.Concat(fast, unescaped)),
	}}
}

func with(opts []jettison.Option) codec.Codec {
	return codec.Codec{Marshal: func(v any) ([]byte, error) { return jettison.MarshalOpts(v, opts...) }}
}
