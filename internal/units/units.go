// Package units writes and reads quantities as people do. Sizes are decimal,
// as in MB/s: a kB is 1,000 bytes.
package units

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Digits returns x with three significant digits, or whole if it has more.
func Digits(x float64) string {
	switch {
	case x < 0:
		return "-" + Digits(-x)
	case x == 0 || x >= 99.95:
		return strconv.FormatFloat(x, 'f', 0, 64)
	case x >= 9.995:
		return strconv.FormatFloat(x, 'f', 1, 64)
	case x >= 0.0995:
		return strconv.FormatFloat(x, 'f', 2, 64)
	}
	return strconv.FormatFloat(x, 'g', 2, 64)
}

// Exact returns x with every digit, and without an exponent.
func Exact(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// Time returns a time that is given in nanoseconds.
func Time(ns float64) string { return scaled(ns, "ns", "µs", "ms", "s") }

// Size returns a size that is given in bytes.
func Size(bytes float64) string {
	if math.Abs(bytes) < 999.5 {
		return fmt.Sprintf("%.0f B", bytes)
	}
	return scaled(bytes, "B", "kB", "MB", "GB")
}

// Rate returns a count per second, as in 1.25 M.
func Rate(perSecond float64) string { return strings.TrimSpace(scaled(perSecond, "", "k", "M", "G")) }

// scaled writes x in the largest unit that leaves at least 1. Each unit is 1,000 of the one before.
func scaled(x float64, units ...string) string {
	for math.Abs(x) >= 999.5 && len(units) > 1 {
		x /= 1000
		units = units[1:]
	}
	return Digits(x) + " " + units[0]
}

// Count returns a number with its noun, as in "1 document" or "2 documents".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// List joins the first few items and counts the others, as in "a, b and 3 more".
func List(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

// ParseSize reads a size such as 512MB or 2GiB.
func ParseSize(text string) (int64, error) {
	lower := strings.ToLower(text)
	number := strings.TrimRight(lower, "kmgib")
	factor := map[string]float64{
		"b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30,
	}[lower[len(number):]]
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	size := x * factor // 0 for an unknown unit
	if err == nil && size >= 1 && size < math.MaxInt64 {
		return int64(size), nil
	}
	return 0, fmt.Errorf("%q is not a size; write it as 512MB or 2GB", text)
}
