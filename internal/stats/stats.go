// Package stats compares the times of candidates, and says how sure the comparison is.
//
// A machine's speed drifts, so two times are comparable only if they were measured
// in the same fork, in which the candidates take turns. The input is therefore
// paired: a[i] and b[i] are the times of two candidates in fork i. If the machine
// was twice as slow in the second fork,
//
//	Compare([]float64{30, 60}, []float64{10, 20})
//
// still finds a ratio of 3, because the drift cancels within each pair.
//
// The method is a paired t-test on the logarithms of the times. It treats the forks
// as independent of each other.
package stats

import (
	"cmp"
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"
)

// alpha is the significance level: the accepted chance of calling equal candidates different.
const alpha = 0.05

// MinForks is the smallest number of forks from which a variance can be estimated.
const MinForks = 2

// A Ratio is an estimate with its 95% confidence interval.
type Ratio struct {
	Value, Low, High float64
	// P is the p-value: the chance that equal candidates would give a ratio this far from 1.
	P float64
}

// Typical sums up a candidate's times as their geometric mean. With that mean, the
// ratio of two typical times equals the value that [Compare] gives.
func Typical(times []float64) float64 { return stats.GeoMean(times) }

// Compare estimates a/b from at least [MinForks] pairs of positive times.
func Compare(a, b []float64) Ratio {
	logRatios := make([]float64, len(a))
	for i := range a {
		logRatios[i] = math.Log(a[i] / b[i])
	}
	forks := float64(len(logRatios))
	mean := stats.Mean(logRatios)
	standardError := stats.StdDev(logRatios) / math.Sqrt(forks)
	distribution := stats.TDist{V: forks - 1}
	margin := stats.InvCDF(distribution)(1-alpha/2) * standardError

	ratio := Ratio{Value: math.Exp(mean), Low: math.Exp(mean - margin), High: math.Exp(mean + margin)}
	switch {
	case standardError > 0:
		ratio.P = 2 * distribution.CDF(-math.Abs(mean)/standardError)
	case mean == 0:
		ratio.P = 1 // the times are identical
	default:
		ratio.P = 0 // every fork shows the same difference
	}
	return ratio
}

// Ties takes the times of several candidates. For each, it returns the sorted
// indexes of the others from which it does not differ significantly.
//
// It applies Holm's correction for multiple comparisons, so the chance of calling
// any two equal candidates different stays at 5%, however many there are.
func Ties(series [][]float64) [][]int {
	type pair struct {
		i, j   int
		pValue float64
	}
	var pairs []pair
	for i := range series {
		for j := range i {
			pairs = append(pairs, pair{i, j, Compare(series[i], series[j]).P})
		}
	}
	// Drop the pairs that differ, the clearest first. The threshold loosens with each one.
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.pValue, b.pValue) })
	for len(pairs) > 0 && pairs[0].pValue <= alpha/float64(len(pairs)) {
		pairs = pairs[1:]
	}

	ties := make([][]int, len(series))
	for _, tied := range pairs {
		ties[tied.i] = append(ties[tied.i], tied.j)
		ties[tied.j] = append(ties[tied.j], tied.i)
	}
	for _, indexes := range ties {
		slices.Sort(indexes)
	}
	return ties
}
