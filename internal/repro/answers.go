package repro

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// An answer is what a test compares after its last call, whose error is in the variable err.
type answer struct {
	// title is what the failure calls it, and expr is Go source.
	title, expr string
}

// plainAnswer returns an answer whose source says enough.
func plainAnswer(expr string) answer { return answer{expr, expr} }

// answerOr returns the answer of a finding that is about the last call's error. Any other finding is
// about the call's result. standard is the same call with encoding/json, as an expression for its error.
func (t test) answerOr(ofResult answer, standard string) answer {
	wanted := t.Details.WantType
	switch t.Cause {
	case cause.EndsEarly, cause.ErrorReadAsEnd, cause.EndReadAsError:
		return plainAnswer("errors.Is(err, io.EOF)")
	case cause.WaitsForMore:
		return answer{"whether it waits for more input", "connection.wasAsked"}
	case cause.OtherError:
		return answer{"what errors.Is or errors.As finds", "lib.errorName(err)"}
	case cause.ErrorWrapped:
		return unwrappedAnswer(wanted)
	case cause.OwnErrorType:
		if !t.hasStandardBaseline {
			return answer{"the type of the " + wanted, "lib.errorType(err)"}
		}
		return plainAnswer(fmt.Sprintf("errors.As(err, new(*json.%s))", wanted))
	case cause.OtherErrorField:
		return answer{wanted + "." + t.Details.Field, fmt.Sprintf("lib.errorField(err, %q)", t.Details.Field)}
	case cause.ErrorNotPassedOn:
		return passedOnAnswer(wanted, standard)
	case cause.StopsAtTypeError, cause.OtherValueAfterError:
		return answer{"the value that the error leaves behind", "v"}
	default:
	}
	if t.isAboutSuccess() {
		return answer{"whether it succeeds", "err == nil"}
	}
	return ofResult
}

func (t test) isAboutSuccess() bool {
	return t.Kind == result.Accepts || t.Kind == result.Rejects || t.Kind == result.Crash || t.Kind == result.Hang
}

// unwrappedAnswer tells whether an error is the one with a name in [wire.Identity], and not only wraps it.
func unwrappedAnswer(name string) answer {
	switch name {
	case wire.EOF, wire.UnexpectedEOF:
		return plainAnswer("err == " + name)
	case wire.StreamError:
		return plainAnswer("err == errStream")
	}
	return answer{"whether the error itself is the " + name, "err != nil && err == lib.typedError(err)"}
}

// passedOnAnswer tells whether a marshaler's error is found. part is a line of [wire.Identity.PassedOn].
func passedOnAnswer(part, standard string) answer {
	if part == wire.Sentinel {
		return answer{"whether errors.Is finds the marshaler's error", "wrapsSentinel(err, " + standard + ")"}
	}
	// A copy of a package main has another name.
	_, name, _ := strings.Cut(part, ".")
	return answer{"whether errors.As finds the " + part, fmt.Sprintf("wrapsType(err, %q)", name)}
}
