package check

import (
	"bytes"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// compare returns how got differs from want, in which no timed call has failed.
func compare(op result.Op, document []byte, want, got observation) []mismatch {
	if op.Decodes() {
		return compareDecoding(document, want, got)
	}
	return compareEncoding(want, got)
}

// compareDecoding goes through the steps of a decoding. A worker sends the later
// steps only if they changed something, so each of those is a mismatch.
func compareDecoding(input []byte, want, got observation) []mismatch {
	var found []mismatch
	var latest []byte // the dump of the first decoded value, as it was last seen
	for _, outcome := range got {
		if outcome.Failed {
			found = append(found, failedMismatch(outcome))
			continue
		}
		switch outcome.Step {
		case wire.Transcoded:
			input = outcome.Data // another format decodes its own bytes
		case wire.Decoded:
			found = append(found, mismatches(compareDecoded(want, got))...)
			latest = outcome.Data
		case wire.DecodedAgain:
			found = append(found, compareSecondDecoding(got.first(wire.Decoded).Data, outcome.Data)...)
		case wire.Overlapping:
			found = append(found, mismatchesAs(result.Alias, cause.SlicesOverlap, diff.Values(latest, outcome.Data)...)...)
		case wire.InputChanged:
			var d diff.Difference
			d.Want, d.Got = diff.Excerpts(string(input), string(outcome.Data))
			found = append(found, mismatchesAs(result.Alias, cause.InputModified, d)...)
		case wire.AfterOverwrite:
			found = append(found, mismatchesAs(result.Alias, cause.InputRetained, diff.Values(latest, outcome.Data)...)...)
			latest = outcome.Data
		case wire.AfterReuse:
			found = append(found, mismatchesAs(result.Alias, cause.ResultOverwritten, diff.Values(latest, outcome.Data)...)...)
		default:
		}
	}
	return found
}

func compareDecoded(want, got observation) []diff.Difference {
	if got.has(wire.Transcoded) {
		return compareOwnDecoding(want, got)
	}
	return diff.Values(want.first(wire.Decoded).Data, got.first(wire.Decoded).Data)
}

// compareSecondDecoding compares two values that one library decoded from the same bytes.
func compareSecondDecoding(first, second []byte) []mismatch {
	var found []mismatch
	for _, d := range diff.Values(first, second) {
		if d.Cause.Code == cause.OtherSharing {
			found = append(found, mismatchesAs(result.Alias, cause.ResultsShareMemory, d)...)
		} else {
			found = append(found, mismatchesAs(result.Value, cause.DecodingVaries, d)...)
		}
	}
	return found
}

func compareEncoding(want, got observation) []mismatch {
	source := got.first(wire.Source)
	if source.Failed {
		m := failedMismatch(source)
		m.Cause = cause.Of(cause.NoValueToEncode)
		return []mismatch{m}
	}
	found := mismatchesAs(result.Value, cause.OtherValueToEncode, diff.Values(want.first(wire.Source).Data, source.Data)...)
	if got.has(wire.ByValue) {
		found = append(found, compareJSON(want, got)...)
	} else {
		found = append(found, compareOtherFormat(want, got)...)
	}
	for _, changed := range got.all(wire.SourceChanged) {
		found = append(found, mismatchesAs(result.Alias, cause.ValueModified, diff.Values(source.Data, changed.Data)...)...)
	}
	if got.has(wire.OutputShared) {
		d := diff.Difference{Want: "new memory from each call", Got: "the same memory twice"}
		found = append(found, mismatchesAs(result.Alias, cause.OutputOverwritten, d)...)
	}
	return found
}

// compareJSON compares the outputs of Marshal(&v), and adds what only Marshal(v) shows.
func compareJSON(want, got observation) []mismatch {
	found := compareOutputs(want.first(wire.ByPointer), got.all(wire.ByPointer))
	if sameByValue(want) && sameByValue(got) {
		return found
	}
	byPointer := kindsAtOf(found)
	for _, m := range compareOutputs(want.first(wire.ByValue), got.all(wire.ByValue)) {
		if !byPointer[m.kindAt()] {
			m.Cause.ByValue = true
			found = append(found, m)
		}
	}
	return found
}

// sameByValue reports whether Marshal(v) wrote the same as Marshal(&v).
func sameByValue(o observation) bool {
	return slices.EqualFunc(o.all(wire.ByPointer), o.all(wire.ByValue), func(a, b wire.Outcome) bool {
		return !a.Failed && !b.Failed && bytes.Equal(a.Data, b.Data)
	})
}

// compareOutputs compares each of the distinct outputs that repeating one call gave.
func compareOutputs(want wire.Outcome, outputs observation) []mismatch {
	var found []mismatch
	for _, got := range outputs {
		switch {
		case want.Failed && got.Failed && (want.Panicked || !got.Panicked):
			// Both refuse. Only probes compare their errors.
		case got.Failed:
			found = append(found, failedMismatch(got).against(&want))
		case want.Failed:
			found = append(found, acceptedMismatch(want, string(got.Data)))
		default:
			found = append(found, mismatches(diff.JSON(want.Data, got.Data))...)
		}
	}
	markVaryingOrders(found, len(outputs))
	return found
}
