package catalog

// This file declares the options of all libraries but json/v2.

func stdOptions() []Option {
	return []Option{
		{
			Name: "EscapeHTML", Summary: "escapes <, > and & in strings",
			Encodes: true, Default: true, Compatible: true, Searchable: true, addsBehavior: escapeHTML,
		},
	}
}

func goccyOptions() []Option {
	return []Option{
		{
			Name: "DisableHTMLEscape", Summary: "does not escape <, > and &",
			Encodes: true, Searchable: true, removesBehavior: escapeHTML,
		},
		{
			Name: "DisableNormalizeUTF8", Summary: "writes invalid UTF-8, U+2028 and U+2029 as they are",
			Encodes: true, Searchable: true, removesBehavior: validateString,
		},
		{
			Name: "UnorderedMap", Summary: "does not sort the keys of maps",
			Encodes: true, Searchable: true, removesBehavior: sortMapKeys,
		},
		{
			Name: "OptimizeFieldOrder", Summary: "writes a struct's fields in the order that is fastest",
			Encodes: true, Searchable: true,
		},
		{
			Name: "DecodeNoCopyString", Summary: "strings point into one copy of the input",
			Decodes: true, Searchable: true, pointsIntoInput: true,
		},
		{
			Name: "DecodeFieldPriorityFirstWin", Summary: "the first of duplicate keys wins, and the rest may be skipped",
			Decodes: true, Searchable: true,
		},
	}
}

func sonicOptions() []Option {
	return []Option{
		{
			Name: "EscapeHTML", Summary: "escapes <, > and & in strings",
			Encodes: true, Compatible: true, Searchable: true, addsBehavior: escapeHTML,
		},
		{
			Name: "SortMapKeys", Summary: "sorts the keys of maps",
			Encodes: true, Compatible: true, Searchable: true, addsBehavior: sortMapKeys,
		},
		{
			Name: "CompactMarshaler", Summary: "removes white space from what marshalers write",
			Encodes: true, Compatible: true, Searchable: true,
		},
		{
			Name: "CopyString", Summary: "copies each string, in place of pointing into one copy of the input",
			Decodes: true, Compatible: true, Searchable: true,
		},
		{
			Name: "ValidateString", Summary: "refuses control characters in strings, and replaces invalid UTF-8",
			Decodes: true, Encodes: true, Compatible: true, Searchable: true, addsBehavior: validateString,
		},
		{
			Name: "NoValidateJSONMarshaler", Summary: "does not check what marshalers write",
			Encodes: true, Searchable: true, removesBehavior: validateRawMessage,
		},
		{Name: "NoValidateJSONSkip", Summary: "does not check the values that it skips", Decodes: true, Searchable: true},
		{Name: "NoQuoteTextMarshaler", Summary: "does not quote what MarshalText returns", Encodes: true},
		{Name: "NoNullSliceOrMap", Summary: "writes nil slices and maps as [] and {}", Encodes: true},
		{Name: "NoEncoderNewline", Summary: "an Encoder writes no newline after a value", Encodes: true},
		{Name: "EncodeNullForInfOrNan", Summary: "writes infinities and NaN as null", Encodes: true},
		{Name: "UseInt64", Summary: "decodes an integer in an interface as an int64", Decodes: true, excludes: useNumber},
		{Name: "UseNumber", Summary: "decodes a number in an interface as a json.Number", Decodes: true, addsBehavior: useNumber},
		{Name: "UseUnicodeErrors", Summary: "refuses invalid Unicode escapes", Decodes: true},
		{
			Name: "DisallowUnknownFields", Summary: "refuses keys that match no field",
			Decodes: true, addsBehavior: disallowUnknownFields,
		},
		{Name: "CaseSensitive", Summary: "matches keys to fields by their exact case", Decodes: true, addsBehavior: caseSensitive},
	}
}

func jsoniterOptions() []Option {
	return []Option{
		{
			Name: "EscapeHTML", Summary: "escapes <, > and & in strings",
			Encodes: true, Default: true, Compatible: true, Searchable: true, addsBehavior: escapeHTML,
		},
		{
			Name: "SortMapKeys", Summary: "sorts the keys of maps",
			Encodes: true, Compatible: true, Searchable: true, addsBehavior: sortMapKeys,
		},
		{
			Name: "ValidateJsonRawMessage", Summary: "checks a RawMessage, and writes null for an invalid one",
			Encodes: true, Compatible: true, Searchable: true, addsBehavior: validateRawMessage,
		},
		{
			Name: "MarshalFloatWith6Digits", Summary: "rounds floats to 6 digits after the point",
			Encodes: true, Searchable: true, addsBehavior: roundFloats,
		},
		{Name: "ObjectFieldMustBeSimpleString", Summary: "does not unescape keys", Decodes: true, Searchable: true},
		{Name: "UseNumber", Summary: "decodes a number in an interface as a json.Number", Decodes: true, addsBehavior: useNumber},
		{
			Name: "DisallowUnknownFields", Summary: "refuses keys that match no field",
			Decodes: true, addsBehavior: disallowUnknownFields,
		},
		{Name: "CaseSensitive", Summary: "matches keys to fields by their exact case", Decodes: true, addsBehavior: caseSensitive},
		{Name: "OnlyTaggedField", Summary: "ignores fields that have no tag", Decodes: true, Encodes: true},
	}
}

