// Package diff finds where two results differ, and gives each difference a cause.
//
// [JSON] compares what two libraries encoded. [Values] compares what they decoded,
// as dumps: the byte form in which a worker sends a Go value to the host. In both,
// want is the baseline's result and got is the candidate's.
package diff

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/pointer"
)

// A Difference is one place where a candidate's result is not the baseline's.
type Difference struct {
	Place
	Cause cause.Cause
	// Want and Got are excerpts.
	Want, Got string
}

// BytesOnly reports whether both sides wrote the same JSON, only in other bytes.
func (d Difference) BytesOnly() bool { return d.Cause.Code.KeepsMeaning() }

// A Place is a position in a value.
type Place struct {
	// Path is its JSON Pointer, such as /items/3/name.
	Path string
	// Pattern is the path with * for each index, and for each key that is known to
	// be a map's: /items/*/name. All elements of a list share one pattern.
	Pattern string
}

// Field returns the place of a key.
func (p Place) Field(key string) Place {
	return Place{pointer.Append(p.Path, key), pointer.Append(p.Pattern, key)}
}

// Element returns the place of an index, or of a map's key.
func (p Place) Element(key string) Place {
	return Place{pointer.Append(p.Path, key), p.Pattern + "/*"}
}

// A collector keeps the first difference of each cause and pattern.
type collector struct {
	found []Difference
	seen  map[causeAt]bool
	// nilIsEmpty makes a nil slice or map equal to an empty one.
	nilIsEmpty bool
	// tolerated is set once a difference was ignored on purpose.
	tolerated bool
}

type causeAt struct {
	cause   cause.Cause
	pattern string
}

func (c *collector) add(at Place, why cause.Cause, want, got string) {
	key := causeAt{why, at.Pattern}
	if c.seen[key] {
		return
	}
	if c.seen == nil {
		c.seen = map[causeAt]bool{}
	}
	c.seen[key] = true
	want, got = Excerpts(want, got)
	c.found = append(c.found, Difference{Place: at, Cause: why, Want: want, Got: got})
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
				j = queue[0]
				waiting[key] = queue[1:]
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
