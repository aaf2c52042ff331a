package check

import (
	"bytes"
	"slices"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// compare returns how got departs from want, in which no timed call has failed.
func compare(op result.Op, document []byte, want, got observation) []discrepancy {
	if op.Decodes() {
		return compareDecoding(document, want, got)
	}
	return compareEncoding(want, got)
}

func compareDecoding(input []byte, want, got observation) []discrepancy {
	value, differences := want.first(wire.Decoded).Data, diff.Values
	var found []discrepancy
	var latest []byte // the first value, as it was last seen
	for _, outcome := range got {
		if outcome.Failed {
			found = append(found, failed(outcome))
			continue
		}
		switch outcome.Step {
		case wire.Transcoded:
			input, differences = outcome.Data, diff.RoundTrip
		case wire.Decoded:
			found, latest = append(found, classify(differences(value, outcome.Data))...), outcome.Data
		case wire.DecodedAgain:
			for _, d := range diff.Values(got.first(wire.Decoded).Data, outcome.Data) {
				kind, cause := result.Value, "gives another value when it decodes the same bytes again"
				if d.Cause == diff.Shares {
					kind, cause = result.Alias, "returns values that share memory from one call to the next"
				}
				found = append(found, because(kind, cause, []diff.Difference{d})...)
			}
		case wire.Crowded:
			found = append(found, because(result.Alias, "returns a slice that an append would extend into another",
				diff.Values(latest, outcome.Data))...)
		case wire.InputChanged:
			d := discrepancy{kind: result.Alias}
			d.Cause = writesInput
			d.Want, d.Got = diff.Excerpts(string(input), string(outcome.Data))
			found = append(found, d)
		case wire.AfterOverwrite:
			found, latest = append(found, because(result.Alias, "returns a value that changes when the input buffer is reused",
				diff.Values(latest, outcome.Data))...), outcome.Data
		case wire.AfterReuse:
			found = append(found, because(result.Alias, "returns a value that changes when it decodes the next document",
				diff.Values(latest, outcome.Data))...)
		default:
		}
	}
	return found
}

func compareEncoding(want, got observation) []discrepancy {
	source := got.first(wire.Source)
	if source.Failed {
		d := failed(source)
		d.Cause = noSource
		return []discrepancy{d}
	}
	found := because(result.Value, otherSource,
		diff.Values(want.first(wire.Source).Data, source.Data))
	if len(got.all(wire.ByValue)) > 0 {
		found = append(found, compareJSON(want, got)...)
	} else {
		found = append(found, compareRoundTrip(want, got)...)
	}
	for _, changed := range got.all(wire.SourceChanged) {
		found = append(found, because(result.Alias, "changes the value that it encodes", diff.Values(source.Data, changed.Data))...)
	}
	if len(got.all(wire.OutputShared)) > 0 {
		found = append(found, discrepancy{kind: result.Alias, Difference: diff.Difference{
			Cause: "returns bytes that a later call overwrites", Want: "new memory from each call", Got: "the same memory twice",
		}})
	}
	return found
}

func compareRoundTrip(want, got observation) []discrepancy {
	if failure := got.failure(); failure != nil {
		return []discrepancy{failed(*failure)}
	}
	return because(result.Value, "writes bytes that it reads back as another value",
		diff.RoundTrip(want.first(wire.Source).Data, got.first(wire.RoundTrip).Data))
}

func compareJSON(want, got observation) []discrepancy {
	found := compareOutputs(want.first(wire.ByPointer), got.all(wire.ByPointer))
	if sameOutputs(want) && sameOutputs(got) {
		return found
	}
	byPointer := map[[2]string]bool{}
	for _, d := range found {
		byPointer[[2]string{string(d.kind), d.Pattern}] = true
	}
	for _, d := range compareOutputs(want.first(wire.ByValue), got.all(wire.ByValue)) {
		if !byPointer[[2]string{string(d.kind), d.Pattern}] {
			d.Cause += ", in Marshal(v) but not in Marshal(&v)"
			found = append(found, d)
		}
	}
	return found
}

// sameOutputs reports whether it made no difference how the value was passed.
func sameOutputs(o observation) bool {
	return slices.EqualFunc(o.all(wire.ByPointer), o.all(wire.ByValue), func(a, b wire.Outcome) bool {
		return !a.Failed && !b.Failed && bytes.Equal(a.Data, b.Data)
	})
}

// compareOutputs compares each of the distinct outputs of one call.
func compareOutputs(want wire.Outcome, variants observation) []discrepancy {
	var found []discrepancy
	for _, got := range variants {
		switch {
		case want.Failed && got.Failed && (want.Panicked || !got.Panicked):
			// Error text is never compared.
		case got.Failed:
			found = append(found, failed(got))
		case want.Failed:
			found = append(found, accepted(want, string(got.Data)))
		default:
			found = append(found, classify(diff.JSON(want.Data, got.Data))...)
		}
	}
	markVarying(found, len(variants))
	return found
}
