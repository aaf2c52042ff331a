package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCompareMatchesAWorkedExample(t *testing.T) {
	// The logarithms are 0.1, 0.2 and 0.3, and t is 4.3027 at 2 degrees of freedom.
	got := Compare([]float64{math.Exp(0.1), 5 * math.Exp(0.2), 9 * math.Exp(0.3)}, []float64{1, 5, 9})
	margin := 4.3027 * 0.1 / math.Sqrt(3)
	figures := []struct {
		name      string
		got, want float64
	}{
		{"Value", got.Value, math.Exp(0.2)},
		{"Low", got.Low, math.Exp(0.2 - margin)},
		{"High", got.High, math.Exp(0.2 + margin)},
		{"P", got.P, 0.0742},
	}
	for _, figure := range figures {
		if math.Abs(figure.got-figure.want) > 1e-4 {
			t.Errorf("%s: got %f, want %f", figure.name, figure.got, figure.want)
		}
	}
}

// forks simulates eight forks of candidates with the given true costs, on a machine
// whose speed varies by up to 1.8× between forks. It returns each candidate's times.
func forks(random *rand.Rand, costs ...float64) [][]float64 {
	series := make([][]float64, len(costs))
	for range 8 {
		speed := 1 + 0.8*random.Float64()
		for i, cost := range costs {
			series[i] = append(series[i], cost*speed*math.Exp(0.02*random.NormFloat64()))
		}
	}
	return series
}

func TestIntervalsCoverTheTruth95TimesIn100(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	covered := 0
	for range 4000 {
		series := forks(random, 300, 100)
		if r := Compare(series[0], series[1]); r.Low <= 3 && 3 <= r.High {
			covered++
		}
	}
	if covered < 3760 || covered > 3840 {
		t.Errorf("%d of 4000 intervals cover the truth, want about 3800", covered)
	}
}

func TestManyEqualSeriesAreRarelyToldApart(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	alarms := 0
	for range 1000 {
		ties := Ties(samples(forks(random, 1, 1, 1, 1, 1, 1, 1, 1)))
		// Each of the eight should be tied with the other seven.
		if slices.ContainsFunc(ties, func(tied []int) bool { return len(tied) < 7 }) {
			alarms++
		}
	}
	if alarms > 60 {
		t.Errorf("%d of 1000 runs raised a false alarm, want at most about 50", alarms)
	}
}

func TestRealDifferencesAreNotTies(t *testing.T) {
	got := Ties(samples(forks(rand.New(rand.NewPCG(5, 6)), 100, 115, 100)))
	if !slices.EqualFunc(got, [][]int{{2}, nil, {0}}, slices.Equal) {
		t.Errorf("got %v", got)
	}
}
