package worker

import "github.com/marshalbench/marshalbench/internal/kit/codec"

// Main is [Run] for one target without a name.
func Main(newValue func() any, library codec.Library) {
	Run(Target{New: newValue, Library: func() codec.Library { return library }})
}
