package swap

import (
	"bytes"
	"unicode/utf8"
)

// withoutBodies empties the function bodies and the composite literals in Go source. They are
// most of a dependency's text, and no type of its declarations depends on them. Each declaration stays on its line.
//
// Outside other braces, a brace that does not follow the word struct or interface opens one of the
// two. Only the literal of an array [...]T has to stay, since it gives the array its length.
func withoutBodies(source []byte) []byte {
	var kept []byte
	copied := 0 // the bytes of source that have been dealt with
	// previous is the last token.
	var previous []byte
	needsElements := false
	for start := 0; start < len(source); {
		end := endOfToken(source, start)
		token := source[start:end]
		switch {
		case isSpaceOrComment(token):
			start = end
			continue
		case token[0] == ']' && string(previous) == ".":
			needsElements = true
		case token[0] == '{':
			end = endOfBraces(source, start)
			if end < 0 {
				return source // the parser deals with what is malformed
			}
			isType := string(previous) == "struct" || string(previous) == "interface"
			if !isType && !needsElements {
				kept = append(kept, source[copied:start+1]...)
				kept = append(kept, bytes.Repeat([]byte("\n"), bytes.Count(source[start:end], []byte("\n")))...)
				copied = end - 1
			}
			needsElements = needsElements && isType
		}
		previous = token
		start = end
	}
	return append(kept, source[copied:]...)
}

// endOfBraces returns the index after the brace that closes the one at start, or -1 if none does.
func endOfBraces(source []byte, start int) int {
	depth := 0
	for i := start; i < len(source); i++ {
		switch source[i] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		case '"', '\'', '`', '/':
			i = endOfToken(source, i) - 1
		}
	}
	return -1
}

// endOfToken returns the index after the word, quoted literal or comment at start. Any other byte is a token by itself.
func endOfToken(source []byte, start int) int {
	rest := source[start:]
	switch {
	case rest[0] == '"' || rest[0] == '\'':
		return endOfQuoted(source, start)
	case rest[0] == '`':
		return indexAfter(source, start+1, "`")
	case bytes.HasPrefix(rest, []byte("//")):
		return indexAfter(source, start+2, "\n")
	case bytes.HasPrefix(rest, []byte("/*")):
		return indexAfter(source, start+2, "*/")
	}
	end := start
	for end < len(source) && isInWord(source[end]) {
		end++
	}
	return max(end, start+1)
}

// endOfQuoted returns the index after a string or a rune, in which a backslash escapes the next byte.
func endOfQuoted(source []byte, start int) int {
	for i := start + 1; i < len(source); i++ {
		switch source[i] {
		case '\\':
			i++
		case source[start]:
			return i + 1
		}
	}
	return len(source)
}

// indexAfter returns the index after the first closer from start on, or else the end of the source.
func indexAfter(source []byte, start int, closer string) int {
	i := bytes.Index(source[start:], []byte(closer))
	if i < 0 {
		return len(source)
	}
	return start + i + len(closer)
}

func isInWord(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c >= utf8.RuneSelf
}

func isSpaceOrComment(token []byte) bool {
	return token[0] <= ' ' || token[0] == '/' && len(token) > 1
}
