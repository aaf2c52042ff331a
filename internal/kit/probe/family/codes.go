package family

// Any place.
const (
	OrdinaryValue        Code = "ordinary-value"
	OrdinaryValues       Code = "ordinary-values"
	ZeroValue            Code = "zero-value"
	ZeroField            Code = "zero-field"
	PointerToZero        Code = "pointer-to-zero"
	HiddenField          Code = "hidden-field"
	SeveralUnusualValues Code = "several-unusual-values"
	Null                 Code = "null"
	NewValue             Code = "new-value"
	WrongKind            Code = "wrong-kind"
	MisspeltLiteral      Code = "misspelt-literal"
	WhiteSpace           Code = "white-space"
	IllegalWhiteSpace    Code = "illegal-white-space"
	Comment              Code = "comment"
	DeepNesting          Code = "deep-nesting"
	MissingQuotes        Code = "missing-quotes"
	TextAroundValue      Code = "text-around-value"
	Cycle                Code = "cycle"
)

// Numbers.
const (
	LongInteger        Code = "long-integer"
	IntegerAtLimit     Code = "integer-at-limit"
	IntegerAboveRange  Code = "integer-above-range"
	IntegerBelowRange  Code = "integer-below-range"
	FractionForInteger Code = "fraction-for-integer"
	NegativeZero       Code = "negative-zero"
	LongFloat          Code = "long-float"
	WholeFloat         Code = "whole-float"
	LargeFloat         Code = "large-float"
	SmallFloat         Code = "small-float"
	NonFiniteFloat     Code = "non-finite-float"
	LongNumber         Code = "long-number"
	NumberBeyondRange  Code = "number-beyond-range"
	NumberAtLimit      Code = "number-at-limit"
	UnusualNumber      Code = "unusual-number"
	MalformedNumber    Code = "malformed-number"
	QuotedNumber       Code = "quoted-number"
	UnusualJSONNumber  Code = "unusual-json-number"
	InvalidJSONNumber  Code = "invalid-json-number"
)

// Strings.
const (
	EmptyString           Code = "empty-string"
	LongString            Code = "long-string"
	HTMLCharacters        Code = "html-characters"
	QuoteOrSlash          Code = "quote-or-slash"
	ControlCharacter      Code = "control-character"
	LineSeparator         Code = "line-separator"
	NonASCII              Code = "non-ascii"
	InvalidUTF8           Code = "invalid-utf8"
	StringLikeJSON        Code = "string-like-json"
	MixedCharacters       Code = "mixed-characters"
	Escapes               Code = "escapes"
	LongStringWithEscapes Code = "long-string-with-escapes"
	LoneSurrogate         Code = "lone-surrogate"
	UnescapedControl      Code = "unescaped-control"
	MalformedEscape       Code = "malformed-escape"
	WrongQuotes           Code = "wrong-quotes"
	OneCharacterEscaped   Code = "one-character-escaped"
	ChangedString         Code = "changed-string"
)

// Bytes and raw messages.
const (
	ByteSlice            Code = "byte-slice"
	UnusualBase64        Code = "unusual-base64"
	EscapedBase64        Code = "escaped-base64"
	BytesAsArray         Code = "bytes-as-array"
	RawWhiteSpace        Code = "raw-white-space"
	RawSpecialCharacters Code = "raw-special-characters"
	RawEmpty             Code = "raw-empty"
	RawRepeatedKey       Code = "raw-repeated-key"
	RawNotJSON           Code = "raw-not-json"
)

// Times.
const (
	TimeZoneOrFraction Code = "time-zone-or-fraction"
	ZeroTimeInZone     Code = "zero-time-in-zone"
	UnwritableTime     Code = "unwritable-time"
	MalformedTime      Code = "malformed-time"
	TimeOutOfRange     Code = "time-out-of-range"
	EscapedTime        Code = "escaped-time"
)

// Interfaces.
const (
	InterfaceEmpty            Code = "interface-empty"
	InterfaceTypedNil         Code = "interface-typed-nil"
	InterfaceOtherType        Code = "interface-other-type"
	InterfaceUnwritable       Code = "interface-unwritable"
	InterfaceTextMarshaler    Code = "interface-text-marshaler"
	InterfaceMarshalerPointer Code = "interface-marshaler-pointer"
	InterfaceMarshalerValue   Code = "interface-marshaler-value"
	InterfaceByteArray        Code = "interface-byte-array"
	InterfaceDuration         Code = "interface-duration"
	InterfaceError            Code = "interface-error"
	InterfaceMapKeys          Code = "interface-map-keys"
	InterfacePointer          Code = "interface-pointer"
	InterfaceImplementation   Code = "interface-implementation"
)

// Slices and arrays.
const (
	EmptySlice            Code = "empty-slice"
	SliceOfZeros          Code = "slice-of-zeros"
	EmptyArray            Code = "empty-array"
	ShorterArray          Code = "shorter-array"
	LongerArray           Code = "longer-array"
	NullElement           Code = "null-element"
	ArrayOfRightLength    Code = "array-of-right-length"
	ArrayOfWrongLength    Code = "array-of-wrong-length"
	MalformedArray        Code = "malformed-array"
	MalformedStructure    Code = "malformed-structure"
	MalformedExtraElement Code = "malformed-extra-element"
)

// Maps and objects.
const (
	EmptyMap                Code = "empty-map"
	MapOfZero               Code = "map-of-zero"
	SeveralMapKeys          Code = "several-map-keys"
	SeveralMapEntries       Code = "several-map-entries"
	EmptyMapKey             Code = "empty-map-key"
	Word                    Code = "word"
	EscapedOrUnquotedNumber Code = "escaped-or-unquoted-number"
	EmptyObject             Code = "empty-object"
	MalformedObject         Code = "malformed-object"
)

// The keys of a struct.
const (
	MissingKey             Code = "missing-key"
	RepeatedKey            Code = "repeated-key"
	KeyInOtherCase         Code = "key-in-other-case"
	KeyRepeatedInOtherCase Code = "key-repeated-in-other-case"
	KeyUnicodeFolded       Code = "key-unicode-folded"
	NearlyAKey             Code = "nearly-a-key"
	EscapedKey             Code = "escaped-key"
	UnknownKey             Code = "unknown-key"
	UnknownKeyRepeated     Code = "unknown-key-repeated"
	UnknownKeyMalformed    Code = "unknown-key-malformed"
	UnknownKeyInvalidUTF8  Code = "unknown-key-invalid-utf8"
	FieldNameAsKey         Code = "field-name-as-key"
)

// Whole documents.
const (
	SameDocument      Code = "same-document"
	EmptyDocument     Code = "empty-document"
	ByteOrderMark     Code = "byte-order-mark"
	TrailingText      Code = "trailing-text"
	TruncatedDocument Code = "truncated-document"
	OneWrongByte      Code = "one-wrong-byte"
)

// Streams.
const (
	SeveralValues     Code = "several-values"
	AdjacentValues    Code = "adjacent-values"
	EmptyStream       Code = "empty-stream"
	DamagedStream     Code = "damaged-stream"
	CutStream         Code = "cut-stream"
	WrongKindInStream Code = "wrong-kind-in-stream"
	OpenStream        Code = "open-stream"
	FailingStream     Code = "failing-stream"
	UnwritableValue   Code = "unwritable-value"
)

// Documents that grow. A long string grows too.
const (
	ManyEscapes  Code = "many-escapes"
	ManyElements Code = "many-elements"
	ManyKeys     Code = "many-keys"
	ManyValues   Code = "many-values"
)
