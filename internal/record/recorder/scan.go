package recorder

import "strings"

// A valueScanner is written a stream in pieces, and keeps the first value in it.
// It finds where that value ends, and does not check that it is valid.
type valueScanner struct {
	// data is the value so far. It stays short of size in a value that is too large to keep.
	data       []byte
	size       int
	isComplete bool

	depth             int
	inString, escaped bool
}

// Write never fails.
func (s *valueScanner) Write(p []byte) (int, error) {
	rest := p
	// After a call of Token, a Decoder may still have the comma or colon before the value.
	for s.size == 0 && len(rest) > 0 && strings.IndexByte(whitespace+",:", rest[0]) >= 0 {
		rest = rest[1:]
	}
	length := 0
	for !s.isComplete && length < len(rest) && s.take(rest[length]) {
		length++
		s.size++
	}
	if s.size <= MaxDocumentSize {
		s.data = append(s.data, rest[:length]...)
	}
	return len(p), nil
}

// take reports whether the next byte belongs to the value.
func (s *valueScanner) take(b byte) bool {
	isInScalar := s.depth == 0 && s.size > 0
	switch {
	case s.escaped:
		s.escaped = false
	case s.inString:
		s.escaped = b == '\\'
		s.inString = b != '"'
		s.isComplete = !s.inString && s.depth == 0
	case isInScalar && strings.IndexByte(whitespace+`,:"[]{}`, b) >= 0:
		s.isComplete = true
		return false
	case b == '"':
		s.inString = true
	case b == '{' || b == '[':
		s.depth++
	case b == '}' || b == ']':
		s.depth--
		s.isComplete = s.depth <= 0
	}
	return true
}
