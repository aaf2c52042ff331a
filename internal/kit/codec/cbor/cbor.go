// Package cbor adapts github.com/fxamacker/cbor/v2, which reads json tags by itself.
package cbor

import (
	"errors"
	"io"
	"math"
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns cbor, set up to carry whatever JSON does. Its defaults would
// lose nanoseconds, change untyped maps, and refuse deep or long documents.
func Library() codec.Library {
	enc, encErr := cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode()
	dec, decErr := cbor.DecOptions{
		DefaultMapType:  reflect.TypeFor[map[string]any](),
		MaxNestedLevels: 10000, MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32,
	}.DecMode()
	if err := errors.Join(encErr, decErr); err != nil {
		return codec.Library{Unavailable: "this version refuses the options that it needs: " + err.Error()}
	}
	return codec.Library{Configs: map[string]codec.Codec{"": {
		OtherFormat: true,
		Marshal:     enc.Marshal,
		Unmarshal:   dec.Unmarshal,
		NewEncoder:  func(w io.Writer) codec.Encoder { return enc.NewEncoder(w) },
		NewDecoder:  func(r io.Reader) codec.Decoder { return dec.NewDecoder(r) },
	}}}
}
