// Package cause names the ways in which a candidate can disagree with the baseline.
//
// A cause is data: a stable [Code], and for some codes a few [Details]. Findings
// are grouped by it, --accept matches on it, and programs may depend on it. The
// sentence that a user reads is made from it in package wording, and can be
// rewritten without changing any of that.
package cause

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

// A Cause is one way to disagree with the baseline. Causes can be compared with ==.
type Cause struct {
	Code Code
	Details
}

// Details narrow a code down. They never hold anything from the samples.
type Details struct {
	// WantType and GotType are the baseline's type and the candidate's: Go types
	// for [OtherDynamicType], and [JSONType] values for [OtherJSONType]. For the causes
	// about errors they are names of errors, such as SyntaxError or io.EOF.
	WantType string `json:"want_type,omitempty"`
	GotType  string `json:"got_type,omitempty"`
	// ByValue is set if Marshal(v) shows the difference and Marshal(&v) does not.
	ByValue bool `json:"by_value,omitempty"`
	// Probe is the kind of input that brings the difference out, if the code alone
	// says too little.
	Probe family.Family `json:"probe,omitzero"`
	// Tag has the options of the field's json tag, if the candidate ignores one of them.
	Tag string `json:"tag,omitempty"`
	// Option and Layout are set if the call needs them to show the difference.
	Option call.Option `json:"option,omitempty"`
	Layout call.Layout `json:"layout,omitempty"`
	// Method is the method of a Decoder that shows it, for the operation token.
	Method call.Method `json:"method,omitempty"`
	// AfterError is set if an earlier call on the same stream has failed on both sides.
	AfterError bool `json:"after_error,omitempty"`
	// Field is the field of the error, for [OtherErrorField].
	Field string `json:"field,omitempty"`
	// During is set if the difference showed outside the check of single calls.
	During Phase `json:"during,omitempty"`
	// CPU, Goroutines and GC are the condition under which that phase ran.
	CPU        int    `json:"cpu,omitempty"`
	Goroutines int    `json:"goroutines,omitempty"`
	GC         string `json:"gc,omitempty"`
}

// A Phase is a part of a run in which a candidate can fail.
type Phase string

// The phases.
const (
	Startup         Phase = "startup"
	ConcurrentCalls Phase = "concurrent-calls"
	ManyCalls       Phase = "many-calls"
	BusyCollector   Phase = "busy-collector"
	Timing          Phase = "timing"
	MeasuringMemory Phase = "measuring-memory"
)

// A JSONType is the type of a JSON value. Empty values are told apart, since
// libraries differ in what they write for nil.
type JSONType = string

// The JSON types.
const (
	Null        JSONType = "null"
	Bool        JSONType = "bool"
	Number      JSONType = "number"
	String      JSONType = "string"
	Array       JSONType = "array"
	Object      JSONType = "object"
	EmptyString JSONType = "empty-string"
	EmptyArray  JSONType = "empty-array"
	EmptyObject JSONType = "empty-object"
)

// Of returns the cause that has a code and no details.
func Of(code Code) Cause { return Cause{Code: code} }

// IsVague reports whether the code says only that a result differs, and not how.
// A hazard with such a code is told from others by the input that shows it.
func (c Code) IsVague() bool {
	return slices.Contains([]Code{
		OtherBoolWritten, OtherNumberWritten, OtherDigits, OtherStringWritten, OtherLengthWritten,
		NumberSpelling, StringEscaping,
		OtherValueRead, OtherStringRead, OtherKindRead, OtherLengthRead, OtherSharing,
		DecodingVaries, RoundTripChanges, RefusedByOthers, OtherValueToEncode, ConcurrentResult, OtherAnswer,
	}, c)
}

// IsAboutError reports whether both sides fail or end, in ways that a program can tell apart.
func (c Code) IsAboutError() bool {
	return slices.Contains([]Code{
		ErrorReadAsEnd, EndReadAsError, OtherError, ErrorWrapped, OwnErrorType, OtherErrorField,
		ErrorNotPassedOn, StopsAtTypeError, OtherValueAfterError,
	}, c)
}

// LosesData reports whether the code is about an error, and yet makes a program drop data without notice.
func (c Code) LosesData() bool { return c == ErrorReadAsEnd }

// KeepsMeaning reports whether the code changes only the bytes of encoded JSON.
func (c Code) KeepsMeaning() bool {
	return slices.Contains([]Code{WhiteSpace, NumberSpelling, HTMLNotEscaped, StringEscaping, KeyOrder, KeyOrderVaries}, c)
}

// IsAboutOrder reports whether the code is about the order of an object's keys.
func (c Code) IsAboutOrder() bool { return c == KeyOrder || c == KeyOrderVaries }

// FollowsFromTag reports whether the options of a field's json tag decide what
// the cause is about: omitempty and omitzero whether a key is written, and string
// whether its value is quoted.
func (c Cause) FollowsFromTag(options string) bool {
	switch c.Code {
	case KeyOmitted, KeyAdded:
		return strings.Contains(options, "omit")
	case OtherJSONType:
		return strings.Contains(options, "string") && (c.WantType == String || c.GotType == String)
	default:
		return false
	}
}
