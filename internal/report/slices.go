package report

import "slices"

// first returns the first item that is wanted, or nil.
func first[T any](items []T, wanted func(T) bool) *T {
	if i := slices.IndexFunc(items, wanted); i >= 0 {
		return &items[i]
	}
	return nil
}

// distinct returns each item once, in the order of their first occurrences.
func distinct[T comparable](items []T) []T {
	var once []T
	for _, item := range items {
		if !slices.Contains(once, item) {
			once = append(once, item)
		}
	}
	return once
}

// collect returns one thing about each item.
func collect[T, U any](items []T, about func(T) U) []U {
	all := make([]U, len(items))
	for i, item := range items {
		all[i] = about(item)
	}
	return all
}

// where returns the items that are wanted.
func where[T any](items []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !wanted(item) })
}

// given returns the values that are not empty.
func given(values []string) []string {
	return where(values, func(value string) bool { return value != "" })
}
