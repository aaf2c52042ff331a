package cause

// A Code says what a candidate does differently. Codes are stored in results, so
// one is never renamed or given another meaning.
type Code string

// The causes that show in encoded JSON.
const (
	NotJSON         Code = "not-json"
	BaselineNotJSON Code = "baseline-not-json"
	// OtherJSONType has the two types in [Details].
	OtherJSONType      Code = "other-json-type"
	OtherBoolWritten   Code = "other-bool-written"
	OtherNumberWritten Code = "other-number-written"
	// OtherDigits is another number that is the same once it is read as a float64.
	OtherDigits        Code = "other-digits"
	OtherStringWritten Code = "other-string-written"
	InvalidUTF8Written Code = "invalid-utf8-written"
	OtherLengthWritten Code = "other-length-written"
	KeyOmitted         Code = "key-omitted"
	KeyAdded           Code = "key-added"
)

// The causes that change the bytes of encoded JSON, and not its meaning.
const (
	WhiteSpace     Code = "white-space"
	NumberSpelling Code = "number-spelling"
	HTMLNotEscaped Code = "html-not-escaped"
	StringEscaping Code = "string-escaping"
	KeyOrder       Code = "key-order"
	KeyOrderVaries Code = "key-order-varies"
)

// The causes that show in a decoded value.
const (
	ValueDropped Code = "value-dropped"
	// KeyCaseNotMatched is a dropped value whose key differs from the field's name only in case.
	KeyCaseNotMatched Code = "key-case-not-matched"
	OtherValueRead    Code = "other-value-read"
	OtherStringRead   Code = "other-string-read"
	OtherBytesKept    Code = "other-bytes-kept"
	OtherKindRead     Code = "other-kind-read"
	OtherLengthRead   Code = "other-length-read"
	// OtherDynamicType has the two Go types in [Details].
	OtherDynamicType Code = "other-dynamic-type"
	NilForEmpty      Code = "nil-for-empty"
	ValueForNil      Code = "value-for-nil"
	KeyNotRead       Code = "key-not-read"
	ExtraKeyRead     Code = "extra-key-read"
	OtherSharing     Code = "other-sharing"
)

// The causes that take more than one call to show.
const (
	DecodingVaries   Code = "decoding-varies"
	RoundTripChanges Code = "round-trip-changes"
	// NilNotKept and TimeZoneLost are round trips that change what a derived message cannot hold.
	NilNotKept   Code = "nil-not-kept"
	TimeZoneLost Code = "time-zone-lost"
	// RefusedByOthers is output that the library reads back, and another reader of its format does not.
	RefusedByOthers Code = "refused-by-others"
	// NoValueToEncode and OtherValueToEncode mean that a worker could not build
	// the value that the baseline encodes.
	NoValueToEncode    Code = "no-value-to-encode"
	OtherValueToEncode Code = "other-value-to-encode"
	ConcurrentResult   Code = "concurrent-result-differs"
	// ResultChanges is another result for the same input, in the phase that [Details] names.
	ResultChanges Code = "result-changes"
	// StaleResult is another result for input that is where other input was before.
	StaleResult Code = "stale-result"
	// GrowsFaster is time that grows faster than the input, where the baseline's does not.
	GrowsFaster Code = "grows-faster"
)

// The causes that are about memory which two things share.
const (
	ResultsShareMemory Code = "results-share-memory"
	SlicesOverlap      Code = "slices-overlap"
	InputModified      Code = "input-modified"
	InputRetained      Code = "input-retained"
	ResultOverwritten  Code = "result-overwritten"
	ValueModified      Code = "value-modified"
	OutputOverwritten  Code = "output-overwritten"
	WritesOutsideInput Code = "writes-outside-input"
	ReadsOutsideInput  Code = "reads-outside-input"
	ResultFreed        Code = "result-freed"
)

// The causes for which one side gives no result.
const (
	Accepts Code = "accepts"
	Refuses Code = "refuses"
	// NotConvertible is a value that cannot be put into the library's own type, such as a derived message.
	NotConvertible Code = "not-convertible"
	// ReturnsError is an error from a call that succeeded while it was checked.
	ReturnsError Code = "returns-error"
	Panics       Code = "panics"
	Exits        Code = "exits"
	Hangs        Code = "hangs"
	OutOfMemory  Code = "out-of-memory"
	// WaitsForMore is a call that would block on an open stream, where the baseline's returns.
	WaitsForMore Code = "waits-for-more"
	// GeneratedCodeBroken means that the library's own generator writes code for the type that does not compile.
	GeneratedCodeBroken Code = "generated-code-broken"
	// NotWritten is a document that the user's tests encode before a switch and not after it, without a new one in its place.
	NotWritten Code = "not-written"
)

// The causes that show in the other calls of streams, and in the functions on JSON text.
const (
	// EndsEarly is io.EOF where the baseline reads a value or a token.
	EndsEarly Code = "ends-early"
	// OtherAnswer is another result from the method that [Details] names.
	OtherAnswer Code = "other-answer"
	// OtherText is other output where the baseline's is not one JSON value either, as with a prefix.
	OtherText Code = "other-text"
	// PartialOutput is a failed call that writes something, where the baseline's writes nothing.
	PartialOutput Code = "partial-output"
)

// The causes for which both sides fail or end, in ways that a program can tell apart.
// [Details] has the names of the errors.
const (
	ErrorReadAsEnd Code = "error-read-as-end"
	EndReadAsError Code = "end-read-as-error"
	OtherError     Code = "other-error"
	// ErrorWrapped is the same error inside another, where == and type assertions miss it.
	ErrorWrapped Code = "error-wrapped"
	// OwnErrorType is a type of the library's that only has the name of the baseline's.
	OwnErrorType    Code = "own-error-type"
	OtherErrorField Code = "other-error-field"
	// ErrorNotPassedOn is a marshaler's error that errors.Is or errors.As no longer finds.
	ErrorNotPassedOn Code = "error-not-passed-on"
	// StopsAtTypeError and OtherValueAfterError are about the value that a type error leaves
	// behind: in the other fields, and in the field that has the error.
	StopsAtTypeError     Code = "stops-at-type-error"
	OtherValueAfterError Code = "other-value-after-error"
)
