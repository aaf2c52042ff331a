package wording

import (
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// jsonv2Rules returns the fixes for json/v2. They call its packages json, jsontext and
// jsonv1, as its own documentation does. From Go 1.27 on, jsonv1 is encoding/json.
func jsonv2Rules() []rule {
	rules := append(jsonv2EncodingRules(), jsonv2InputRules()...)
	for i := range rules {
		// The configuration compat has all these options already.
		rules[i].configs = anyOf("")
	}
	return append(rules, rule{
		codes: anyOf(cause.OtherJSONType), want: anyOf(cause.Number), got: anyOf(cause.String, cause.EmptyString),
		fix: "for a json.Number, build with Go 1.27 or later, since json/v2 takes it for a string before that; " +
			"for a marshaler with a pointer receiver, pass jsonv1.CallMethodsWithLegacySemantics(true)",
	})
}

// jsonv2EncodingRules returns the fixes for the causes that show in encoded JSON.
func jsonv2EncodingRules() []rule {
	otherType := anyOf(cause.OtherJSONType)
	return []rule{
		{codes: anyOf(cause.HTMLNotEscaped), fix: "pass jsontext.EscapeForHTML(true)"},
		{codes: anyOf(cause.KeyOrderVaries, cause.KeyOrder), fix: "pass json.Deterministic(true)"},
		{
			codes: anyOf(cause.StringEscaping), families: anyOf(family.LineSeparator),
			fix: "pass jsontext.EscapeForJS(true)",
		},
		{
			codes: anyOf(cause.StringEscaping), families: anyOf(family.RawSpecialCharacters),
			fix: "pass jsontext.EscapeForJS(true) and jsontext.PreserveRawStrings(true)",
		},
		{byValue: true, fix: "pass jsonv1.CallMethodsWithLegacySemantics(true)"},
		{
			codes: anyOf(cause.KeyAdded), tagOption: "omitempty",
			fix: "replace omitempty with omitzero on bools and numbers, or pass jsonv1.OmitEmptyWithLegacySemantics(true)",
		},
		{
			codes: anyOf(cause.KeyOmitted), tagOption: "omitempty",
			fix: "replace omitempty with omitzero on pointers and interfaces that have no IsZero method, " +
				"and remove it on structs, or pass jsonv1.OmitEmptyWithLegacySemantics(true)",
		},
		{
			codes: otherType, want: anyOf(cause.Null), got: anyOf(cause.EmptyArray, cause.EmptyString),
			fix: "pass json.FormatNilSliceAsNull(true)",
		},
		{
			codes: otherType, want: anyOf(cause.Null), got: anyOf(cause.EmptyObject),
			fix: "pass json.FormatNilMapAsNull(true)",
		},
		{
			codes: otherType, want: anyOf(cause.Array), got: anyOf(cause.String),
			fix: "pass jsonv1.FormatByteArrayAsArray(true)",
		},
		{
			codes: otherType, want: anyOf(cause.String, cause.EmptyString), got: anyOf(cause.Array, cause.EmptyArray),
			fix: "for a slice of a named byte type, pass jsonv1.FormatBytesWithLegacySemantics(true)",
		},
	}
}

// jsonv2InputRules returns the fixes for input that json/v2 refuses or reads differently.
func jsonv2InputRules() []rule {
	const ignoreCase = "pass json.MatchCaseInsensitiveNames(true) and jsonv1.MatchCaseSensitiveDelimiter(true)"
	refuses := anyOf(cause.Refuses)
	return []rule{
		{codes: anyOf(cause.KeyCaseNotMatched), fix: ignoreCase},
		{op: wire.Decode, families: anyOf(family.KeyInOtherCase, family.KeyUnicodeFolded), fix: ignoreCase},
		{
			op: wire.Decode, families: anyOf(family.KeyRepeatedInOtherCase),
			fix: "pass json.MatchCaseInsensitiveNames(true) and jsontext.AllowDuplicateNames(true)",
		},
		{variants: anyOf(family.IntoFilled), fix: "pass jsonv1.MergeWithLegacySemantics(true)"},
		{
			codes: refuses, families: anyOf(family.RepeatedKey, family.UnknownKeyRepeated, family.RawRepeatedKey),
			fix: "pass jsontext.AllowDuplicateNames(true)",
		},
		{
			codes:    refuses,
			families: anyOf(family.InvalidUTF8, family.LoneSurrogate, family.UnknownKeyInvalidUTF8, family.RawSpecialCharacters),
			fix:      "pass jsontext.AllowInvalidUTF8(true)",
		},
		{
			codes: refuses, families: anyOf(family.MalformedTime, family.TimeOutOfRange),
			fix: "pass jsonv1.ParseTimeWithLooseRFC3339(true)",
		},
		{codes: refuses, families: anyOf(family.EscapedBase64), fix: "pass jsonv1.ParseBytesWithLooseRFC4648(true)"},
		{codes: refuses, families: anyOf(family.BytesAsArray), fix: "pass jsonv1.FormatBytesWithLegacySemantics(true)"},
		{codes: refuses, families: anyOf(family.ArrayOfWrongLength), fix: "pass jsonv1.UnmarshalArrayFromAnyLength(true)"},
		{codes: refuses, families: anyOf(family.InterfaceDuration), fix: "pass jsonv1.FormatDurationAsNano(true)"},
		{
			codes: refuses, families: anyOf(family.InterfaceError),
			fix: "pass jsonv1.ReportErrorsWithLegacySemantics(true) to go on writing {} for an error",
		},
		{codes: refuses, variants: anyOf(family.Quoted), fix: "pass jsonv1.StringifyWithLegacySemantics(true)"},
	}
}
