package catalog

import (
	"fmt"
	"maps"
)

// A StandIn says how a configuration takes the place of encoding/json in a
// user's code. In its Go source, $name is one of its imports or helpers.
type StandIn struct {
	// Library is its name in messages.
	Library string
	// Names has the source that replaces each name of encoding/json. What is not
	// here stays. The key *Decoder is for a library whose Decoder is an interface.
	Names map[string]string
	// Calls is used before Names where a function is called on the spot.
	Calls map[string]string
	// Methods has the methods of Decoder and Encoder that it offers, as in
	// Decoder.More: [Same], or a function that takes the receiver first.
	Methods map[string]string
	// Imports has import paths, and Helpers declarations that are added to a package.
	Imports, Helpers map[string]string
	// DropIn is the import, if any, that is itself a package json.
	DropIn string
	// Standard is set for a configuration of encoding/json, which lacks nothing.
	Standard bool
	Quirks
}

// Same is a method that needs no change.
const Same = "same"

// Quirks are differences from encoding/json that compile, and that tests easily miss.
type Quirks struct {
	Errors ErrorTypes
	// OmitZero is the oldest version that is known to honour omitzero, if any does.
	OmitZero string
	// KeepsZeroScalars is set if omitempty does not leave out 0 and false.
	KeepsZeroScalars bool
	// NumberIsText is set if a json.Number is any other string to it before Go 1.27.
	NumberIsText bool
	// HidesTruncation is set if a stream that is cut short gives no io.ErrUnexpectedEOF.
	HidesTruncation bool
	// FlattensErrors is set if errors.Is does not find an unmarshaler's error.
	FlattensErrors bool
	// FallsBack is set if it turns into encoding/json on a platform that it does not know.
	FallsBack bool
	// IndentsWithSpaces is set if it has no prefix, and no other indent than spaces.
	IndentsWithSpaces bool
	// IndentsWithBlanks is set if it panics on a prefix or indent other than spaces and tabs.
	IndentsWithBlanks bool
}

// ErrorTypes says what becomes of errors such as *json.SyntaxError.
type ErrorTypes int

// The kinds of error types.
const (
	// OtherErrors have nothing to do with those of encoding/json.
	OtherErrors ErrorTypes = iota
	// TwinErrors are the library's own types under the same names.
	TwinErrors
	StandardErrors
)

// StandIn returns how the candidate takes the place of encoding/json. standardV2
// is set if the user's code may import encoding/json/v2.
func (c Candidate) StandIn(standardV2 bool) (StandIn, error) {
	var s StandIn
	switch config := c.Config.Name; c.Library.Name {
	case "std":
		if config == "" {
			return s, fmt.Errorf("%s is encoding/json itself, so there is nothing to swap; name a library such as goccy", c.Outer().ID())
		}
		s = unescaped()
	case "jsonv2":
		s = jsonV2(config, standardV2)
	case "goccy":
		s = goccy(config)
	case "sonic":
		s = sonic(config)
	case "jsoniter":
		s = jsoniter(config)
	case "segmentio":
		s = segmentio(config)
	case "jettison":
		s = jettison(config)
	default:
		return s, fmt.Errorf("%s cannot stand in for encoding/json in your code; marshalbench list shows the candidates that can", c.Library.Name)
	}
	s.Library = c.Library.Name
	return s, nil
}

// CanStandIn reports whether the candidate has a deep form.
func (c Candidate) CanStandIn() bool {
	_, err := c.StandIn(false)
	return err == nil
}

// under maps each name to the same name under a qualifier.
func under(qualifier string, names ...string) map[string]string {
	m := map[string]string{}
	for _, name := range names {
		m[name] = qualifier + "." + name
	}
	return m
}

// methods returns those that every library with streams has, and some more.
func methods(more ...string) map[string]string {
	m := map[string]string{}
	for _, name := range append(more, "Decoder.Decode", "Decoder.Buffered", "Decoder.DisallowUnknownFields",
		"Encoder.Encode", "Encoder.SetEscapeHTML", "Encoder.SetIndent") {
		m[name] = Same
	}
	return m
}

// dropIn returns the stand-in for a package that has all the names of
// encoding/json. Its data types are left for the caller to add if they are
// aliases: another RawMessage or Number would change the user's types.
func dropIn(name, path string) StandIn {
	return StandIn{
		DropIn: name, Imports: map[string]string{name: path},
		Names: under("$"+name, "Marshal", "MarshalIndent", "Unmarshal", "Valid", "Compact", "Indent", "HTMLEscape",
			"NewDecoder", "NewEncoder", "Decoder", "Encoder", "Marshaler", "Unmarshaler",
			"SyntaxError", "UnmarshalTypeError", "InvalidUnmarshalError", "UnmarshalFieldError",
			"MarshalerError", "UnsupportedTypeError", "UnsupportedValueError", "InvalidUTF8Error"),
	}
}

func (s StandIn) withAliases() StandIn {
	maps.Copy(s.Names, under("$"+s.DropIn, "RawMessage", "Number", "Token", "Delim"))
	return s
}
