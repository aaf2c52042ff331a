package catalog

import "slices"

// The keys in [RewriteRules.Imports] of the packages that declare the options of json/v2.
const (
	v2Package   = "jsonv2"
	textPackage = "jsontext"
	v1Package   = "jsonv1"
)

// legacyErrors is the option with which json/v2 returns the error types of its package v1.
const legacyErrors = "ReportErrorsWithLegacySemantics"

// jsonV2Options returns the options of json/v2, which goccy's package v2 has too.
func jsonV2Options() []Option {
	options := v1Options()
	for i := range options {
		options[i].Compatible = true
		options[i].Searchable = true
	}
	return slices.Concat(options, otherV2Options())
}

// v1Options returns the options of DefaultOptionsV1. Those that change one thing come
// before those that change many, so that a search in this order prefers them.
func v1Options() []Option {
	return []Option{
		{
			Name: "EscapeForHTML", Summary: "escapes <, > and & in strings",
			Encodes: true, declaredIn: textPackage, addsBehavior: escapeHTML,
		},
		{Name: "EscapeForJS", Summary: "escapes U+2028 and U+2029 in strings", Encodes: true, declaredIn: textPackage},
		{Name: "Deterministic", Summary: "sorts the keys of maps", Encodes: true, declaredIn: v2Package, addsBehavior: sortMapKeys},
		{Name: "FormatNilSliceAsNull", Summary: "writes a nil slice as null", Encodes: true, declaredIn: v2Package},
		{Name: "FormatNilMapAsNull", Summary: "writes a nil map as null", Encodes: true, declaredIn: v2Package},
		{
			Name: "PreserveRawStrings", Summary: "keeps the escapes in what marshalers write",
			Encodes: true, declaredIn: textPackage,
		},
		{
			Name: "FormatDurationAsNano", Summary: "a time.Duration is a number of nanoseconds",
			Decodes: true, Encodes: true, declaredIn: v1Package,
		},
		{
			Name: "FormatByteArrayAsArray", Summary: "an array of bytes is an array of numbers",
			Decodes: true, Encodes: true, declaredIn: v1Package,
		},
		{
			Name: "FormatBytesWithLegacySemantics", Summary: "a slice of a named byte type is base64, and bytes may be read from an array",
			Decodes: true, Encodes: true, declaredIn: v1Package,
		},
		{Name: "ParseBytesWithLooseRFC4648", Summary: "accepts line breaks in base64", Decodes: true, declaredIn: v1Package},
		{
			Name: "ParseTimeWithLooseRFC3339", Summary: "accepts times that are not quite RFC 3339",
			Decodes: true, declaredIn: v1Package,
		},
		{
			Name: "UnmarshalArrayFromAnyLength", Summary: "fills a Go array from a JSON array of any length",
			Decodes: true, declaredIn: v1Package,
		},
		{
			Name: "OmitEmptyWithLegacySemantics", Summary: "omitempty goes by the Go value, so it leaves out 0 and false",
			Encodes: true, declaredIn: v1Package,
		},
		{
			Name: "MatchCaseInsensitiveNames", Summary: "matches keys to fields in any case",
			Decodes: true, Encodes: true, declaredIn: v2Package, removesBehavior: caseSensitive, GoesWith: "MatchCaseSensitiveDelimiter",
		},
		{
			Name: "MatchCaseSensitiveDelimiter", Summary: "does not ignore _ and - when it ignores case",
			Decodes: true, Encodes: true, declaredIn: v1Package,
		},
		{
			Name: "AllowInvalidUTF8", Summary: "replaces invalid UTF-8 in place of refusing it",
			Decodes: true, Encodes: true, declaredIn: textPackage,
		},
		{Name: "AllowDuplicateNames", Summary: "accepts duplicate keys", Decodes: true, Encodes: true, declaredIn: textPackage},
		{
			Name: "StringifyWithLegacySemantics", Summary: "the tag option string also applies to bools and strings",
			Decodes: true, Encodes: true, declaredIn: v1Package,
		},
		{
			Name: "MergeWithLegacySemantics", Summary: "decodes null, and into filled values, as encoding/json does",
			Decodes: true, declaredIn: v1Package,
		},
		{
			Name: "CallMethodsWithLegacySemantics", Summary: "calls marshalers and unmarshalers only where encoding/json does",
			Decodes: true, Encodes: true, declaredIn: v1Package,
		},
		{
			Name: legacyErrors, Summary: "returns encoding/json's errors, goes on after a type error, and ignores bad tags",
			Decodes: true, Encodes: true, declaredIn: v1Package, ChangesErrors: true,
		},
	}
}

// otherV2Options returns the options that ask for behaviour which encoding/json does not have by default.
func otherV2Options() []Option {
	return []Option{
		{
			Name: "RejectUnknownMembers", Summary: "refuses keys that match no field",
			Decodes: true, declaredIn: v2Package, addsBehavior: disallowUnknownFields,
		},
		{
			Name: "StringifyNumbers", Summary: "numbers are written and read as strings",
			Decodes: true, Encodes: true, declaredIn: v2Package,
		},
		{Name: "OmitZeroStructFields", Summary: "leaves out every field that is zero", Encodes: true, declaredIn: v2Package},
		{
			Name: "CanonicalizeRawInts", Summary: "writes the integers from marshalers as RFC 8785 does",
			Encodes: true, declaredIn: textPackage,
		},
		{
			Name: "CanonicalizeRawFloats", Summary: "writes the floats from marshalers as RFC 8785 does",
			Encodes: true, declaredIn: textPackage,
		},
		{Name: "ReorderRawObjects", Summary: "sorts the keys in what marshalers write", Encodes: true, declaredIn: textPackage},
		{Name: "SpaceAfterColon", Summary: "writes a space after each colon", Encodes: true, declaredIn: textPackage},
		{Name: "SpaceAfterComma", Summary: "writes a space after each comma", Encodes: true, declaredIn: textPackage},
		{Name: "Multiline", Summary: "indents with tabs", Encodes: true, declaredIn: textPackage},
	}
}
