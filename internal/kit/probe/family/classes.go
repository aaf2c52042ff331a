package family

// IsOrdinary reports whether ordinary programs meet such input. Any other input is
// exotic: it is malformed, or it takes bad luck or bad intent.
func (f Family) IsOrdinary() bool {
	if f.Variant == IntoFilled {
		return false
	}
	class := f.Code.class()
	return class == ordinaryValue || class == ordinaryForAnyField
}

// DependsOnField reports whether the input is a value of a field's type. If not, it is odd
// whatever the type, and trying it on more fields of the same kind says nothing new.
func (f Family) DependsOnField() bool {
	switch {
	case f.Decoded:
		// The probe is a Go value, whatever document it came from.
		return true
	case f.Variant == Skipped:
		return false
	case f.Variant == Quoted, f.Variant == MapKey && f.Code == MalformedNumber:
		// In quotes, the input is valid JSON, and the field's type decides how it is parsed.
		return true
	}
	class := f.Code.class()
	return class != ordinaryForAnyField && class != exoticForAnyField
}

// IsAboutStream reports whether the input is a whole stream, with the way in which it ends or fails.
func (c Code) IsAboutStream() bool {
	switch c {
	case SeveralValues, AdjacentValues, EmptyStream, DamagedStream, CutStream, WrongKindInStream, OpenStream, FailingStream:
		return true
	default:
		return false
	}
}

// A class says how common a code's input is, and whether the field's type matters to it.
type class int

const (
	// unclassified is a code from a later release. It counts as an exotic value.
	unclassified class = iota
	ordinaryValue
	ordinaryForAnyField
	exoticValue
	exoticForAnyField
)

// class returns the class of a code in its plain form.
//
// A family that has both common and rare inputs is ordinary, unless libraries differ
// only on the rare ones and another family has the common ones too. So [ControlCharacter]
// is exotic, since [MixedCharacters] has line breaks, and so is [LongNumber], whose
// numbers are made to be hard to round.
func (c Code) class() class {
	switch c {
	case OrdinaryValue, OrdinaryValues, ZeroValue, ZeroField, PointerToZero, HiddenField, Null, NewValue,
		LongInteger, IntegerAtLimit, LongFloat, WholeFloat, SmallFloat, UnusualNumber,
		EmptyString, LongString, HTMLCharacters, QuoteOrSlash, NonASCII, StringLikeJSON, MixedCharacters,
		Escapes, LongStringWithEscapes,
		ByteSlice, RawWhiteSpace, RawEmpty,
		TimeZoneOrFraction, ZeroTimeInZone,
		InterfaceEmpty, InterfaceTypedNil, InterfaceOtherType, InterfaceTextMarshaler, InterfaceMarshalerPointer,
		InterfaceByteArray, InterfaceDuration, InterfaceError, InterfaceImplementation,
		EmptySlice, SliceOfZeros, EmptyArray, ShorterArray, LongerArray, NullElement, ArrayOfRightLength,
		EmptyMap, MapOfZero, SeveralMapKeys, SeveralMapEntries, EmptyMapKey, EmptyObject,
		MissingKey, KeyInOtherCase:
		return ordinaryValue

	case WhiteSpace, DeepNesting, UnknownKey, SameDocument,
		SeveralValues, EmptyStream, DamagedStream, CutStream, WrongKindInStream, OpenStream, FailingStream:
		return ordinaryForAnyField

	case SeveralUnusualValues, WrongKind, MissingQuotes, TextAroundValue,
		IntegerAboveRange, IntegerBelowRange, FractionForInteger, NegativeZero, LargeFloat, NonFiniteFloat,
		LongNumber, NumberBeyondRange, NumberAtLimit, QuotedNumber, UnusualJSONNumber, InvalidJSONNumber,
		ControlCharacter, LineSeparator, InvalidUTF8, LoneSurrogate, OneCharacterEscaped, ChangedString,
		UnusualBase64, EscapedBase64, BytesAsArray, RawSpecialCharacters, RawRepeatedKey, RawNotJSON,
		UnwritableTime, MalformedTime, TimeOutOfRange, EscapedTime,
		InterfaceUnwritable, InterfaceMarshalerValue, InterfaceMapKeys, InterfacePointer,
		ArrayOfWrongLength, Word, EscapedOrUnquotedNumber:
		return exoticValue

	case MisspeltLiteral, IllegalWhiteSpace, Comment, MalformedNumber, UnescapedControl, MalformedEscape, WrongQuotes,
		MalformedArray, MalformedStructure, MalformedExtraElement, MalformedObject,
		RepeatedKey, KeyRepeatedInOtherCase, KeyUnicodeFolded, NearlyAKey, EscapedKey,
		UnknownKeyRepeated, UnknownKeyMalformed, UnknownKeyInvalidUTF8, FieldNameAsKey,
		EmptyDocument, ByteOrderMark, TrailingText, TruncatedDocument, OneWrongByte,
		Cycle, AdjacentValues, UnwritableValue, ManyEscapes, ManyElements, ManyKeys, ManyValues:
		return exoticForAnyField
	}
	return unclassified
}
