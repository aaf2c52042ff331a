package wording

import (
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
)

// Refusal returns a clause whose subject is the candidate, such as
// "refuses a struct that embeds a map type".
func Refusal(d cause.Declaration) string {
	switch d {
	case cause.EmbeddedMap:
		return "refuses a struct that embeds a map type"
	case cause.EmbeddedNonStruct:
		return "refuses a struct that embeds a type that is not a struct"
	case cause.EmbeddedMarshaler:
		return "refuses a struct that embeds a type with marshalers, and does not inherit them"
	case cause.EmbeddedWithOptions:
		return "refuses a struct that embeds another with tag options and no name"
	case cause.MalformedTag:
		return "refuses a struct with a malformed json tag"
	case cause.TaggedUnexported:
		return "refuses a struct with a json tag on an unexported field"
	case cause.DuplicateKey:
		return "refuses a struct in which two fields have the same key"
	case cause.StringOption:
		return "refuses the tag option string on a field that is not a number"
	case cause.DurationField:
		return "refuses a field that holds a time.Duration"
	case cause.NoExportedFields:
		return "refuses a struct that has only unexported fields"
	}
	return "refuses a declaration: " + string(d) // from a later release
}

// declarationFix returns the edit after which a candidate takes a declaration, or "" if none is
// known. Where json/v2 has an option for just that declaration, it names the option too.
func declarationFix(id candidate.ID, d cause.Declaration) string {
	edit := declarationEdit(d)
	switch {
	case id.Name != "jsonv2" || id.Config != "":
		return edit
	case d == cause.DurationField:
		return "pass jsonv1.FormatDurationAsNano(true), or " + edit
	case d == cause.StringOption:
		return "for a bool or a string pass jsonv1.StringifyWithLegacySemantics(true), and otherwise remove the option"
	}
	return edit
}

// declarationEdit returns an edit that leaves encoding/json's results as they are, unless it says otherwise.
func declarationEdit(d cause.Declaration) string {
	switch d {
	case cause.EmbeddedMap, cause.EmbeddedNonStruct:
		return `tag the embedded field with the name of its type as the key, or with json:"-" if it is unexported`
	case cause.EmbeddedMarshaler:
		return "in place of each such type, embed a type without the methods, as in type plainItem Item"
	case cause.EmbeddedWithOptions:
		return "remove the embedded field's json tag, whose options encoding/json ignores"
	case cause.MalformedTag:
		return "remove the malformed part of the tag, which encoding/json ignores; correcting it can change the JSON"
	case cause.TaggedUnexported:
		return "remove the tag, which encoding/json ignores"
	case cause.DuplicateKey:
		return `use json:"-" on those of the fields that encoding/json leaves out, which is all if several tags have the key`
	case cause.StringOption:
		return "remove the option, which changes the JSON of a bool or a string"
	case cause.DurationField:
		return "use an int64 of nanoseconds in place of the time.Duration"
	case cause.NoExportedFields:
		return `tag one of the struct's fields with json:"-"`
	}
	return ""
}
