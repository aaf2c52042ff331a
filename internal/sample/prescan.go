package sample

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// prescan checks large samples against the limits on documents and depth without
// loading them, so that refusing them takes little memory.
//
// It only counts brackets, so it cannot tell what SkipInvalid would leave out, and
// does nothing if that is set. Whatever it misses is found when the samples are split.
func (r *reader) prescan() error {
	if r.totalSize < maxBuffered || r.SkipInvalid {
		return nil
	}
	documents := 0
	for _, s := range r.sources {
		counter := bracketCounter{limits: r.Limits, documents: documents, line: 1}
		// An error here recurs when the sample is loaded, and is reported then.
		_ = s.withContent(func(content io.Reader, _ bool) error {
			return counter.scan(io.LimitReader(content, s.size))
		})
		documents = counter.documents
		if documents > r.Limits.Documents {
			return r.Limits.tooManyDocuments(fmt.Sprintf("%s:%d", s.name, counter.line))
		}
		if counter.depth > r.Limits.Depth {
			// Either the nesting is too deep, or a broken value left brackets open.
			// Load only what was scanned: the parser fails within it, and says which.
			s.size = counter.bytesRead
			return nil
		}
	}
	return nil
}

// A bracketCounter counts the top-level objects and arrays of a text, and tracks their depth.
type bracketCounter struct {
	limits    Limits
	documents int
	depth     int
	line      int
	bytesRead int64

	inString       bool
	afterBackslash bool
}

// scan reads the text to its end, or until it exceeds a limit.
func (b *bracketCounter) scan(content io.Reader) error {
	r := bufio.NewReader(content)
	// Skip UTF-16, in which half of a character can look like a bracket.
	if start, _ := r.Peek(2); bytes.IndexByte(start, 0) >= 0 || bytes.IndexByte(start, 0xff) >= 0 {
		return nil
	}
	chunk := make([]byte, 32<<10)
	for {
		n, err := r.Read(chunk)
		b.bytesRead += int64(n)
		withinLimits := b.count(chunk[:n])
		if !withinLimits || errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// count goes through the next part of the text. It stops and returns false where a limit is exceeded.
func (b *bracketCounter) count(chunk []byte) (withinLimits bool) {
	for _, c := range chunk {
		switch {
		case c == '\n':
			b.line++
		case b.afterBackslash:
			b.afterBackslash = false
		case c == '"':
			b.inString = !b.inString
		case b.inString:
			b.afterBackslash = c == '\\'
		case c == '{' || c == '[':
			b.depth++
			if b.depth == 1 {
				b.documents++
			}
			if b.documents > b.limits.Documents || b.depth > b.limits.Depth {
				return false
			}
		case c == '}' || c == ']':
			b.depth--
		}
	}
	return true
}
