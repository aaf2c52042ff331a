package sample

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// survey looks for too many documents and too deep nesting in large samples
// before they are loaded. It goes by brackets alone, so it cannot tell what
// --skip-invalid would leave out. Whatever it misses is found when they are split.
func (r *reader) survey() error {
	if r.size < mostBuffered || r.SkipInvalid {
		return nil
	}
	documents := 0
	for _, s := range r.sources {
		b := brackets{limits: r.Limits, documents: documents, line: 1}
		// A fault in the file comes up again when it is read.
		_ = s.with(func(text io.Reader, _ bool) error { return b.count(io.LimitReader(text, s.size)) })
		if documents = b.documents; documents > r.Limits.Documents {
			return r.Limits.tooMany(fmt.Sprintf("%s:%d", s.name, b.line))
		}
		if b.depth > r.Limits.Depth {
			// Splitting this much ends at the limit, or at the broken value that left brackets open.
			s.size = b.size
			return nil
		}
	}
	return nil
}

// brackets counts the objects and arrays of a text, up to the first that passes a limit.
type brackets struct {
	limits                 Limits
	documents, depth, line int
	size                   int64 // of what was read
	quoted, escaped        bool
}

func (b *brackets) count(text io.Reader) error {
	r := bufio.NewReader(text)
	// In UTF-16, half of a character can look like a bracket.
	if start, _ := r.Peek(2); bytes.IndexByte(start, 0) >= 0 || bytes.IndexByte(start, 0xff) >= 0 {
		return nil
	}
	for chunk := make([]byte, 32<<10); ; {
		n, err := r.Read(chunk)
		if b.size += int64(n); !b.add(chunk[:n]) || errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// add reports whether the text is still within the limits.
func (b *brackets) add(chunk []byte) bool {
	for _, c := range chunk {
		switch {
		case c == '\n':
			b.line++
		case b.escaped:
			b.escaped = false
		case c == '"':
			b.quoted = !b.quoted
		case b.quoted:
			b.escaped = c == '\\'
		case c == '{' || c == '[':
			if b.depth++; b.depth == 1 {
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
