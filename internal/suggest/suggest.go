// Package suggest finds the name that a user probably meant.
package suggest

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that is closest to a mistyped one, or "" if none is close.
func Nearest(typed string, names []string) string {
	// Long paths mostly agree, so they earn no more slack than a word does.
	nearest, limit := "", min(max(len(typed)/3, 1)+1, 3)
	if len(typed) <= 3 {
		limit = 1
	}
	for _, name := range names {
		if d := distance(strings.ToLower(typed), strings.ToLower(name)); d <= limit {
			nearest, limit = name, d-1
		}
	}
	return nearest
}

// distance counts two letters that have changed places as one mistake.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return d
}

// Hint returns an ending for an error message that offers the nearest name, or "".
func Hint(typed string, names []string) string {
	return Offer(Nearest(typed, names))
}

// Offer returns an ending for an error message that offers name, unless it is "".
func Offer(name string) string {
	if name == "" {
		return ""
	}
	return "; did you mean " + name + "?"
}

// HintOr is like [Hint], but ends the message with advice if no name is close.
func HintOr(typed string, names []string, advice string) string {
	if hint := Hint(typed, names); hint != "" {
		return hint
	}
	return "; " + advice
}
