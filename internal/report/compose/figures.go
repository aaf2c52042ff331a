package compose

import (
	"fmt"
	"math"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// times writes a ratio, as in 5.67×.
func times(ratio float64) string { return units.Digits(ratio) + "×" }

// plusMinus rounds up, so that an interval never looks narrower than it is.
func plusMinus(i result.Interval) string { return fmt.Sprintf("±%.0f%%", math.Ceil(100*i.Spread())) }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// spreadOf says how far the extremes are from the median. It is empty below 1%.
func spreadOf(low, median, high float64) string {
	switch spread := max(high-median, median-low) / median; {
	case math.IsNaN(spread) || spread < 0.01:
		return ""
	case spread > 0.99:
		return ">99%"
	default:
		return fmt.Sprintf("±%.0f%%", math.Ceil(100*spread))
	}
}

// allocations writes an average count, with a decimal only below 10.
func allocations(n float64) string {
	if n >= 10 {
		return fmt.Sprintf("%.0f", n)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", n), ".0")
}

// percentChange writes a ratio of times as in +2.6% (-6.0% to +11.9%). The interval is rounded outward.
func percentChange(i result.Interval) string {
	low := math.Floor(1000*(i.Low-1)) / 10
	high := math.Ceil(1000*(i.High-1)) / 10
	return fmt.Sprintf("%+.1f%% (%+.1f%% to %+.1f%%)", 100*(i.Value-1), low, high)
}

// signedPercent writes a relative change, as in +5%.
func signedPercent(fraction float64) string {
	if fraction == 0 {
		return "0"
	}
	return fmt.Sprintf("%+.4g%%", 100*fraction)
}

func signedSize(bytes float64) string {
	if bytes < 0 {
		return units.Size(bytes)
	}
	return "+" + units.Size(bytes)
}

// cutMiddle leaves out the middle of a very long text, such as a path into a deeply nested document.
func cutMiddle(text string) string {
	const half = 60
	if runes := []rune(text); len(runes) > 2*half+1 {
		return string(runes[:half]) + "…" + string(runes[len(runes)-half:])
	}
	return text
}

// cutEnd leaves out what follows a number of characters.
func cutEnd(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

// smallPercent is like percent, but never rounds a part to nothing or to the whole, and has a decimal below 10%.
func smallPercent(share float64) string {
	size := math.Abs(share)
	switch {
	case share > 0 && share < 0.001:
		return "<0.1%"
	case share > 0.99 && share < 0.999999:
		return "99%"
	case size > 0 && size < 0.0995:
		return fmt.Sprintf("%.1f%%", 100*share)
	}
	return percent(share)
}

// oneLine returns the start of a message that may have many lines, as a compiler's does.
func oneLine(message string) string {
	return cutEnd(strings.Join(strings.Fields(message), " "), 150)
}
