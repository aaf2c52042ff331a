package result

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

func TestGateOutcomes(t *testing.T) {
	for name, test := range map[string]struct {
		low, high, allocs float64 // of the working tree, against a time of 1 and 20 allocations
		verdict           Verdict
		strict            bool
		want              Outcome
	}{
		"the same":                       {0.98, 1.02, 20, Identical, false, Passed},
		"slower, within the threshold":   {1.01, 1.049, 21, Identical, false, Passed},
		"perhaps past the threshold":     {1.04, 1.30, 20, Identical, false, Inconclusive},
		"clearly past it":                {1.051, 1.30, 20, Identical, false, Slower},
		"faster, with more allocations":  {0.5, 0.6, 22, Identical, false, Allocates},
		"the same JSON in other bytes":   {0.98, 1.02, 20, Equivalent, false, Passed},
		"the same, where bytes do count": {0.98, 1.02, 20, Equivalent, true, Changed},
		"other JSON":                     {0.98, 1.02, 20, Differs, false, Changed},
	} {
		ops := []Op{wire.Decode}
		w := &Workload{
			Ops: ops, Checks: []Check{NewCheck("std@base", Typed, ops, Identical), NewCheck("std", Typed, ops, test.verdict)},
			Timings: []Timing{
				{Candidate: "std@base", Op: wire.Decode, Condition: Plain(), AllocsPerOp: 20},
				{
					Candidate: "std", Op: wire.Decode, Condition: Plain(), AllocsPerOp: test.allocs,
					Speedup: Interval{Value: 2 / (test.low + test.high), Low: 1 / test.high, High: 1 / test.low},
				},
			},
		}
		g := Gate{Threshold: 0.05}
		if g.Decide(w, test.strict); g.Outcome != test.want || len(g.Changes) != 1 {
			t.Errorf("%s: got %+v, want %s", name, g, test.want)
		}
	}
}
