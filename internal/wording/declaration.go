package wording

import (
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/result"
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

// declarationRule returns the advice after which a candidate takes a declaration, or an empty rule. It
// leaves encoding/json's results as they are, unless it says otherwise. Its options are those of json/v2.
func declarationRule(d cause.Declaration) rule {
	switch d {
	case cause.EmbeddedMap, cause.EmbeddedNonStruct:
		return rule{tagEdit: TagEdit(result.EmbeddedNamed) + `, or with json:"-" if it is unexported`}
	case cause.EmbeddedMarshaler:
		return rule{fix: "in place of each such type, embed a type without the methods, as in type plainItem Item"}
	case cause.EmbeddedWithOptions:
		return rule{tagEdit: "remove the embedded field's json tag, whose options encoding/json ignores"}
	case cause.MalformedTag:
		return rule{tagEdit: "remove the malformed part of the tag, which encoding/json ignores; correcting it can change the JSON"}
	case cause.TaggedUnexported:
		return rule{tagEdit: "remove the tag, which encoding/json ignores"}
	case cause.DuplicateKey:
		return rule{
			tagEdit: `use json:"-" on those of the fields that encoding/json leaves out, which is all if several tags have the key`,
		}
	case cause.StringOption:
		return rule{
			set: parseOptions("StringifyWithLegacySemantics"), setFor: "a bool or a string",
			fix: "remove the option from the tag, which changes the JSON of a bool or a string",
		}
	case cause.DurationField:
		return rule{
			set: parseOptions("FormatDurationAsNano"),
			fix: "use an int64 of nanoseconds in place of the time.Duration",
		}
	case cause.NoExportedFields:
		return rule{tagEdit: `tag one of the struct's fields with json:"-"`}
	}
	return rule{}
}
