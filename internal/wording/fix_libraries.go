package wording

import (
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

// libraryRules returns the fixes that are particular to a library. easyjson has none,
// since no flag of its generator removes a difference from encoding/json.
func libraryRules(name string) []rule {
	switch name {
	case "jsonv2":
		return jsonv2Rules()
	case "goccy":
		return goccyRules()
	case "sonic":
		return sonicRules()
	case "jsoniter":
		return jsoniterRules()
	case "segmentio":
		return segmentioRules()
	case "jettison":
		return jettisonRules()
	case "protobuf", "vtprotobuf":
		return protobufRules()
	}
	return nil
}

// omitzeroIgnored returns the rule for a library that does not know the tag option omitzero.
func omitzeroIgnored() rule {
	return rule{
		codes: anyOf(cause.KeyAdded), tagOption: "omitzero",
		fix: "if the tag has omitzero, which it ignores, replace that with omitempty, " +
			"and hold a struct, array, slice or map by a pointer that is nil in place of zero",
	}
}

func goccyRules() []rule {
	return []rule{
		{codes: anyOf(cause.HTMLNotEscaped), set: parseOptions("DisableHTMLEscape=false")},
		{codes: anyOf(cause.KeyOrderVaries), set: parseOptions("UnorderedMap=false")},
		{codes: anyOf(cause.InvalidUTF8Written), set: parseOptions("DisableNormalizeUTF8=false")},
	}
}

func sonicRules() []rule {
	escapeHTML := parseOptions("EscapeHTML")
	validateString := parseOptions("ValidateString")
	accepts := anyOf(cause.Accepts)
	return []rule{
		{codes: anyOf(cause.HTMLNotEscaped), set: escapeHTML},
		{codes: anyOf(cause.StringEscaping), families: anyOf(family.LineSeparator), set: escapeHTML},
		{codes: anyOf(cause.KeyOrderVaries), set: parseOptions("SortMapKeys")},
		{codes: anyOf(cause.WhiteSpace), set: parseOptions("CompactMarshaler")},
		{codes: anyOf(cause.InvalidUTF8Written), set: validateString},
		{codes: anyOf(cause.OtherStringRead), families: anyOf(family.InvalidUTF8), set: validateString},
		{codes: accepts, families: anyOf(family.UnescapedControl), set: validateString},
		{
			codes: accepts, families: anyOf(family.RawNotJSON),
			set: parseOptions("NoValidateJSONMarshaler=false"),
		},
		{
			codes: accepts, variants: anyOf(family.Skipped),
			families: anyOf(family.MalformedNumber, family.MalformedStructure, family.MisspeltLiteral),
			set:      parseOptions("NoValidateJSONSkip=false"),
		},
	}
}

func jsoniterRules() []rule {
	return []rule{
		omitzeroIgnored(),
		{codes: anyOf(cause.KeyOrderVaries), set: parseOptions("SortMapKeys")},
		{
			codes: anyOf(cause.HTMLNotEscaped, cause.InvalidUTF8Written),
			set:   parseOptions("EscapeHTML"), setFor: "strings that no marshaler writes",
		},
		{
			codes: anyOf(cause.OtherNumberWritten), families: anyOf(family.LongFloat, family.SmallFloat),
			set: parseOptions("MarshalFloatWith6Digits=false"),
		},
		{
			codes: anyOf(cause.ValueDropped, cause.OtherValueRead), families: anyOf(family.EscapedKey),
			set: parseOptions("ObjectFieldMustBeSimpleString=false"),
		},
	}
}

func segmentioRules() []rule {
	return []rule{
		omitzeroIgnored(),
		{
			codes: anyOf(cause.OtherJSONType), want: anyOf(cause.Number), got: anyOf(cause.String),
			fix: `use an int64 in place of a time.Duration, which it writes as text such as "1s"`,
		},
		{codes: anyOf(cause.HTMLNotEscaped), set: parseOptions("EscapeHTML")},
		{codes: anyOf(cause.KeyOrderVaries), set: parseOptions("SortMapKeys")},
	}
}

func jettisonRules() []rule {
	return []rule{
		omitzeroIgnored(),
		{codes: anyOf(cause.KeyOrderVaries), set: parseOptions("UnsortedMap=false")},
		{codes: anyOf(cause.WhiteSpace), set: parseOptions("NoCompact=false")},
	}
}

// protobufRules says what to change in the data or in a derived schema. They hold for vtprotobuf too.
func protobufRules() []rule {
	return []rule{
		{
			codes: anyOf(cause.TimeZoneLost),
			fix:   "a Timestamp has no zone: keep times in UTC, or give the schema a field for the offset",
		},
		{
			families: anyOf(family.InvalidUTF8),
			fix:      "a string must be UTF-8: repair text with strings.ToValidUTF8, or make the field bytes",
		},
		{
			codes: anyOf(cause.NilNotKept),
			fix:   "only a field can lack its message: leave nil out of lists and maps, or wrap the element in a message",
		},
		{
			codes: anyOf(cause.NotConvertible),
			fix:   "a Value holds only what JSON decodes to: give the field a type, or the schema a oneof for yours",
		},
		{families: anyOf(family.NegativeZero), fix: "make the field optional, so that a zero is written too"},
		{
			codes: anyOf(cause.RoundTripChanges, cause.OtherValueRead, cause.OtherDynamicType, cause.ValueDropped),
			fix:   "if you need that value, start from the schema that --print-proto prints, and compare your own generated message",
		},
	}
}
