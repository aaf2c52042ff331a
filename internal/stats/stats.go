// Package stats compares times that were measured in pairs.
//
// A machine's speed drifts, so two times are comparable only if they come from
// the same fork. Everything here therefore works on the logarithms of ratios
// within forks, where the drift has cancelled, and treats forks as independent.
package stats

import (
	"cmp"
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"
)

// alpha is the accepted chance of a wrong claim.
const alpha = 0.05

// MinForks is the least number of forks that has a spread.
const MinForks = 2

// A Ratio is an estimate with its 95% interval.
type Ratio struct {
	Value, Low, High float64
	// P is the chance of a ratio this far from 1 between equal things.
	P float64
}

// Typical returns the geometric mean, so that the ratio of two typical times
// is the value that [Compare] gives.
func Typical(times []float64) float64 { return stats.GeoMean(times) }

// Compare estimates a/b from at least [MinForks] pairs of positive times.
func Compare(a, b []float64) Ratio {
	logs := make([]float64, len(a))
	for i := range a {
		logs[i] = math.Log(a[i] / b[i])
	}
	mean, stderr := stats.Mean(logs), stats.StdDev(logs)/math.Sqrt(float64(len(logs)))
	t := stats.TDist{V: float64(len(logs) - 1)}
	margin := stats.InvCDF(t)(1-alpha/2) * stderr

	r := Ratio{Value: math.Exp(mean), Low: math.Exp(mean - margin), High: math.Exp(mean + margin)}
	if stderr > 0 {
		r.P = 2 * t.CDF(-math.Abs(mean)/stderr)
	} else if mean == 0 {
		r.P = 1
	}
	return r
}

// Ties returns for each series of times the indexes of those that it cannot be
// told from. By Holm's correction, the chance of calling any two equal series
// different stays at 5%, however many there are.
func Ties(series [][]float64) [][]int {
	type pair struct {
		i, j int
		p    float64
	}
	var pairs []pair
	for i := range series {
		for j := range i {
			pairs = append(pairs, pair{i, j, Compare(series[i], series[j]).P})
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.p, b.p) })
	for len(pairs) > 0 && pairs[0].p <= alpha/float64(len(pairs)) {
		pairs = pairs[1:]
	}

	ties := make([][]int, len(series))
	for _, p := range pairs {
		ties[p.i] = append(ties[p.i], p.j)
		ties[p.j] = append(ties[p.j], p.i)
	}
	for _, tied := range ties {
		slices.Sort(tied)
	}
	return ties
}
