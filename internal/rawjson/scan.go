// Package rawjson reads JSON exactly as it is written.
//
// A decoder hides the very things on which libraries disagree: the order of keys,
// repeated keys, the spelling of numbers, and bytes that are not UTF-8. This
// package keeps them all. [Parse] checks the syntax once and returns a [Value],
// which is only a slice of the text. Its methods find the parts on demand:
//
//	document, err := rawjson.Parse([]byte(`{"a": 1.0, "a": 2}`))
//	...
//	for key, value := range document.Members() {
//		fmt.Printf("%s=%s ", key.Text(), value.Raw) // a=1.0 a=2
//	}
//
// No tree is built, so reading a large document takes no extra memory.
package rawjson

import (
	"bytes"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// MaxDepth is the deepest nesting that [Parse] accepts. It is the limit of encoding/json.
const MaxDepth = 10000

// A SyntaxError says where and why a text is not JSON.
type SyntaxError struct {
	Offset int
	Cause  string
}

func (e *SyntaxError) Error() string { return e.Cause }

// Parse returns the single value in data. An error is always a [*SyntaxError].
func Parse(data []byte) (Value, error) { return parse(data, nil) }

// parse fills the index, unless that is nil.
func parse(data []byte, index *Index) (Value, error) {
	s := scanner{data: data, maxDepth: MaxDepth, index: index}
	v, err := s.next()
	if err != nil {
		return Value{}, err
	}
	if end := SkipSpace(data, v.End()); end < len(data) {
		return Value{}, &SyntaxError{end, "text follows the value"}
	}
	return v, nil
}

// Next returns the first value at or after offset, and ignores what follows it.
// The value may be nested at most maxDepth deep. An error is always a [*SyntaxError].
func Next(data []byte, offset, maxDepth int) (Value, error) {
	s := scanner{data: data, offset: offset, maxDepth: maxDepth}
	return s.next()
}

// SkipSpace returns the offset of the first byte from offset on that is not white
// space, or len(data).
func SkipSpace(data []byte, offset int) int {
	for offset < len(data) && isSpace(data[offset]) {
		offset++
	}
	return offset
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// A scanner checks the syntax of a value. Each scan method starts at the first
// byte of its construct, and moves past the last.
type scanner struct {
	data []byte
	// offset is that of the next byte to read.
	offset   int
	maxDepth int
	// index may be nil.
	index *Index
}

// next scans a value and the white space before it.
func (s *scanner) next() (Value, error) {
	s.skipSpace()
	start := s.offset
	if err := s.scanValue(0); err != nil {
		return Value{}, err
	}
	return Value{Raw: s.data[start:s.offset:s.offset], Offset: start}, nil
}

// peek returns the next byte. At the end it returns 0, which is not valid anywhere in JSON.
func (s *scanner) peek() byte {
	if s.offset < len(s.data) {
		return s.data[s.offset]
	}
	return 0
}

// accept moves past the next byte if it is c, and reports whether it was.
func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.offset++
	return true
}

// acceptDigits moves past any digits, and reports whether there was at least one.
func (s *scanner) acceptDigits() bool {
	start := s.offset
	for isDigit(s.peek()) {
		s.offset++
	}
	return s.offset > start
}

func (s *scanner) skipSpace() { s.offset = SkipSpace(s.data, s.offset) }

// scanValue scans a value that is inside depth objects and arrays.
func (s *scanner) scanValue(depth int) *SyntaxError {
	c := s.peek()
	switch {
	case (c == '{' || c == '[') && depth == s.maxDepth:
		return &SyntaxError{s.offset, fmt.Sprintf("values are nested more than %d deep, which is the limit", s.maxDepth)}
	case c == '{':
		return s.scanContainer('}', depth+1)
	case c == '[':
		return s.scanContainer(']', depth+1)
	case c == '"':
		return s.scanString()
	case c == '-' || isDigit(c):
		return s.scanNumber()
	}
	for _, literal := range [...]string{"true", "false", "null"} {
		if bytes.HasPrefix(s.data[s.offset:], []byte(literal)) {
			s.offset += len(literal)
			return nil
		}
	}
	return s.expected("a value")
}

// scanContainer scans an object or an array, which ends with the byte closing.
func (s *scanner) scanContainer(closing byte, depth int) *SyntaxError {
	if s.index == nil {
		return s.scanItems(closing, depth)
	}
	number := s.index.open(s.offset)
	err := s.scanItems(closing, depth)
	s.index.close(number, s.offset)
	return err
}

// scanItems is scanContainer without the index.
func (s *scanner) scanItems(closing byte, depth int) *SyntaxError {
	s.offset++
	s.skipSpace()
	if s.accept(closing) {
		return nil
	}
	for {
		if closing == '}' {
			if err := s.scanKey(); err != nil {
				return err
			}
		}
		if err := s.scanValue(depth); err != nil {
			return err
		}
		s.skipSpace()
		if s.accept(closing) {
			return nil
		}
		comma := s.offset
		if !s.accept(',') {
			return s.expected(fmt.Sprintf("',' or '%c'", closing))
		}
		s.skipSpace()
		if s.peek() == closing {
			return &SyntaxError{comma, "JSON allows no trailing comma; remove it"}
		}
	}
}

// scanKey scans a key and its colon, up to the start of the value.
func (s *scanner) scanKey() *SyntaxError {
	if s.peek() != '"' {
		return s.expected("a key in double quotes")
	}
	if err := s.scanString(); err != nil {
		return err
	}
	s.skipSpace()
	if !s.accept(':') {
		return s.expected("':'")
	}
	s.skipSpace()
	return nil
}

func (s *scanner) scanString() *SyntaxError {
	s.offset++
	for s.offset < len(s.data) {
		c := s.data[s.offset]
		switch {
		case c == '"':
			s.offset++
			return nil
		case c < ' ':
			return &SyntaxError{s.offset, fmt.Sprintf("a string holds the control character %q; escape it", c)}
		case c == '\\':
			if err := s.scanEscape(); err != nil {
				return err
			}
		default:
			s.offset = skipPlainText(s.data, s.offset+1)
		}
	}
	return s.expected("the end of the string")
}

// skipPlainText returns the offset of the first byte from offset on that has a meaning in a string, or len(data).
func skipPlainText(data []byte, offset int) int {
	for offset < len(data) && data[offset] >= ' ' && data[offset] != '"' && data[offset] != '\\' {
		offset++
	}
	return offset
}

func (s *scanner) scanEscape() *SyntaxError {
	s.offset++
	switch s.peek() {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		s.offset++
		return nil
	case 'u':
		s.offset++
		for range 4 {
			if !unicode.Is(unicode.ASCII_Hex_Digit, rune(s.peek())) {
				return s.expected(`four hex digits after \u`)
			}
			s.offset++
		}
		return nil
	}
	return s.expected(`an escape such as \n or \\`)
}

func (s *scanner) scanNumber() *SyntaxError {
	s.accept('-')
	if s.accept('0') {
		if isDigit(s.peek()) {
			return &SyntaxError{s.offset - 1, "JSON allows no leading zero in a number; remove it, or quote the value"}
		}
	} else if !s.acceptDigits() {
		return s.expected("a digit")
	}
	if s.accept('.') && !s.acceptDigits() {
		return s.expected("a digit")
	}
	if s.accept('e') || s.accept('E') {
		if !s.accept('+') {
			s.accept('-')
		}
		if !s.acceptDigits() {
			return s.expected("a digit")
		}
	}
	return nil
}

// expected returns the error for finding something else where what should be.
// Common mistakes get a message of their own.
func (s *scanner) expected(what string) *SyntaxError {
	rest := s.data[s.offset:]
	startsWith := func(prefix string) bool { return bytes.HasPrefix(rest, []byte(prefix)) }
	switch {
	case len(rest) == 0:
		return &SyntaxError{s.offset, "the text is cut off: it ends where " + what + " should follow"}
	case startsWith("//") || startsWith("/*") || startsWith("#"):
		return &SyntaxError{s.offset, "JSON allows no comments; remove them"}
	case startsWith("NaN") || startsWith("Inf") && !startsWith("Info"): // Info starts a log line
		return &SyntaxError{s.offset, "JSON has no NaN or Infinity; write null or a string"}
	}
	found, _ := utf8.DecodeRune(rest)
	return &SyntaxError{s.offset, fmt.Sprintf("expected %s, found %q", what, found)}
}
