// Package suggest finds the name that a user probably meant, and words it as the
// end of an error message:
//
//	fmt.Errorf("there is no library %s%s", typed, suggest.Hint(typed, names))
//
// gives "there is no library sonci; did you mean sonic?".
package suggest

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that is closest to a mistyped one, or "" if none is close.
func Nearest(typed string, names []string) string {
	nearest := ""
	limit := allowedMistakes(typed)
	for _, name := range names {
		if mistakes := countMistakes(strings.ToLower(typed), strings.ToLower(name)); mistakes <= limit {
			nearest = name
			limit = mistakes - 1 // a later name has to be closer
		}
	}
	return nearest
}

// allowedMistakes grows with the length of a name, but only so far: long paths
// that name different things still have most of their letters in common.
func allowedMistakes(typed string) int {
	switch {
	case len(typed) <= 3:
		return 1
	case len(typed) <= 5:
		return 2
	default:
		return 3
	}
}

// countMistakes returns the edit distance, except that two swapped letters count as one mistake.
func countMistakes(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && slices.Equal(sortedLetters(a), sortedLetters(b)) {
		return 1
	}
	return distance
}

func sortedLetters(s string) []rune {
	letters := []rune(s)
	slices.Sort(letters)
	return letters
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
