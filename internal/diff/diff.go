// Package diff finds where two dumps, or two JSON texts, differ, and says how.
package diff

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// A Difference is one place where a candidate's result is not the baseline's.
type Difference struct {
	Place
	// BytesOnly is set when the JSON means the same.
	BytesOnly bool
	// Cause is a clause whose subject is the candidate. It names no particular
	// value, so that differences with one cause have the same.
	Cause string
	// Want and Got are excerpts.
	Want, Got string
}

// A Place is a JSON Pointer. Its pattern has * for each index, and for each key
// that is known to be a map's.
type Place struct{ Path, Pattern string }

// Field returns the place of a key.
func (p Place) Field(key string) Place {
	return Place{rawjson.Pointer(p.Path, key), rawjson.Pointer(p.Pattern, key)}
}

// Element returns the place of an index, or of a map's key.
func (p Place) Element(key string) Place {
	return Place{rawjson.Pointer(p.Path, key), p.Pattern + "/*"}
}

// A collector keeps the first difference of each cause and pattern.
type collector struct {
	found []Difference
	seen  map[[2]string]bool
	// loose makes nil and empty equal.
	loose bool
	// tolerated is set once a difference was let pass.
	tolerated bool
}

func (c *collector) add(at Place, bytesOnly bool, cause, want, got string) {
	key := [2]string{cause, at.Pattern}
	if c.seen[key] {
		return
	}
	if c.seen == nil {
		c.seen = map[[2]string]bool{}
	}
	c.seen[key] = true
	want, got = Excerpts(want, got)
	c.found = append(c.found, Difference{at, bytesOnly, cause, want, got})
}

// Absent stands for a key that only the other side has.
const Absent = "absent"

// excerptSize keeps samples, which may be confidential, from filling a result.
const excerptSize = 100

// Excerpts returns two texts for display, cut so that their first difference shows.
func Excerpts(want, got string) (string, string) {
	same := 0
	for same < len(want) && same < len(got) && want[same] == got[same] {
		same++
	}
	if same < excerptSize/2 || max(len(want), len(got)) <= excerptSize {
		return Excerpt(want), Excerpt(got)
	}
	start := runeStart(want[:same], same-excerptSize/4)
	return "…" + Excerpt(want[start:]), "…" + Excerpt(got[start:])
}

// Excerpt returns the start of a text for display.
func Excerpt(text string) string { return cut(text, excerptSize) }

// Shorten is like [Excerpt], with more room, for a text that is to be read whole.
func Shorten(text string) string { return cut(text, 3*excerptSize) }

func cut(text string, size int) string {
	if len(text) > size {
		return Display(text[:runeStart(text, size)]) + "…"
	}
	return Display(text)
}

func runeStart(text string, i int) int {
	for back := 0; back < utf8.UTFMax-1 && !utf8.RuneStart(text[i]); back++ {
		i--
	}
	return i
}

// Display shows bytes that are not UTF-8 as \xNN, and changes nothing else.
func Display(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&b, `\x%02x`, text[0])
		} else {
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	return b.String()
}

// align pairs equal keys, the nth on one side with the nth on the other. It
// yields their indexes, with -1 for a key that has no partner.
func align(want, got []string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		waiting := map[string][]int{}
		for j, key := range got {
			waiting[key] = append(waiting[key], j)
		}
		paired := make([]bool, len(got))
		for i, key := range want {
			j := -1
			if queue := waiting[key]; len(queue) > 0 {
				j, waiting[key] = queue[0], queue[1:]
				paired[j] = true
			}
			if !yield(i, j) {
				return
			}
		}
		for j := range got {
			if !paired[j] && !yield(-1, j) {
				return
			}
		}
	}
}
