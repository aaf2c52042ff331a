package catalog

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// An OptionForm is the way in which a library takes its options.
type OptionForm int

// The forms of option.
const (
	// Passed is an argument of each call.
	Passed OptionForm = iota
	// Field is a field of a struct.
	Field
	// Flag is a bit in an argument of each call.
	Flag
	// Method is a call on an Encoder.
	Method
)

// An OptionUse says how code gives an option one of its values.
type OptionUse struct {
	Form OptionForm
	// Source is the option in Go, such as jsontext.EscapeForHTML(true), or only its name if it takes no
	// argument. The packages of json/v2 are json, jsontext and jsonv1, as in its own documentation.
	Source string
	// Type has the field or the method, such as sonic.Config.
	Type string
	// LeftOut is set if code gets the value by not having Source.
	LeftOut bool
}

// HowToSet returns how code that uses the candidate's library sets an option.
func (c Candidate) HowToSet(o candidate.Option) OptionUse {
	if o.Name == NumberOption {
		return OptionUse{Form: Passed, Source: "marshalers for json.Number, as the option " + NumberOption + " does", LeftOut: o.Off}
	}
	if c.hasV2API() {
		qualifier := c.Option(o.Name).declaredIn
		if qualifier == v2Package {
			qualifier = "json"
		}
		return OptionUse{Form: Passed, Source: fmt.Sprintf("%s.%s(%t)", qualifier, o.Name, !o.Off)}
	}
	switch c.Library.Name {
	case "std":
		return OptionUse{Form: Method, Source: setterCall(o), Type: "json.Encoder"}
	case "sonic", "jsoniter":
		return OptionUse{Form: Field, Source: o.Name, Type: c.Library.Name + ".Config", LeftOut: o.Off}
	case "protojson":
		options := "protojson.MarshalOptions"
		if !c.Option(o.Name).Encodes {
			options = "protojson.UnmarshalOptions"
		}
		return OptionUse{Form: Field, Source: o.Name, Type: options, LeftOut: o.Off}
	case "segmentio":
		return OptionUse{Form: Flag, Source: o.Name, LeftOut: o.Off}
	}
	return OptionUse{Form: Passed, Source: o.Name, LeftOut: o.Off}
}

// setterCall returns the call of an Encoder's method for an option, without the receiver.
func setterCall(o candidate.Option) string { return fmt.Sprintf("Set%s(%t)", o.Name, !o.Off) }
