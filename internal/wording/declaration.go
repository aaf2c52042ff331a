package wording

import "github.com/marshalbench/marshalbench/internal/cause"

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
