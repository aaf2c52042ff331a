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

func timedFailure(o observation) *wire.Outcome {
	return slices.DeleteFunc(slices.Clone(o), func(outcome wire.Outcome) bool { return outcome.Step == wire.Rewritten }).failure()
}

func payload(op result.Op, o observation) []byte {
	if step := slices.Concat(o.all(wire.Decoded), o.all(wire.ByPointer)); len(step) > 0 && (op.Decodes() || !step[0].Failed) {
		return step[0].Data
	}
	return nil
}

// changes returns how got departs from want, in acceptance or in JSON.
func changes(class result.Class, want, got observation) []discrepancy {
	found := acceptance(want[0], got[0])
	if want[0].Failed || got[0].Failed {
		return found
	}
	for _, step := range []wire.Step{wire.Rewritten, wire.ByPointer, wire.ByValue} {
		wanted, gotten := want.all(step), got.all(step)
		if len(wanted) == 0 || len(gotten) == 0 {
			continue
		}
		if wanted[0].Failed || gotten[0].Failed || class == result.Binary && step != wire.Rewritten {
			found = append(found, acceptance(wanted[0], gotten[0])...)
			continue
		}
		for _, d := range classify(diff.JSON(wanted[0].Data, gotten[0].Data)) {
			// An order that is random on both sides has not changed.
			if d.Cause != diff.Reordered || len(wanted) == 1 || len(gotten) == 1 {
				d.Cause = strings.ReplaceAll(d.Cause, "encoding/json", "the revision")
				found = append(found, d)
			}
		}
	}
	return found
}

func acceptance(want, got wire.Outcome) []discrepancy {
	var d discrepancy
	switch {
	case got.Failed && (!want.Failed || got.Panicked && !want.Panicked):
		d = failed(got)
	case want.Failed && !got.Failed:
		d = accepted(want, noError)
	default:
		return nil
	}
	d.Cause = strings.ReplaceAll(d.Cause, "encoding/json", "the revision")
	return []discrepancy{d}
}
