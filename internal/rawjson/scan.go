// Package rawjson reads JSON as it is written. Unlike a decoder it keeps key
// order, repeated keys, the spelling of numbers and bytes that are not UTF-8,
// which are the very things on which libraries disagree. It builds no tree, so
// a large document costs no memory.
package rawjson

import (
	"bytes"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// MaxDepth is the deepest nesting that is read, the same as in encoding/json.
const MaxDepth = 10000

// A SyntaxError says where and why text is not JSON.
type SyntaxError struct {
	Offset int
	Cause  string
}

func (e *SyntaxError) Error() string { return e.Cause }

// Parse returns the one value that data holds. Errors are of type [*SyntaxError].
func Parse(data []byte) (Value, error) {
	v, err := Next(data, 0, MaxDepth)
	if err != nil {
		return Value{}, err
	}
	if end := SkipSpace(data, v.End()); end < len(data) {
		return Value{}, &SyntaxError{end, "text follows the value"}
	}
	return v, nil
}

// Next returns the first value at or after offset, if it is nested no deeper
// than maxDepth. Errors are of type [*SyntaxError].
func Next(data []byte, offset, maxDepth int) (Value, error) {
	s := scanner{data: data, at: SkipSpace(data, offset), maxDepth: maxDepth}
	start := s.at
	if err := s.value(0); err != nil {
		return Value{}, err
	}
	return Value{Raw: data[start:s.at:s.at], Offset: start}, nil
}

// SkipSpace returns the offset of the next byte that is not white space.
func SkipSpace(data []byte, offset int) int {
	for offset < len(data) && (data[offset] == ' ' || data[offset] == '\n' || data[offset] == '\r' || data[offset] == '\t') {
		offset++
	}
	return offset
}

type scanner struct {
	data         []byte
	at, maxDepth int
}

// peek returns the next byte, or 0, which is valid nowhere, at the end.
func (s *scanner) peek() byte {
	if s.at < len(s.data) {
		return s.data[s.at]
	}
	return 0
}

func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *scanner) space() { s.at = SkipSpace(s.data, s.at) }

func (s *scanner) value(depth int) *SyntaxError {
	switch c := s.peek(); {
	case (c == '{' || c == '[') && depth == s.maxDepth:
		return &SyntaxError{s.at, fmt.Sprintf("values are nested more than %d deep, which is the limit", s.maxDepth)}
	case c == '{':
		return s.sequence('}', depth+1)
	case c == '[':
		return s.sequence(']', depth+1)
	case c == '"':
		return s.text()
	case c == '-' || isDigit(c):
		return s.number()
	}
	for _, word := range [...]string{"true", "false", "null"} {
		if bytes.HasPrefix(s.data[s.at:], []byte(word)) {
			s.at += len(word)
			return nil
		}
	}
	return s.expected("a value")
}

// sequence reads an object or an array.
func (s *scanner) sequence(closer byte, depth int) *SyntaxError {
	s.at++
	if s.space(); s.accept(closer) {
		return nil
	}
	for {
		if closer == '}' {
			if err := s.key(); err != nil {
				return err
			}
		}
		if err := s.value(depth); err != nil {
			return err
		}
		if s.space(); s.accept(closer) {
			return nil
		}
		comma := s.at
		if !s.accept(',') {
			return s.expected(fmt.Sprintf("',' or '%c'", closer))
		}
		if s.space(); s.peek() == closer {
			return &SyntaxError{comma, "JSON allows no trailing comma; remove it"}
		}
	}
}

func (s *scanner) key() *SyntaxError {
	if s.peek() != '"' {
		return s.expected("a key in double quotes")
	}
	if err := s.text(); err != nil {
		return err
	}
	if s.space(); !s.accept(':') {
		return s.expected("':'")
	}
	s.space()
	return nil
}

func (s *scanner) text() *SyntaxError {
	for s.at++; s.at < len(s.data); s.at++ {
		switch c := s.data[s.at]; {
		case c == '"':
			s.at++
			return nil
		case c < ' ':
			return &SyntaxError{s.at, fmt.Sprintf("a string holds the control character %q; escape it", c)}
		case c == '\\':
			if err := s.escape(); err != nil {
				return err
			}
		}
	}
	return s.expected("the end of the string")
}

// escape moves from a backslash to the last byte of its escape.
func (s *scanner) escape() *SyntaxError {
	s.at++
	switch s.peek() {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return nil
	case 'u':
		for range 4 {
			if s.at++; !unicode.Is(unicode.ASCII_Hex_Digit, rune(s.peek())) {
				return s.expected(`four hex digits after \u`)
			}
		}
		return nil
	}
	return s.expected(`an escape such as \n or \\`)
}

func (s *scanner) number() *SyntaxError {
	s.accept('-')
	if s.accept('0') {
		if isDigit(s.peek()) {
			return &SyntaxError{s.at - 1, "JSON allows no leading zero in a number; remove it, or quote the value"}
		}
	} else if !s.digits() {
		return s.expected("a digit")
	}
	if s.accept('.') && !s.digits() {
		return s.expected("a digit")
	}
	if s.accept('e') || s.accept('E') {
		if _ = s.accept('+') || s.accept('-'); !s.digits() {
			return s.expected("a digit")
		}
	}
	return nil
}

func (s *scanner) digits() bool {
	start := s.at
	for isDigit(s.peek()) {
		s.at++
	}
	return s.at > start
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// expected names the usual mistakes, and otherwise what was found.
func (s *scanner) expected(what string) *SyntaxError {
	rest := s.data[s.at:]
	starts := func(prefix string) bool { return bytes.HasPrefix(rest, []byte(prefix)) }
	switch {
	case len(rest) == 0:
		return &SyntaxError{s.at, "the text is cut off: it ends where " + what + " should follow"}
	case starts("//") || starts("/*") || starts("#"):
		return &SyntaxError{s.at, "JSON allows no comments; remove them"}
	case starts("NaN") || starts("Inf") && !starts("Info"):
		return &SyntaxError{s.at, "JSON has no NaN or Infinity; write null or a string"}
	}
	found, _ := utf8.DecodeRune(rest)
	return &SyntaxError{s.at, fmt.Sprintf("expected %s, found %q", what, found)}
}
