package check

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// An observation is what a worker saw of one operation on one input: an outcome for each step.
type observation []wire.Outcome

// all returns the outcomes of a step.
func (o observation) all(step wire.Step) observation {
	var outcomes observation
	for _, outcome := range o {
		if outcome.Step == step {
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes
}

// index returns the position of the first outcome of a step, or -1.
func (o observation) index(step wire.Step) int {
	return slices.IndexFunc(o, func(outcome wire.Outcome) bool { return outcome.Step == step })
}

func (o observation) has(step wire.Step) bool { return o.index(step) >= 0 }

// first returns the first outcome of a step that is known to have one.
func (o observation) first(step wire.Step) wire.Outcome { return o[o.index(step)] }

// failure returns the first failed outcome of a call that will be timed, or nil.
// Marshal(v) and the way back to JSON in a round trip are only checked.
func (o observation) failure() *wire.Outcome {
	for i, outcome := range o {
		if outcome.Failed && outcome.Step != wire.ByValue && outcome.Step != wire.Rewritten {
			return &o[i]
		}
	}
	return nil
}

// output returns the JSON of an encoding, or nil if there is none.
func (o observation) output() []byte {
	outputs := o.all(wire.ByPointer)
	if len(outputs) == 0 || outputs[0].Failed {
		return nil
	}
	return outputs[0].Data
}

func (o observation) panicked() bool {
	return slices.ContainsFunc(o, func(outcome wire.Outcome) bool { return outcome.Panicked })
}
