package audit

import (
	"cmp"
	"slices"
)

const (
	// mostTimed bounds the types that are timed in one operation. Each takes its own
	// processes, and a share of the measuring time.
	mostTimed = 5
	// enoughShare is the share of the work beyond which further types change little.
	enoughShare = 0.9
)

// Busiest returns the few types that have most of the work, the busiest first. bytesOf
// returns how many bytes the tests read into a type or wrote from it.
func Busiest[T any](types []T, bytesOf func(T) int64) []T {
	types = slices.Clone(types)
	slices.SortStableFunc(types, func(a, b T) int { return cmp.Compare(bytesOf(b), bytesOf(a)) })
	var total, covered int64
	for _, t := range types {
		total += bytesOf(t)
	}
	count := 0
	for count < min(len(types), mostTimed) && float64(covered) < enoughShare*float64(total) {
		covered += bytesOf(types[count])
		count++
	}
	return types[:count]
}
