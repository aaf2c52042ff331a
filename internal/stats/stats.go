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

	"github.com/marshalbench/marshalbench/internal/lists"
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

// Compare estimates a/b from at least [MinForks] pairs of positive times. If one
// has more times than the other, only its first ones have a partner.
func Compare(a, b []float64) Ratio { return meanOf(logRatios(a, b)).ratio() }

func meanOf(logs []float64) estimate {
	forks := float64(len(logs))
	return estimate{
		mean:             stats.Mean(logs),
		standardError:    stats.StdDev(logs) / math.Sqrt(forks),
		degreesOfFreedom: forks - 1,
	}
}

func logRatios(a, b []float64) []float64 {
	logs := make([]float64, min(len(a), len(b)))
	for i := range logs {
		logs[i] = math.Log(a[i] / b[i])
	}
	return logs
}

// MarginWith returns how far the interval of [Compare] would reach above its value,
// as a fraction, with another number of forks that are as noisy.
func MarginWith(forks int, a, b []float64) float64 {
	e := estimate{
		standardError:    stats.StdDev(logRatios(a, b)) / math.Sqrt(float64(forks)),
		degreesOfFreedom: float64(forks - 1),
	}
	return e.ratio().High - 1
}

// An estimate is the logarithm of a ratio, with what is known about its error.
type estimate struct {
	mean, standardError, degreesOfFreedom float64
	// bias is how far the mean may be off in a way that all forks share.
	bias float64
}

func (e estimate) ratio() Ratio {
	distribution := stats.TDist{V: e.degreesOfFreedom}
	margin := stats.InvCDF(distribution)(1-alpha/2)*e.standardError + e.bias

	ratio := Ratio{Value: math.Exp(e.mean), Low: math.Exp(e.mean - margin), High: math.Exp(e.mean + margin)}
	switch difference := math.Abs(e.mean) - e.bias; {
	case difference <= 0:
		ratio.P = 1
	case e.standardError > 0:
		ratio.P = 2 * distribution.CDF(-difference/e.standardError)
	default:
		ratio.P = 0 // every fork shows the same difference
	}
	return ratio
}

// Significant reports for each of several ratios whether it differs from 1.
//
// It applies Holm's correction for multiple comparisons, so the chance of calling
// any two equal things different stays at 5%, however many ratios there are.
func Significant(ratios []Ratio) []bool {
	// Take the clearest difference first. The threshold loosens with each one.
	order := sortedIndexes(lists.Map(ratios, func(r Ratio) float64 { return r.P }))
	significant := make([]bool, len(ratios))
	for rank, i := range order {
		if ratios[i].P > alpha/float64(len(ratios)-rank) {
			break
		}
		significant[i] = true
	}
	return significant
}

// sortedIndexes returns the indexes of values, from that of the least to that of the greatest.
func sortedIndexes(values []float64) []int {
	indexes := make([]int, len(values))
	for i := range indexes {
		indexes[i] = i
	}
	slices.SortStableFunc(indexes, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
	return indexes
}

// Ties takes the samples of several candidates. For each, it returns the sorted
// indexes of the others from which it does not differ by the rule of [Significant].
func Ties(series []Sample) [][]int {
	type pair struct{ i, j int }
	var pairs []pair
	var ratios []Ratio
	for i := range series {
		for j := range i {
			pairs = append(pairs, pair{i, j})
			ratios = append(ratios, CompareSamples(series[i], series[j]))
		}
	}

	ties := make([][]int, len(series))
	for k, differs := range Significant(ratios) {
		if !differs {
			tied := pairs[k]
			ties[tied.i] = append(ties[tied.i], tied.j)
			ties[tied.j] = append(ties[tied.j], tied.i)
		}
	}
	for _, indexes := range ties {
		slices.Sort(indexes)
	}
	return ties
}
