package check

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

func mismatchAt(pattern string, kind result.Kind, code cause.Code) mismatch {
	return mismatchesAs(kind, code, diff.Difference{Place: diff.Place{Path: pattern, Pattern: pattern}})[0]
}

// rerunOfBaseline returns a rerun whose baseline shows a variation in one trial, and in no other.
func rerunOfBaseline(anywhere *variations, variation mismatch, inTrial int) *baselineRerun {
	trials := 0
	return newBaselineRerun(wire.Encode, anywhere, nil, limitBySize(100), func(times int) ([]mismatch, error) {
		var found []mismatch
		for range times {
			trials++
			if trials == inTrial {
				found = append(found, variation)
			}
		}
		return found, nil
	})
}

func isExcusedBy(t *testing.T, r *baselineRerun, m mismatch, known bool) bool {
	t.Helper()
	standing, excused, err := r.excuse([]mismatch{m}, func(mismatch) bool { return known }, func(mismatch) bool { return true })
	if err != nil || len(standing)+len(excused) != 1 {
		t.Fatalf("got %v, %v, %v", standing, excused, err)
	}
	return len(excused) == 1
}

func TestWhatAVariationOfTheBaselineExcuses(t *testing.T) {
	clock := mismatchAt("/meta", result.Value, cause.OtherStringWritten)
	for name, test := range map[string]struct {
		m                              mismatch
		amongLibraries, amongRevisions bool
	}{
		"the same":         {clock, true, true},
		"another cause":    {mismatchAt("/meta", result.Value, cause.KeyOmitted), true, false},
		"beneath it":       {mismatchAt("/meta/id", result.Value, cause.OtherStringWritten), true, false},
		"beside it":        {mismatchAt("/metadata", result.Value, cause.OtherStringWritten), false, false},
		"shared memory":    {mismatchAt("/meta", result.Alias, cause.InputRetained), false, false},
		"a panic":          {mismatchAt("/meta", result.Crash, cause.Panics), false, false},
		"what is not JSON": {mismatchAt("/meta", result.Value, cause.NotJSON), false, false},
	} {
		for rule, want := range map[matchRule]bool{sameKind: test.amongLibraries, sameCause: test.amongRevisions} {
			if got := isExcusedBy(t, rerunOfBaseline(newVariations(rule), clock, 1), test.m, false); got != want {
				t.Errorf("%s, by rule %d: excused is %t", name, rule, got)
			}
		}
	}
}

func TestRerunsGoOnUntilTheLimit(t *testing.T) {
	m := mismatchAt("/a", result.Value, cause.OtherStringWritten)
	for inTrial, want := range map[int]bool{mostTrials: true, mostTrials + 1: false} {
		r := rerunOfBaseline(newVariations(sameKind), m, inTrial)
		if got := isExcusedBy(t, r, m, false); got != want || r.trials != mostTrials {
			t.Errorf("a variation in trial %d: excused is %t after %d trials", inTrial, got, r.trials)
		}
	}
}

func TestAVariationOnAnotherInputIsOnlyAReasonToLook(t *testing.T) {
	const never = 0
	m := mismatchAt("/a", result.Value, cause.OtherStringWritten)
	anywhere := newVariations(sameKind)
	before := rerunOfBaseline(anywhere, m, never)
	if isExcusedBy(t, before, m, true) || before.trials != 0 {
		t.Errorf("a known mismatch got %d trials", before.trials)
	}
	anywhere.add(wire.Encode, m)
	after := rerunOfBaseline(anywhere, m, never)
	if isExcusedBy(t, after, m, true) || after.trials == 0 {
		t.Errorf("it is excused, or got no trials: %d", after.trials)
	}
}
