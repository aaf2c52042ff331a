package recorder

import (
	"bytes"
	"unicode/utf8"
)

// textKinds is a set of the kinds of character in a string. Libraries treat each in their own way.
type textKinds uint64

// The kinds of character. A plain one has none.
const (
	htmlCharacter    textKinds = 1 << iota // <, > or &, escaped or not
	escapedQuote                           // \" or \\
	escapedSlash                           // \/
	escapedSpace                           // \n, \r or \t
	escapedBackspace                       // \b or \f
	controlCharacter                       // any other, escaped or not
	lineSeparator                          // U+2028 or U+2029, escaped or not
	surrogate                              // an escape for half of a character
	otherEscape
	nonASCII
	invalidUTF8
)

// scanString returns the end of the string whose content begins at start, and its kinds of character.
func scanString(data []byte, start int) (end int, kinds textKinds, isCut bool) {
	for i := start; i < len(data); i++ {
		switch c := data[i]; {
		case c > '>' && c != '\\' && c < utf8.RuneSelf:
		case c == '"':
			return i + 1, kinds, false
		case c == '\\':
			i++
			kinds |= kindOfEscape(data[i:])
		case c == '<' || c == '>' || c == '&':
			kinds |= htmlCharacter
		case c < ' ':
			kinds |= controlCharacter
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRune(data[i:])
			kinds |= kindOfRune(r)
			i += size - 1
		}
	}
	return len(data), kinds, true
}

// kindOfEscape takes what follows a backslash.
func kindOfEscape(rest []byte) textKinds {
	startsWith := func(prefix string) bool {
		return len(rest) >= len(prefix) && bytes.EqualFold(rest[:len(prefix)], []byte(prefix))
	}
	switch {
	case startsWith(`"`), startsWith(`\`):
		return escapedQuote
	case startsWith("/"):
		return escapedSlash
	case startsWith("n"), startsWith("r"), startsWith("t"):
		return escapedSpace
	case startsWith("b"), startsWith("f"):
		return escapedBackspace
	case startsWith("u003c"), startsWith("u003e"), startsWith("u0026"):
		return htmlCharacter
	case startsWith("u000"), startsWith("u001"):
		return controlCharacter
	case startsWith("u2028"), startsWith("u2029"):
		return lineSeparator
	case startsWith("ufffd"):
		return invalidUTF8
	case startsWith("ud"):
		return surrogate
	}
	return otherEscape
}

func kindOfRune(r rune) textKinds {
	switch r {
	case utf8.RuneError:
		return invalidUTF8
	case '\u2028', '\u2029':
		return lineSeparator
	}
	return nonASCII
}
