package worker

import (
	"io"
	"slices"
)

// A feed is a stream of documents that arrive one at a time, as messages do on
// a connection: no read spans two. It starts over at the end, unless once is set.
type feed struct {
	messages [][]byte
	// bytewise makes every read return one byte.
	bytewise bool
	once     bool

	next int
	rest []byte
}

func (f *feed) Read(p []byte) (int, error) {
	if len(f.rest) == 0 {
		if f.next == len(f.messages) {
			if f.once {
				return 0, io.EOF
			}
			f.next = 0
		}
		f.rest = f.messages[f.next]
		f.next++
	}
	if f.bytewise {
		p = p[:min(len(p), 1)]
	}
	n := copy(p, f.rest)
	f.rest = f.rest[n:]
	return n, nil
}

// messages returns the inputs as they stand in a stream: JSON ends in a newline.
func (w *worker) messages(inputs [][]byte) [][]byte {
	if w.codec.Binary {
		return inputs
	}
	lines := make([][]byte, len(inputs))
	for i, input := range inputs {
		lines[i] = slices.Concat(input, []byte("\n"))
	}
	return lines
}

// An arrayReader is one array of a document, over and over, made as it is read.
type arrayReader struct {
	gauge    *gauge
	document []byte
	elements int

	parts int // elements, and the commas or bracket after them
	rest  []byte
}

func (r *arrayReader) Read(p []byte) (int, error) {
	n := 0
	for n < len(p) && (len(r.rest) > 0 || r.advance()) {
		copied := copy(p[n:], r.rest)
		n, r.rest = n+copied, r.rest[copied:]
	}
	if n == 0 && len(p) > 0 {
		return 0, io.EOF
	}
	return r.gauge.Write(p[:n])
}

func (r *arrayReader) advance() bool {
	switch {
	case r.parts == 2*r.elements:
		return false
	case r.parts%2 == 0:
		r.rest = r.document
	case r.parts == 2*r.elements-1:
		r.rest = []byte("]")
	default:
		r.rest = []byte(",")
	}
	r.parts++
	return true
}
