package check

import (
	"context"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// echo turns a fault into an outcome, since either side may have one.
func (s *session) echo(ctx context.Context, op result.Op, document []byte) (observation, error) {
	observed, err := s.ask(ctx, 1, func() ([][]wire.Outcome, error) { return s.worker.Echo(ctx, op, [][]byte{document}) })
	if fault := process.AsFault(err); fault != nil {
		return observation{{Failed: true, Panicked: true, Message: fault.Error()}}, nil
	} else if err != nil {
		return nil, err
	}
	return observed[0], nil
}

// timedFailure leaves out the way back to JSON, which is not timed.
func timedFailure(o observation) *wire.Outcome {
	return slices.DeleteFunc(slices.Clone(o), func(outcome wire.Outcome) bool { return outcome.Step == wire.Rewritten }).failure()
}

// payload returns the bytes that the timed call reads or writes.
func payload(op result.Op, o observation) []byte {
	if step := slices.Concat(o.all(wire.Decoded), o.all(wire.ByPointer)); len(step) > 0 && (op.Decodes() || !step[0].Failed) {
		return step[0].Data
	}
	return nil
}

// changes returns how any output in got departs from the first in want, in acceptance or in JSON.
func changes(class result.Class, want, got observation) []discrepancy {
	found := acceptance(want[0], got[0])
	for _, step := range []wire.Step{wire.Rewritten, wire.ByPointer, wire.ByValue} {
		wanted := want.all(step)
		if want[0].Failed || got[0].Failed || len(wanted) == 0 {
			continue
		}
		for _, gotten := range got.all(step) {
			if wanted[0].Failed || gotten.Failed || class == result.Binary && step != wire.Rewritten {
				found = append(found, acceptance(wanted[0], gotten)...)
			} else {
				found = append(found, classify(diff.JSON(wanted[0].Data, gotten.Data))...)
			}
		}
	}
	for i, d := range found {
		found[i].Cause = strings.ReplaceAll(d.Cause, "encoding/json", "the revision")
	}
	return found
}

func acceptance(want, got wire.Outcome) []discrepancy {
	switch {
	case got.Failed && (!want.Failed || got.Panicked && !want.Panicked):
		return []discrepancy{failed(got)}
	case want.Failed && !got.Failed:
		return []discrepancy{accepted(want, noError)}
	}
	return nil
}
