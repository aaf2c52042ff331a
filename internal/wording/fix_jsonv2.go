package wording

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// jsonv2Rules returns the advice for json/v2.
func jsonv2Rules() []rule {
	numberAsString := rule{
		codes: anyOf(cause.OtherJSONType), want: anyOf(cause.Number), got: anyOf(cause.String, cause.EmptyString),
		fix: "for a json.Number, build with Go 1.27 or later, since json/v2 takes it for a string before that",
	}
	orMarshaler := numberAsString
	orMarshaler.set = parseOptions("CallMethodsWithLegacySemantics")
	orMarshaler.setFor = "a marshaler with a pointer receiver"
	return slices.Concat(jsonv2EncodingRules(), jsonv2InputRules(), []rule{orMarshaler, numberAsString})
}

// jsonv2EncodingRules returns the fixes for the causes that show in encoded JSON.
func jsonv2EncodingRules() []rule {
	otherType := anyOf(cause.OtherJSONType)
	return []rule{
		{codes: anyOf(cause.HTMLNotEscaped), set: parseOptions("EscapeForHTML")},
		{codes: anyOf(cause.KeyOrderVaries, cause.KeyOrder), set: parseOptions("Deterministic")},
		{
			codes: anyOf(cause.StringEscaping), families: anyOf(family.LineSeparator),
			set: parseOptions("EscapeForJS"),
		},
		{
			codes: anyOf(cause.StringEscaping), families: anyOf(family.RawSpecialCharacters),
			set: parseOptions("EscapeForJS", "PreserveRawStrings"),
		},
		{byValue: true, set: parseOptions("CallMethodsWithLegacySemantics")},
		{
			codes: anyOf(cause.KeyAdded), tagOption: "omitempty",
			tagEdit: "replace omitempty with omitzero on bools and numbers",
			set:     parseOptions("OmitEmptyWithLegacySemantics"),
		},
		{
			codes: anyOf(cause.KeyOmitted), tagOption: "omitempty",
			tagEdit: "replace omitempty with omitzero on pointers and interfaces that have no IsZero method, " +
				"and remove it on structs",
			set: parseOptions("OmitEmptyWithLegacySemantics"),
		},
		{
			codes: otherType, want: anyOf(cause.Null), got: anyOf(cause.EmptyArray, cause.EmptyString),
			set: parseOptions("FormatNilSliceAsNull"),
		},
		{
			codes: otherType, want: anyOf(cause.Null), got: anyOf(cause.EmptyObject),
			set: parseOptions("FormatNilMapAsNull"),
		},
		{
			codes: otherType, want: anyOf(cause.Array), got: anyOf(cause.String),
			set: parseOptions("FormatByteArrayAsArray"),
		},
		{
			codes: otherType, want: anyOf(cause.String, cause.EmptyString), got: anyOf(cause.Array, cause.EmptyArray),
			set: parseOptions("FormatBytesWithLegacySemantics"), setFor: "a slice of a named byte type",
		},
	}
}

// jsonv2InputRules returns the fixes for input that json/v2 refuses or reads differently.
func jsonv2InputRules() []rule {
	ignoreCase := parseOptions("MatchCaseInsensitiveNames", "MatchCaseSensitiveDelimiter")
	refuses := anyOf(cause.Refuses)
	return []rule{
		{codes: anyOf(cause.KeyCaseNotMatched), set: ignoreCase},
		{op: wire.Decode, families: anyOf(family.KeyInOtherCase, family.KeyUnicodeFolded), set: ignoreCase},
		{
			op: wire.Decode, families: anyOf(family.KeyRepeatedInOtherCase),
			set: parseOptions("MatchCaseInsensitiveNames", "AllowDuplicateNames"),
		},
		{variants: anyOf(family.IntoFilled), set: parseOptions("MergeWithLegacySemantics")},
		{
			codes: refuses, families: anyOf(family.RepeatedKey, family.UnknownKeyRepeated, family.RawRepeatedKey),
			set: parseOptions("AllowDuplicateNames"),
		},
		{
			codes:    refuses,
			families: anyOf(family.InvalidUTF8, family.LoneSurrogate, family.UnknownKeyInvalidUTF8, family.RawSpecialCharacters),
			set:      parseOptions("AllowInvalidUTF8"),
		},
		{
			codes: refuses, families: anyOf(family.MalformedTime, family.TimeOutOfRange),
			set: parseOptions("ParseTimeWithLooseRFC3339"),
		},
		{codes: refuses, families: anyOf(family.EscapedBase64), set: parseOptions("ParseBytesWithLooseRFC4648")},
		{codes: refuses, families: anyOf(family.BytesAsArray), set: parseOptions("FormatBytesWithLegacySemantics")},
		{codes: refuses, families: anyOf(family.ArrayOfWrongLength), set: parseOptions("UnmarshalArrayFromAnyLength")},
		{codes: refuses, families: anyOf(family.InterfaceDuration), set: parseOptions("FormatDurationAsNano")},
		{
			codes: refuses, families: anyOf(family.InterfaceError),
			set: parseOptions("ReportErrorsWithLegacySemantics"),
		},
		{codes: refuses, variants: anyOf(family.Quoted), set: parseOptions("StringifyWithLegacySemantics")},
	}
}
