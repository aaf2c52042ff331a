package check

import (
	"regexp"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A mismatch is one difference between two observations, with its kind. It becomes
// part of a finding unless the baseline differs from itself in the same way.
type mismatch struct {
	diff.Difference
	kind result.Kind
	// fault is set if the worker ended, or was ended.
	fault *process.Fault
	// calls is the number of a script's calls up to the one that differs, if that is known.
	calls int
	// step is set for a mismatch in endurance.
	step wire.Step
}

// A kindAt is what mismatches have in common if they are of the same kind, at the same pattern.
type kindAt struct {
	kind    result.Kind
	pattern string
}

func (m mismatch) kindAt() kindAt { return kindAt{m.kind, m.Pattern} }

// kindsAtOf returns a set, since a large document can have too many mismatches to search them for each.
func kindsAtOf(found []mismatch) map[kindAt]bool {
	set := map[kindAt]bool{}
	for _, m := range found {
		set[m.kindAt()] = true
	}
	return set
}

// against returns a failure's mismatch with the baseline's error as its Want, if the baseline has one.
func (m mismatch) against(want *wire.Outcome) mismatch {
	if want != nil && want.Failed {
		m.Want = "error: " + errorText(want.Message)
	}
	return m
}

// isFailure reports whether the candidate crashed, hung or refused.
func (m mismatch) isFailure() bool { return m.kind.Verdict() == result.Failed }

// isAboutAcceptance reports whether one side gave no result, so that there were no two to compare.
func (m mismatch) isAboutAcceptance() bool { return m.kind == result.Accepts || m.isFailure() }

// isInPlainData reports whether m is about content on which none of the user's marshalers has a say.
func (m mismatch) isInPlainData(target shape.Shape) bool {
	isAboutContent := m.kind == result.Value || m.kind == result.Bytes
	return isAboutContent && m.Path != "" && target.IsPlainAt(m.Path)
}

// finding returns the parts of a finding that do not depend on the input.
func (m mismatch) finding(source result.Source, op result.Op) result.Finding {
	return result.Finding{
		Source: source, Op: op, Kind: m.kind,
		Cause: m.Cause.Code, Details: m.Cause.Details,
		Path: diff.EscapeInvalidUTF8(m.Path), Want: m.Want, Got: m.Got,
	}
}

// noError is the excerpt for a call that succeeded, where the other side's did not.
const noError = "no error"

// faultMismatch returns the mismatch for a worker that ended.
func faultMismatch(fault *process.Fault) mismatch {
	return mismatch{
		kind: fault.Kind, fault: fault,
		Difference: diff.Difference{Cause: cause.Of(fault.Cause), Want: noError, Got: errorText(fault.Detail)},
	}
}

// failedMismatch returns the mismatch for a call that failed where the baseline's did not.
func failedMismatch(got wire.Outcome) mismatch {
	m := mismatch{kind: result.Rejects, Difference: diff.Difference{
		Place: diff.Place{Path: got.Path}, Cause: cause.Of(cause.Refuses), Want: noError, Got: errorText(got.Message),
	}}
	switch got.Step {
	case wire.Converted:
		m.Cause = cause.Of(cause.NotConvertible)
	case wire.RoundTrip:
		m.Got = errorText("reading its own bytes back: " + got.Message)
	}
	if got.Panicked {
		m.kind = result.Crash
		m.Cause = cause.Of(cause.Panics)
	}
	return m
}

// acceptedMismatch returns the mismatch for a call that succeeded where the baseline's failed.
func acceptedMismatch(want wire.Outcome, got string) mismatch {
	return mismatch{kind: result.Accepts, Difference: diff.Difference{
		Cause: cause.Of(cause.Accepts), Want: "error: " + errorText(want.Message), Got: diff.Excerpt(got),
	}}
}

// mismatches gives each difference its kind: bytes if the JSON means the same, and else value.
func mismatches(differences []diff.Difference) []mismatch {
	var found []mismatch
	for _, d := range differences {
		kind := result.Value
		if d.BytesOnly() {
			kind = result.Bytes
		}
		found = append(found, mismatch{Difference: d, kind: kind})
	}
	return found
}

// mismatchesAs gives the differences one kind and one cause, in place of their own.
func mismatchesAs(kind result.Kind, code cause.Code, differences ...diff.Difference) []mismatch {
	var found []mismatch
	for _, d := range differences {
		d.Cause = cause.Of(code)
		found = append(found, mismatch{Difference: d, kind: kind})
	}
	return found
}

var (
	addressPattern = regexp.MustCompile(`0x[0-9a-f]{6,}`)
	numberPattern  = regexp.MustCompile(`0x[0-9a-f]+|\d+`)
)

// errorText returns a library's error for display, the same in every run. Addresses
// vary between runs. json/v2 varies its wording on purpose, and protobuf a space.
func errorText(message string) string {
	message = strings.ReplaceAll(message, "unable to ", "cannot ")
	message = strings.ReplaceAll(message, "proto:\u00a0", "proto: ")
	if strings.Contains(message, "0x") { // which is far quicker than the pattern
		message = addressPattern.ReplaceAllString(message, "0x…")
	}
	return diff.LongExcerpt(message)
}

// withoutNumbers returns a library's message without its indexes, lengths and
// addresses, so that two occurrences of one error are equal.
func withoutNumbers(message string) string { return numberPattern.ReplaceAllString(message, "") }
