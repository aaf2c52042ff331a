// Package jettison adapts github.com/wI2L/jettison, which only encodes.
package jettison

import (
	"github.com/wI2L/jettison"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns jettison with its defaults and its options.
func Library() codec.Library {
	return codec.WithOptions(codec.Codec{Marshal: jettison.Marshal}, newOptions)
}
