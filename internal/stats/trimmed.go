package stats

import (
	"math"

	"github.com/aclements/go-moremath/stats"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// trimmedShare is the share of the pairs that [CompareTrimmed] leaves out at each end.
const trimmedShare = 0.2

// A TrimmedRatio is a ratio together with the typical times of which it is the quotient.
type TrimmedRatio struct {
	Ratio
	A, B float64
}

// CompareTrimmed is like [Compare], for pairs whose times were taken one after the other, so that a
// stall of the machine hits only one of them. It leaves out the fifth of the pairs with the lowest
// ratios and the fifth with the highest. The interval is Tukey and McLaughlin's for a trimmed mean.
//
// bias is a fraction by which a and b may differ in every pair, for a reason that is of no interest.
// No number of pairs averages that out. So it widens the interval, and a ratio within it has P = 1.
func CompareTrimmed(a, b []float64, bias float64) TrimmedRatio {
	logs := logRatios(a, b)
	order := sortedIndexes(logs)
	cut := int(trimmedShare * float64(len(order)))
	kept := order[cut : len(order)-cut]
	keptOf := func(values []float64) []float64 {
		return lists.Map(kept, func(i int) float64 { return values[i] })
	}

	// For the variance, each pair that was left out counts as the nearest that was kept.
	lowest, highest := logs[kept[0]], logs[kept[len(kept)-1]]
	winsorized := lists.Map(logs, func(x float64) float64 { return min(max(x, lowest), highest) })
	all, remaining := float64(len(logs)), float64(len(kept))
	squares := stats.Variance(winsorized) * (all - 1)

	ratio := estimate{
		mean:             stats.Mean(keptOf(logs)),
		standardError:    math.Sqrt(squares / (remaining * (remaining - 1))),
		degreesOfFreedom: remaining - 1,
		bias:             math.Log1p(bias),
	}.ratio()
	return TrimmedRatio{Ratio: ratio, A: Typical(keptOf(a)), B: Typical(keptOf(b))}
}

// Median returns the middle one of some values, or the mean of the two in the middle.
func Median(values []float64) float64 {
	order := sortedIndexes(values)
	return (values[order[(len(order)-1)/2]] + values[order[len(order)/2]]) / 2
}
