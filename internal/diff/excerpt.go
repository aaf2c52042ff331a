package diff

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// excerptSize is the most bytes of a text that an excerpt shows. It is small, because
// excerpts are stored in results and the samples may be confidential.
const excerptSize = 100

// Excerpts cuts two texts for display, so that their first difference can be seen.
func Excerpts(want, got string) (wantExcerpt, gotExcerpt string) {
	common := commonPrefixLength(want, got)
	differsEarly := common < excerptSize/2
	bothFit := len(want) <= excerptSize && len(got) <= excerptSize
	if differsEarly || bothFit {
		return Excerpt(want), Excerpt(got)
	}

	// Start a little before the difference, to give it some context.
	const context = excerptSize / 4
	start := runeStart(want, common-context)
	return "…" + Excerpt(want[start:]), "…" + Excerpt(got[start:])
}

func commonPrefixLength(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// Excerpt returns the start of a text for display.
func Excerpt(text string) string { return truncate(text, excerptSize) }

// LongExcerpt is like [Excerpt], but keeps three times as much. It is for a text that
// should be read whole, such as an error message.
func LongExcerpt(text string) string { return truncate(text, 3*excerptSize) }

// truncate displays at most size bytes of a text, and an ellipsis if there are more.
func truncate(text string, size int) string {
	if len(text) <= size {
		return EscapeInvalidUTF8(text)
	}
	end := runeStart(text, size)
	return EscapeInvalidUTF8(text[:end]) + "…"
}

// runeStart returns the index at which the character that contains text[i] starts. It goes
// back no further than the longest character, in case the text is not UTF-8.
func runeStart(text string, i int) int {
	earliest := i - (utf8.UTFMax - 1)
	for i > earliest && !utf8.RuneStart(text[i]) {
		i--
	}
	return i
}

// EscapeInvalidUTF8 shows bytes that are not UTF-8 as \xNN, and changes nothing else.
func EscapeInvalidUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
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
