package check

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// compareErrors returns how a program can tell apart the errors of two calls that have both
// failed. Their text is never compared. onStream is set for the calls of a Decoder.
func compareErrors(want, got wire.Outcome, onStream bool) []mismatch {
	var found []mismatch
	add := func(code cause.Code, details cause.Details) {
		found = append(found, errorMismatch(cause.Cause{Code: code, Details: details}, describeError(want), describeError(got)))
	}
	wanted, gotten := want.Error, got.Error
	switch {
	case wanted.Name == gotten.Name:
	case wanted.Type != "" && wanted.Type == gotten.Type:
		return nil // only one side knows the type by name, as when the other is a codec that calls that library
	case onStream && gotten.Name == wire.EOF:
		add(cause.ErrorReadAsEnd, cause.Details{WantType: wanted.Name})
		return found
	case onStream && wanted.Name == wire.EOF:
		add(cause.EndReadAsError, cause.Details{})
		return found
	default:
		add(cause.OtherError, cause.Details{WantType: wanted.Name, GotType: gotten.Name})
		return found
	}

	if (gotten.OwnType || wanted.OwnType) && gotten.Type != wanted.Type {
		add(cause.OwnErrorType, cause.Details{WantType: wanted.Name})
	}
	if gotten.Wrapped && !wanted.Wrapped {
		add(cause.ErrorWrapped, cause.Details{WantType: wanted.Name})
	}
	gotFields := slices.Collect(strings.Lines(gotten.Fields))
	for line := range strings.Lines(wanted.Fields) {
		if slices.Contains(gotFields, line) {
			continue
		}
		field, _, _ := strings.Cut(line, "=")
		gotLine := "no field " + field
		if i := slices.IndexFunc(gotFields, func(line string) bool { return strings.HasPrefix(line, field+"=") }); i >= 0 {
			gotLine = gotFields[i]
		}
		why := cause.Cause{Code: cause.OtherErrorField, Details: cause.Details{WantType: wanted.Name, Field: field}}
		found = append(found, errorMismatch(why, diff.Excerpt(strings.TrimSpace(line)), diff.Excerpt(strings.TrimSpace(gotLine))))
	}
	return found
}

func errorMismatch(why cause.Cause, want, got string) mismatch {
	return mismatch{kind: result.Error, Difference: diff.Difference{Cause: why, Want: want, Got: got}}
}

// describeError returns the excerpt for a failed call: what a program finds in the error, and its text.
func describeError(o wire.Outcome) string {
	id := o.Error
	name := "error"
	switch {
	case id.OwnType:
		name = "its own *" + id.Name
	case id.IsType():
		name = "*json." + id.Name
	case id.Name == wire.StreamError:
		name = "the error of the reader or writer"
	case id.Name != "":
		name = id.Name
	}
	switch {
	case id.Wrapped:
		name += ", wrapped"
	case id.Name != "" && !id.IsType():
		return name // its text adds nothing
	}
	return name + ": " + errorText(o.Message)
}

// compareFailures returns how two failed calls on a probe differ, in their errors and in what they leave behind.
func compareFailures(op result.Op, p probe.Probe, want, got observation) []mismatch {
	// Other probes have the same errors, and their input says more about the cause.
	if p.Random {
		return nil
	}
	wantFailure, gotFailure := *want.failure(), *got.failure()
	if op == wire.StreamDecode && wantFailure.Error.Name == wire.EOF {
		return nil // the scripts show how a stream ends, with better examples than an empty one
	}
	found := compareErrors(wantFailure, gotFailure, op == wire.StreamDecode)
	found = append(found, comparePassedOn(p, wantFailure, gotFailure)...)
	for i := range found {
		found[i].Path = p.Path
	}
	if wantFailure.Error.Name == "UnmarshalTypeError" && want.has(wire.LeftByError) && got.has(wire.LeftByError) {
		found = append(found, compareLeftValues(p, want.first(wire.LeftByError), got.first(wire.LeftByError))...)
	}
	return found
}

// comparePassedOn returns a mismatch for each part of a marshaler's error that errors.Is or errors.As finds only in the baseline's.
func comparePassedOn(p probe.Probe, want, got wire.Outcome) []mismatch {
	// A strict library may refuse these before it calls any marshaler.
	mayBeRefusedEarlier := p.Family.Variant == family.Skipped || slices.Contains([]family.Code{
		family.InvalidUTF8, family.LoneSurrogate, family.UnknownKeyInvalidUTF8, family.RepeatedKey, family.UnknownKeyRepeated,
	}, p.Family.Code)
	if want.Error.PassedOn == "" || mayBeRefusedEarlier {
		return nil
	}
	var found []mismatch
	for part := range strings.SplitSeq(want.Error.PassedOn, "\n") {
		if slices.Contains(strings.Split(got.Error.PassedOn, "\n"), part) {
			continue
		}
		function := "errors.As"
		if part == wire.Sentinel {
			function = "errors.Is"
		}
		found = append(found, errorMismatch(
			cause.Cause{Code: cause.ErrorNotPassedOn, Details: cause.Details{WantType: part}},
			function+" is true: "+errorText(want.Message), function+" is false: "+errorText(got.Message),
		))
	}
	return found
}

// compareLeftValues compares what a type error has left in the value. encoding/json skips
// the field and goes on, and programs that only log the error rely on that.
func compareLeftValues(p probe.Probe, want, got wire.Outcome) []mismatch {
	if want.Failed || got.Failed {
		return nil
	}
	var found []mismatch
	for _, d := range diff.Values(want.Data, got.Data) {
		code := cause.OtherValueAfterError
		isElsewhere := !isWithin(d.Path, p.Path) && !isWithin(p.Path, d.Path)
		if isElsewhere && d.Cause.Code == cause.ValueDropped {
			code = cause.StopsAtTypeError
		}
		found = append(found, mismatchesAs(result.Error, code, d)...)
	}
	return found
}

// isWithin reports whether a JSON Pointer is another one, or leads into it.
func isWithin(path, outer string) bool { return strings.HasPrefix(path+"/", outer+"/") }
