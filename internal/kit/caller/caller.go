// Package caller calls a library as a [call.Call] describes, and records what a program
// would see. The tests that --repro writes make the same calls in plain code.
package caller

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A Caller makes calls of one library on one target. A native value is what the library
// decodes into and encodes: see [codec.Form].
type Caller struct {
	Codec codec.Codec
	// NewNative returns an empty value to decode into.
	NewNative func() any
	// DumpNative dumps such a value, and Dump what any pointer points at. Both return new memory.
	DumpNative func(native any) ([]byte, error)
	Dump       func(ptr any) []byte
	// Try makes one call, and turns its data, error or panic into an outcome.
	Try func(step wire.Step, f func() ([]byte, error)) wire.Outcome
}

// Offers reports whether the library has all that a call needs.
func (c Caller) Offers(op wire.Op, how call.Call) bool {
	switch {
	case op == wire.Valid:
		return c.Codec.Valid != nil
	case how.Option.Reformats():
		return c.reformatter(how) != nil
	case how.Option == call.MarshalIndent:
		return c.Codec.MarshalIndent != nil
	case op == wire.Decode:
		return c.Codec.Unmarshal != nil
	case op == wire.Encode:
		return c.Codec.Marshal != nil
	case op.Decodes():
		decoder := c.newDecoder(bytes.NewReader(nil), how)
		lacks := func(method call.Method) bool { return !hasMethod(decoder, method) }
		return decoder != nil && !slices.ContainsFunc(how.Script.Methods, lacks)
	}
	return c.newEncoder(io.Discard, how) != nil
}

// Decode makes a single call that decodes input.
func (c Caller) Decode(op wire.Op, how call.Call, input []byte, native any) error {
	if op == wire.Decode {
		return c.Codec.Unmarshal(input, native)
	}
	return c.newDecoder(newReader(input, how), how).Decode(native)
}

// Encoder returns a function that encodes one value and returns its bytes.
func (c Caller) Encoder(op wire.Op, how call.Call) func(native any) ([]byte, error) {
	switch {
	case op == wire.Encode:
		return c.Codec.Marshal
	case how.Option == call.MarshalIndent:
		prefix, indent := how.Layout.Arguments()
		return func(native any) ([]byte, error) { return c.Codec.MarshalIndent(native, prefix, indent) }
	}
	var stream bytes.Buffer
	encoder := c.newEncoder(&stream, how)
	return func(native any) ([]byte, error) {
		stream.Reset()
		err := encoder.Encode(native)
		return bytes.Clone(stream.Bytes()), err
	}
}

var errNotValid = errors.New("not valid")

// Valid calls the function Valid. The outcome has failed if that says false.
func (c Caller) Valid(input []byte) wire.Outcome {
	return c.Try(wire.Answered, func() ([]byte, error) {
		if !c.Codec.Valid(input) {
			return nil, errNotValid
		}
		return nil, nil
	})
}

// earlierContent is in the buffer for a call that appends.
const earlierContent = "[0]\n"

// Reformat calls Indent, Compact or HTMLEscape. The outcome's data is all that the buffer then holds.
func (c Caller) Reformat(how call.Call, input []byte) wire.Outcome {
	return c.Try(wire.Answered, func() ([]byte, error) {
		var buffer bytes.Buffer
		if how.Appends {
			buffer.WriteString(earlierContent)
		}
		err := c.reformatter(how)(&buffer, input)
		return buffer.Bytes(), err
	})
}

// reformatter returns the function that a call names, or nil if the library lacks it.
func (c Caller) reformatter(how call.Call) func(*bytes.Buffer, []byte) error {
	switch {
	case how.Option == call.Compact:
		return c.Codec.Compact
	case how.Option == call.Indent && c.Codec.Indent != nil:
		prefix, indent := how.Layout.Arguments()
		return func(dst *bytes.Buffer, src []byte) error { return c.Codec.Indent(dst, src, prefix, indent) }
	case how.Option == call.HTMLEscape && c.Codec.HTMLEscape != nil:
		return func(dst *bytes.Buffer, src []byte) error {
			c.Codec.HTMLEscape(dst, src)
			return nil
		}
	}
	return nil
}

// newDecoder returns a decoder that has the call's option set, or nil if the library has none such.
func (c Caller) newDecoder(r io.Reader, how call.Call) codec.Decoder {
	if c.usesStandardStreams(how) {
		standard := json.NewDecoder(r)
		setDecoderOption(standard, how)
		return codec.StreamFunc(func(native any) error { return standard.Decode(&generatedMethods{c.Codec, native}) })
	}
	if c.Codec.NewDecoder == nil {
		return nil
	}
	decoder := c.Codec.NewDecoder(r)
	if !setDecoderOption(decoder, how) {
		return nil
	}
	return decoder
}

// newEncoder returns an encoder that has the call's option set, or nil if the library has none such.
func (c Caller) newEncoder(w io.Writer, how call.Call) codec.Encoder {
	if c.usesStandardStreams(how) {
		standard := json.NewEncoder(w)
		setEncoderOption(standard, how)
		return codec.StreamFunc(func(native any) error { return standard.Encode(&generatedMethods{c.Codec, native}) })
	}
	if c.Codec.NewEncoder == nil {
		return nil
	}
	encoder := c.Codec.NewEncoder(w)
	if !setEncoderOption(encoder, how) {
		return nil
	}
	return encoder
}

// usesStandardStreams reports whether a call goes through encoding/json's Decoder or Encoder
// to generated methods. Only what those streams cannot pass on to the methods is worth trying.
func (c Caller) usesStandardStreams(how call.Call) bool {
	notPassedOn := []call.Option{call.UseNumber, call.DisallowUnknownFields, call.SetEscapeHTML}
	return c.Codec.GeneratesMethods && how.Script.Calls == 0 && slices.Contains(notPassedOn, how.Option)
}

// generatedMethods gives a value the marshalers that a generator would write for it.
type generatedMethods struct {
	codec  codec.Codec
	native any
}

func (g *generatedMethods) MarshalJSON() ([]byte, error) { return g.codec.Marshal(g.native) }

func (g *generatedMethods) UnmarshalJSON(data []byte) error { return g.codec.Unmarshal(data, g.native) }

// setDecoderOption reports false if the decoder lacks the call's option.
func setDecoderOption(decoder codec.Decoder, how call.Call) bool {
	switch how.Option {
	case call.UseNumber:
		d, ok := decoder.(interface{ UseNumber() })
		if ok {
			d.UseNumber()
		}
		return ok
	case call.DisallowUnknownFields:
		d, ok := decoder.(interface{ DisallowUnknownFields() })
		if ok {
			d.DisallowUnknownFields()
		}
		return ok
	default:
		return true
	}
}

// setEncoderOption reports false if the encoder lacks the call's option.
func setEncoderOption(encoder codec.Encoder, how call.Call) bool {
	switch how.Option {
	case call.SetEscapeHTML:
		e, ok := encoder.(interface{ SetEscapeHTML(bool) })
		if ok {
			e.SetEscapeHTML(false)
		}
		return ok
	case call.SetIndent:
		e, ok := encoder.(interface{ SetIndent(prefix, indent string) })
		if ok {
			e.SetIndent(how.Layout.Arguments())
		}
		return ok
	default:
		return true
	}
}
