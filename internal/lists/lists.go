// Package lists has the operations on slices that package slices lacks.
// None of them changes the slice that it is given.
package lists

import "slices"

// Find returns a pointer to the first item that is wanted, or nil.
func Find[T any](items []T, wanted func(T) bool) *T {
	if i := slices.IndexFunc(items, wanted); i >= 0 {
		return &items[i]
	}
	return nil
}

// Filter returns the items that are wanted.
func Filter[T any](items []T, wanted func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Map returns what f makes of each item.
func Map[T, U any](items []T, f func(T) U) []U {
	mapped := make([]U, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

// Without returns the items that are not among the unwanted ones.
func Without[T comparable](items, unwanted []T) []T {
	isUnwanted := map[T]bool{}
	for _, item := range unwanted {
		isUnwanted[item] = true
	}
	return Filter(items, func(item T) bool { return !isUnwanted[item] })
}

// Distinct returns each item once, in the order of their first occurrences.
func Distinct[T comparable](items []T) []T {
	var once []T
	for _, item := range items {
		if !slices.Contains(once, item) {
			once = append(once, item)
		}
	}
	return once
}

// GroupBy puts the items that have the same key together. The groups are in the order of their first items.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	indexes := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, ok := indexes[k]
		if !ok {
			i = len(groups)
			indexes[k] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// NonEmpty returns the texts that are not empty.
func NonEmpty(texts []string) []string {
	return Filter(texts, func(text string) bool { return text != "" })
}
