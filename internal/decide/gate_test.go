package decide

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestGateOutcomes(t *testing.T) {
	for name, test := range map[string]struct {
		low, high, allocs float64 // of the working tree, against a time of 1 and 20 allocations
		verdict           result.Verdict
		strict            bool
		want              result.Outcome
	}{
		"the same":                       {0.98, 1.02, 20, result.Identical, false, result.Passed},
		"slower, within the threshold":   {1.01, 1.049, 21, result.Identical, false, result.Passed},
		"perhaps past the threshold":     {1.04, 1.30, 20, result.Identical, false, result.Inconclusive},
		"clearly past it":                {1.051, 1.30, 20, result.Identical, false, result.Slower},
		"faster, with more allocations":  {0.5, 0.6, 22, result.Identical, false, result.Allocates},
		"the same JSON in other bytes":   {0.98, 1.02, 20, result.Equivalent, false, result.Passed},
		"the same, where bytes do count": {0.98, 1.02, 20, result.Equivalent, true, result.Changed},
		"other JSON":                     {0.98, 1.02, 20, result.Differs, false, result.Changed},
	} {
		ops := []result.Op{wire.Decode}
		w := &result.Workload{
			Ops: ops,
			Checks: []result.Check{
				result.NewCheck(candidate.Std().Base(), result.Typed, ops, result.Identical),
				result.NewCheck(candidate.Std(), result.Typed, ops, test.verdict),
			},
			Timings: []result.Timing{
				{Candidate: candidate.Std().Base(), Op: wire.Decode, Condition: result.DefaultCondition(), AllocsPerOp: 20},
				{
					Candidate: candidate.Std(), Op: wire.Decode, Condition: result.DefaultCondition(), AllocsPerOp: test.allocs,
					Speedup: result.Interval{Value: 2 / (test.low + test.high), Low: 1 / test.high, High: 1 / test.low},
				},
			},
		}
		r := &result.Result{Gate: &result.Gate{Threshold: 0.05}, Workloads: []result.Workload{*w}}
		Gate(r, test.strict)
		if r.Gate.Outcome != test.want || len(r.Gate.Changes) != 1 {
			t.Errorf("%s: got %+v, want %s", name, r.Gate, test.want)
		}

		r.Interrupted = true
		Gate(r, test.strict)
		if r.Gate.Outcome == result.Passed || r.Gate.Outcome.Fails() != test.want.Fails() {
			t.Errorf("%s, interrupted: got %s", name, r.Gate.Outcome)
		}
	}
}
