package decide

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestOnlyWhatWasAskedForFailsACheck(t *testing.T) {
	ops := []result.Op{wire.Decode}
	for _, unasked := range []bool{false, true} {
		differs := result.NewCheck(candidate.Parse("goccy@v0.12.0"), result.Typed, ops, result.Identical)
		differs.Add(result.Finding{Source: result.FromSample, Op: wire.Decode, Kind: result.Value})
		differs.Unasked = unasked
		unavailable := result.NewCheck(candidate.Parse("sonic@v1.15.5"), result.Typed, ops, result.Unavailable)
		unavailable.Unasked = unasked
		r := &result.Result{Workloads: []result.Workload{
			{Baseline: candidate.Std(), Ops: ops, Checks: []result.Check{differs, unavailable}},
		}}
		passed, isDecided := Check(r, true), Undecided(r, true) == nil
		if passed != unasked || isDecided != unasked {
			t.Errorf("with unasked %t: passed is %t, and decided is %t", unasked, passed, isDecided)
		}
	}
}
