package fit

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// Keys returns the JSON keys of all structs within the target, sorted and without duplicates.
func Keys(s shape.Shape) []string {
	var keys []string
	for _, t := range s {
		for _, f := range t.Fields {
			keys = append(keys, f.Key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
