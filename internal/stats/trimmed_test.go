package stats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/stats"
)

func TestTrimmedWithoutTrimmingIsThePlainComparison(t *testing.T) {
	a := []float64{30, 62, 29, 41}
	b := []float64{10, 20, 11, 13}
	got := stats.CompareTrimmed(a, b, 0)
	want := stats.Compare(a, b)
	for i, pair := range [][2]float64{{got.Value, want.Value}, {got.Low, want.Low}, {got.High, want.High}, {got.P, want.P}} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("figure %d is %v, want %v", i, pair[0], pair[1])
		}
	}
}

func TestTrimmedIgnoresStalls(t *testing.T) {
	a := []float64{200, 9000, 202, 198, 200, 201, 199, 200, 200, 4000}
	b := []float64{100, 100, 100, 100, 7000, 100, 100, 100, 100, 100}
	got := stats.CompareTrimmed(a, b, 0)
	if got.Low < 1.97 || got.High > 2.03 {
		t.Errorf("got %+v, want a narrow interval around 2", got)
	}
	if math.Abs(got.A/got.B-got.Value) > 1e-9 {
		t.Errorf("%v / %v is not the ratio %v", got.A, got.B, got.Value)
	}
}

func TestBiasIsNeverAveragedOut(t *testing.T) {
	b := slices.Repeat([]float64{100}, 1000)
	within := stats.CompareTrimmed(slices.Repeat([]float64{102}, 1000), b, 0.03)
	if within.P != 1 || within.Low > 1 {
		t.Errorf("a difference of 2%% gives %+v, want an interval that holds 1", within)
	}
	beyond := stats.CompareTrimmed(slices.Repeat([]float64{105}, 1000), b, 0.03)
	if beyond.P > 0.001 || beyond.Low <= 1 {
		t.Errorf("a difference of 5%% gives %+v, want an interval above 1", beyond)
	}
}

func TestTrimmedIntervalHoldsTheTruth(t *testing.T) {
	const trials = 2000
	random := rand.New(rand.NewPCG(1, 2))
	noisy := func(time float64) float64 {
		if random.Float64() < 0.05 {
			time *= 1 + 5*random.Float64()
		}
		return time * math.Exp(0.05*random.NormFloat64())
	}
	for _, forks := range []int{8, 16} {
		held := 0
		for range trials {
			var a, b []float64
			for range forks {
				a = append(a, noisy(300))
				b = append(b, noisy(100))
			}
			if got := stats.CompareTrimmed(a, b, 0); got.Low <= 3 && 3 <= got.High {
				held++
			}
		}
		if share := float64(held) / trials; share < 0.93 || share > 0.98 {
			t.Errorf("with %d forks, %.3f of the intervals hold the true ratio, want about 0.95", forks, share)
		}
	}
}

func TestSignificantFollowsHolm(t *testing.T) {
	// The thresholds are 0.05/4, 0.05/3 and 0.05/2. After the first miss, none counts.
	got := stats.Significant([]stats.Ratio{{P: 0.04}, {P: 0.012}, {P: 0.03}, {P: 0.016}})
	if want := []bool{false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMedian(t *testing.T) {
	if odd, even := stats.Median([]float64{9, 1, 2}), stats.Median([]float64{9, 1, 2, 4}); odd != 2 || even != 3 {
		t.Errorf("got %v and %v, want 2 and 3", odd, even)
	}
}
