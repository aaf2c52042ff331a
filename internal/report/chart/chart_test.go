package chart

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func label(x float64) string { return fmt.Sprint(x) }

func TestScalesHoldTheirValuesInProportion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		a := math.Pow(10, 12*random.Float64()-3)
		b := a * math.Pow(10, 4*random.Float64())
		linear, log := Linear(label, a, b), Log(label, a, b)
		ratio := float64(linear.At(b) / linear.At(a))
		if linear.At(0) != 0 || math.Abs(ratio/(b/a)-1) > 1e-9 || linear.At(b) < 40 {
			t.Fatalf("%g and %g are at %v and %v", a, b, linear.At(a), linear.At(b))
		}
		middle := (log.At(a) + log.At(b)) / 2
		offMiddle := math.Abs(float64(log.At(math.Sqrt(a*b)) - middle))
		if log.At(a) <= 0 || log.At(b) >= 100 || offMiddle > 1e-6 {
			t.Fatalf("%g and %g are at %v and %v of a logarithmic scale", a, b, log.At(a), log.At(b))
		}
		if m, n := len(linear.Ticks()), len(log.Ticks()); m < 2 || m > 6 || n < 1 || n > 5 {
			t.Fatalf("%g and %g get %d and %d ticks", a, b, m, n)
		}
	}
}

func TestNamesOfEqualSeriesDoNotCoverEachOther(t *testing.T) {
	series := make([]Series, 8)
	for i := range series {
		series[i] = Series{Name: "sonic/std", Points: []Point{{X: 5, Y: 5}}}
	}
	scale := Linear(label, 10)
	for _, p := range []Plot{Scatter(scale, scale, series), Lines(scale, scale, series)} {
		for i, a := range p.Traces {
			for _, b := range p.Traces[:i] {
				if a.name(a.Label, 350).overlaps(b.name(b.Label, 350)) {
					t.Errorf("names at %v and %v overlap", a.Label, b.Label)
				}
			}
		}
	}
}
