package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func times(ratio float64) string { return units.Digits(ratio) + "×" }

// plusMinus rounds up, so that an interval never looks narrower than it is.
func plusMinus(i result.Interval) string { return fmt.Sprintf("±%.0f%%", math.Ceil(100*i.Spread())) }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// spreadOf says how far the extremes are from the median, and is empty below 1%.
func spreadOf(low, median, high float64) string {
	switch spread := max(high-median, median-low) / median; {
	case !(spread >= 0.01):
		return ""
	case spread > 0.99:
		return ">99%"
	default:
		return fmt.Sprintf("±%.0f%%", math.Ceil(100*spread))
	}
}

// allocations shows a fraction only where it matters: it is an average.
func allocations(n float64) string {
	if n >= 10 {
		return fmt.Sprintf("%.0f", n)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", n), ".0")
}

// changeOf shows a ratio of times as a rise, with its interval rounded outward.
func changeOf(i result.Interval) string {
	return fmt.Sprintf("%+.1f%% (%+.1f%% to %+.1f%%)", 100*(i.Value-1), math.Floor(1000*(i.Low-1))/10, math.Ceil(1000*(i.High-1))/10)
}

// rise labels an axis of relative changes.
func rise(fraction float64) string {
	if fraction == 0 {
		return "0"
	}
	return fmt.Sprintf("%+.4g%%", 100*fraction)
}

// decimal loses no digit, and has no exponent.
func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func signedSize(bytes float64) string {
	if bytes < 0 {
		return units.Size(bytes)
	}
	return "+" + units.Size(bytes)
}
