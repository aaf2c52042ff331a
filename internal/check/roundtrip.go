package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A roundTrip is what came of sending a document through a worker's type and back to JSON.
type roundTrip struct {
	observation
	// fault is set if that ended the worker. The observation is then one failed outcome.
	fault *process.Fault
}

// A roundTripInput is a document, or the bytes that a binary format has written for one.
type roundTripInput struct {
	data     []byte
	isBinary bool
}

// roundTrip does not return a fault as an error, since either revision may have one.
func (s *session) roundTrip(ctx context.Context, op result.Op, input roundTripInput) (roundTrip, error) {
	observed, err := s.ask(ctx, 1, func() ([][]wire.Outcome, error) {
		return s.worker.RoundTrip(ctx, op, [][]byte{input.data}, input.isBinary)
	})
	if fault := process.AsFault(err); fault != nil {
		return roundTrip{observation{{Failed: true, Panicked: true, Message: fault.Error()}}, fault}, nil
	}
	if err != nil {
		return roundTrip{}, err
	}
	return roundTrip{observation: observed[0]}, nil
}

// timedBytes returns the bytes that the timed call of a round trip reads or writes.
func timedBytes(op result.Op, o observation) []byte {
	steps := slices.Concat(o.all(wire.Decoded), o.all(wire.ByPointer))
	if len(steps) == 0 || !op.Decodes() && steps[0].Failed {
		return nil
	}
	return steps[0].Data
}

// compareRoundTrips returns how each output in got differs from the first in want:
// in whether there is one, or in its JSON.
func compareRoundTrips(class result.Class, want, got roundTrip) []mismatch {
	wantFirst, gotFirst := want.observation[0], got.observation[0]
	if got.fault != nil && !wantFirst.Panicked {
		return []mismatch{faultMismatch(got.fault).against(&wantFirst)}
	}
	if wantFirst.Failed || gotFirst.Failed {
		return compareAcceptance(wantFirst, gotFirst)
	}
	var found []mismatch
	for _, step := range []wire.Step{wire.Rewritten, wire.ByPointer, wire.ByValue} {
		if !want.has(step) {
			continue
		}
		wanted := want.first(step)
		isJSON := !class.IsOtherFormat() || step == wire.Rewritten
		for _, output := range got.all(step) {
			if isJSON && !wanted.Failed && !output.Failed {
				found = append(found, mismatches(diff.JSON(wanted.Data, output.Data))...)
			} else {
				found = append(found, compareAcceptance(wanted, output)...)
			}
		}
	}
	return found
}

// compareAcceptance returns a mismatch if only one of two calls failed, or if only got's panicked.
func compareAcceptance(want, got wire.Outcome) []mismatch {
	switch {
	case got.Failed && (!want.Failed || got.Panicked && !want.Panicked):
		return []mismatch{failedMismatch(got).against(&want)}
	case want.Failed && !got.Failed:
		return []mismatch{acceptedMismatch(want, noError)}
	}
	return nil
}
