package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// samples returns the times as those of one program.
func samples(times [][]float64) []Sample {
	return lists.Map(times, func(t []float64) Sample { return Sample{Times: t} })
}

// drawSample returns the times of a library whose true time is 1, with all the errors that there are.
func drawSample(random *rand.Rand, library string, layouts, forks int) Sample {
	drift := libraryDrift / math.Sqrt2 * random.NormFloat64()
	effects := make([]float64, layouts)
	for i := range effects {
		effects[i] = layoutEffect * random.NormFloat64()
	}
	s := Sample{Library: library, Binary: library, Layouts: layouts}
	for fork := range forks {
		s.Times = append(s.Times, math.Exp(drift+effects[fork%layouts]+0.015*random.NormFloat64()))
	}
	return s
}

func TestIntervalsBetweenLibrariesAllowForWhatAllForksShare(t *testing.T) {
	const runs = 2000
	random := rand.New(rand.NewPCG(7, 8))
	for _, test := range []struct{ layouts, forks int }{{1, 8}, {3, 6}, {3, 30}, {24, 24}} {
		covered, coveredByForksAlone := 0, 0
		for range runs {
			a := drawSample(random, "a", test.layouts, test.forks)
			b := drawSample(random, "b", test.layouts, 40) // the baseline may have more
			if r := CompareSamples(a, b); r.Low <= 1 && 1 <= r.High {
				covered++
			}
			if r := Compare(a.Times, b.Times); r.Low <= 1 && 1 <= r.High {
				coveredByForksAlone++
			}
		}
		if covered < 0.92*runs || covered > 0.97*runs || coveredByForksAlone > 0.9*runs {
			t.Errorf("%+v: %d of %d intervals cover the truth, and %d from the forks alone", test, covered, runs, coveredByForksAlone)
		}
	}
}

func TestOneProgramHasNoSharedErrorAgainstItself(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	a := drawSample(random, "a", 3, 12)
	b := drawSample(random, "a", 3, 12)
	if got, want := CompareSamples(a, b), Compare(a.Times, b.Times); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
