// Package codec is the interface between a worker and the library it serves.
//
// Each package beneath it adapts one library and exports a function Library.
// Adapters hand over the library's own functions wherever the signatures allow,
// so that nothing of ours runs inside the clock. The code that applies a library's
// options is generated from the helpers that a switch adds to the user's code.
package codec

import (
	"bytes"
	"io"
	"reflect"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A Library is a set of configurations that one worker binary can serve.
type Library struct {
	// Configs is keyed by the part of a candidate's id after the slash.
	Configs map[string]Codec
	// Options make the configurations that are not in Configs. It is nil if the library has none.
	Options *Options
	// Engine says which of the library's implementations runs, if it has several.
	Engine string
	// Unavailable says why the library cannot be measured in this build.
	Unavailable string
	// Generated is the code that a generator made, for a second build.
	Generated string
	// Corrections has what the generator itself wrote, by the text that Generated has in its place.
	Corrections map[string]string
	// Generate is set for the generator of a schema. The samples are pointers to values of the target.
	// An error says why the target can have no code.
	Generate func(target reflect.Type, samples []any, at wire.Placement) (wire.Code, error)
}

// A Codec is one configuration of a library. A nil field is an operation that
// the library does not offer.
type Codec struct {
	Marshal    func(v any) ([]byte, error)
	Unmarshal  func(data []byte, v any) error
	NewEncoder func(w io.Writer) Encoder
	NewDecoder func(r io.Reader) Decoder
	// ReadArray decodes each element of one array into what next returns. It is
	// nil if the library can read an array from a stream only as a whole.
	ReadArray func(r io.Reader, next func() any) error
	// NoArrays is set if the streams take the target, but not a slice of it.
	NoArrays bool

	// These stand for the functions of the same name in encoding/json. They are probed and never timed.
	MarshalIndent func(v any, prefix, indent string) ([]byte, error)
	Valid         func(data []byte) bool
	Compact       func(dst *bytes.Buffer, src []byte) error
	Indent        func(dst *bytes.Buffer, src []byte, prefix, indent string) error
	HTMLEscape    func(dst *bytes.Buffer, src []byte)
	// ErrorTypes has a nil pointer of each type that a switch puts in the place of
	// encoding/json's type of the same name.
	ErrorTypes []error
	// GeneratesMethods is set if the library writes MarshalJSON and UnmarshalJSON
	// methods, which programs then reach through encoding/json's Decoder and Encoder.
	GeneratesMethods bool

	// OtherFormat is set for a format other than that of the documents. It decodes
	// its own encoding of each document's value, and is checked by round trip.
	OtherFormat bool
	// OtherReader is another implementation's Unmarshal, which must accept what Marshal writes. It is optional.
	OtherReader func(data []byte, v any) error
	// Form is set if the functions above work on values of another type than the target.
	Form *Form

	// Where returns the JSON Pointer in one of the library's errors. It is
	// optional, and saves the host a search.
	Where func(err error) string
}

// An Encoder writes values to a stream. Whichever other methods of encoding/json's it has are probed too.
type Encoder interface{ Encode(v any) error }

// A Decoder reads values from a stream. Whichever other methods of encoding/json's it has are probed too.
type Decoder interface{ Decode(v any) error }

// StreamFunc makes a function an [Encoder] or a [Decoder].
type StreamFunc func(v any) error

// Encode calls f.
func (f StreamFunc) Encode(v any) error { return f(v) }

// Decode calls f.
func (f StreamFunc) Decode(v any) error { return f(v) }

// A TokenDecoder is a decoder in the manner of encoding/json's.
type TokenDecoder[Token any] interface {
	Decoder
	Token() (Token, error)
	More() bool
}

// ReadByTokens is [Codec.ReadArray] for such a decoder.
func ReadByTokens[Token any](dec TokenDecoder[Token], next func() any) error {
	_, err := dec.Token()
	for err == nil && dec.More() {
		err = dec.Decode(next())
	}
	return err
}

// Single returns the library that consists of two functions.
func Single(marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) Library {
	return Library{Configs: map[string]Codec{"": {Marshal: marshal, Unmarshal: unmarshal}}}
}

// Unavailable returns a library that offers nothing, for the given reason.
func Unavailable(reason string) Library { return Library{Unavailable: reason} }
