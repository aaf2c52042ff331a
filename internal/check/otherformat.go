package check

import (
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// compareOtherFormat checks the encoding of a format other than the documents': what it wrote must
// decode to the value again. On a probe, that holds only for the places that JSON keeps too.
func compareOtherFormat(want, got observation) []mismatch {
	if failure := got.failure(); failure != nil {
		return []mismatch{failedMismatch(*failure)}
	}
	if got.has(wire.RefusedByOthers) {
		d := diff.Difference{Want: noError, Got: errorText(string(got.first(wire.RefusedByOthers).Data))}
		return mismatchesAs(result.Value, cause.RefusedByOthers, d)
	}

	source := want.first(wire.Source).Data
	differences := diff.RoundTrip(source, got.first(wire.RoundTrip).Data)
	if got.has(wire.ThroughJSON) {
		differences = withoutPlacesOf(diff.RoundTrip(source, got.first(wire.ThroughJSON).Data), differences)
	}
	for i, d := range differences {
		differences[i].Cause = cause.Of(cause.RoundTripChanges)
		if limit, ok := limitOfSchema(got, d); ok {
			differences[i].Cause = limit
		}
	}
	return mismatches(differences)
}

// withoutPlacesOf drops the differences that are at, within or around the place of one of the others.
func withoutPlacesOf(others, differences []diff.Difference) []diff.Difference {
	return slices.DeleteFunc(differences, func(d diff.Difference) bool {
		return slices.ContainsFunc(others, func(other diff.Difference) bool {
			return isWithin(d.Pattern, other.Pattern) || isWithin(other.Pattern, d.Pattern)
		})
	})
}

// compareOwnDecoding compares a document's value with what another format has decoded from its own bytes for it.
func compareOwnDecoding(want, got observation) []diff.Difference {
	differences := diff.RoundTrip(want.first(wire.Decoded).Data, got.first(wire.Decoded).Data)
	for i, d := range differences {
		if limit, ok := limitOfSchema(got, d); ok {
			differences[i].Cause = limit
		}
	}
	return differences
}

// limitOfSchema returns the cause of a difference if that is something which a derived message cannot hold.
func limitOfSchema(got observation, d diff.Difference) (_ cause.Cause, ok bool) {
	if !got.has(wire.Converted) {
		return cause.Cause{}, false
	}
	if d.Cause.Code == cause.ValueForNil {
		return cause.Of(cause.NilNotKept), true
	}
	wantTime, wantErr := time.Parse(time.RFC3339Nano, d.Want)
	gotTime, gotErr := time.Parse(time.RFC3339Nano, d.Got)
	return cause.Of(cause.TimeZoneLost), wantErr == nil && gotErr == nil && wantTime.Equal(gotTime)
}