func segmentioOptions() []Option {
	return []Option{
		{
			Name: "EscapeHTML", Summary: "escapes <, > and & in strings",
			Encodes: true, Default: true, Compatible: true, Searchable: true, addsBehavior: escapeHTML,
		},
		{
			Name: "SortMapKeys", Summary: "sorts the keys of maps",
			Encodes: true, Default: true, Compatible: true, Searchable: true, addsBehavior: sortMapKeys,
		},
		{
			Name: "TrustRawMessage", Summary: "does not check a RawMessage",
			Encodes: true, Searchable: true, removesBehavior: validateRawMessage,
		},
		{
			Name: "DontCopyString", Summary: "Unmarshal's strings point into one copy of the input",
			Decodes: true, Searchable: true, pointsIntoInput: true,
		},
		{
			Name: "DontCopyNumber", Summary: "Unmarshal's Numbers point into one copy of the input",
			Decodes: true, Searchable: true, pointsIntoInput: true,
		},
		{
			Name: "DontCopyRawMessage", Summary: "Unmarshal's RawMessages point into one copy of the input",
			Decodes: true, Searchable: true, pointsIntoInput: true,
		},
		{
			Name: "ZeroCopy", Summary: "DontCopyString, DontCopyNumber and DontCopyRawMessage",
			Decodes: true, AliasFor: []string{"DontCopyString", "DontCopyNumber", "DontCopyRawMessage"},
		},
		{
			Name: "DontMatchCaseInsensitiveStructFields", Summary: "matches keys to fields by their exact case",
			Decodes: true, Searchable: true, addsBehavior: caseSensitive,
		},
		{
			Name: "DisallowUnknownFields", Summary: "refuses keys that match no field",
			Decodes: true, addsBehavior: disallowUnknownFields,
		},
		{Name: "UseNumber", Summary: "decodes a number in an interface as a json.Number", Decodes: true, addsBehavior: useNumber},
		{Name: "UseBigInt", Summary: "Unmarshal decodes an integer in an interface as a *big.Int", Decodes: true},
		{Name: "UseInt64", Summary: "Unmarshal decodes an integer in an interface as an int64", Decodes: true},
		{Name: "UseUint64", Summary: "Unmarshal decodes a positive integer in an interface as a uint64", Decodes: true},
	}
}

func jettisonOptions() []Option {
	return []Option{
		{Name: "NoCompact", Summary: "neither checks nor compacts what marshalers write", Encodes: true, Searchable: true},
		{Name: "NoNumberValidation", Summary: "does not check a json.Number", Encodes: true, Searchable: true},
		{Name: "UnsortedMap", Summary: "does not sort the keys of maps", Encodes: true, Searchable: true, removesBehavior: sortMapKeys},
		{Name: "NoHTMLEscaping", Summary: "does not escape <, > and &", Encodes: true, Searchable: true, removesBehavior: escapeHTML},
		{
			Name: "NoStringEscaping", Summary: "escapes nothing in strings, not even quotes",
			Encodes: true, Searchable: true, removesBehavior: escapeHTML,
		},
		{Name: "NoUTF8Coercion", Summary: "writes invalid UTF-8 as it is", Encodes: true, Searchable: true, removesBehavior: validateString},
		{Name: "UnixTime", Summary: "writes a time.Time as seconds since 1970", Encodes: true},
		{Name: "RawByteSlice", Summary: "writes a []byte as a string, without base64", Encodes: true},
		{Name: "ByteArrayAsString", Summary: "writes an array of bytes as a string", Encodes: true},
		{Name: "NilMapEmpty", Summary: "writes a nil map as {}", Encodes: true},
		{Name: "NilSliceEmpty", Summary: "writes a nil slice as []", Encodes: true},
	}
}

// protojsonOptions returns options that each ask for other behaviour, so none is searched.
func protojsonOptions() []Option {
	return []Option{
		{Name: "DiscardUnknown", Summary: "skips unknown keys and unknown names of enum values", Decodes: true},
		{Name: "AllowPartial", Summary: "accepts a message that lacks required fields", Decodes: true, Encodes: true},
		{Name: "UseProtoNames", Summary: "writes keys as the schema names the fields", Encodes: true},
		{Name: "UseEnumNumbers", Summary: "writes enum values as numbers", Encodes: true},
		{Name: "EmitUnpopulated", Summary: "writes fields that are not set", Encodes: true},
		{Name: "EmitDefaultValues", Summary: "writes fields that are not set, unless they would be null", Encodes: true},
	}
}
