package wording

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// isBeyondValues reports whether a cause is about an error, a stream or a call with options.
// The rules for the values that are read and written do not apply to those.
func isBeyondValues(op result.Op, c cause.Cause) bool {
	return c.Code.IsAboutError() || c.Code == cause.GrowsFaster || c.Probe.Code.IsAboutStream() ||
		c.Option != "" || op == wire.Token || op == wire.Valid
}

// callRules returns a library's fixes for such causes.
func callRules(name string) []rule {
	if name != "easyjson" {
		return nil
	}
	const ignored = "generated methods ignore a Decoder's options, so "
	return []rule{
		{
			options: anyOf(call.DisallowUnknownFields), codes: anyOf(cause.Accepts),
			fix: ignored + "generate with -disallow_unknown_fields, which then holds for every call",
		},
		{options: anyOf(call.UseNumber), fix: ignored + "declare the field as json.Number or json.RawMessage"},
		{
			options: anyOf(call.SetEscapeHTML),
			fix:     "generated methods ignore an Encoder's options, so call MarshalEasyJSON with a jwriter.Writer that has NoEscapeHTML",
		},
	}
}

// keepCall returns the fix for such a cause that no rule applies to.
func keepCall(id candidate.ID, c cause.Cause) string {
	switch {
	case id.Name == candidate.Std().Name:
		return ""
	case c.Code == cause.GrowsFaster:
		return limitInput
	case slices.Contains([]cause.Code{cause.OwnErrorType, cause.OtherError, cause.OtherErrorField, cause.ErrorWrapped}, c.Code):
		return "change the code that checks for this error, or keep the call on encoding/json"
	}
	return "keep this call on encoding/json"
}
