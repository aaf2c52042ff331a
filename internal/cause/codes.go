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
	// NoValueToEncode and OtherValueToEncode mean that a worker could not build
	// the value that the baseline encodes.
	NoValueToEncode    Code = "no-value-to-encode"
	OtherValueToEncode Code = "other-value-to-encode"
	ConcurrentResult   Code = "concurrent-result-differs"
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
)

// The causes for which one side gives no result.
const (
	Accepts Code = "accepts"
	Refuses Code = "refuses"
	// ReturnsError is an error from a call that succeeded while it was checked.
	ReturnsError Code = "returns-error"
	Panics       Code = "panics"
	Exits        Code = "exits"
	Hangs        Code = "hangs"
	OutOfMemory  Code = "out-of-memory"
)
