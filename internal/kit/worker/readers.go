package worker

import (
	"io"
	"slices"
)

// A messageReader is a stream of documents that arrive one at a time, as
// messages do on a connection: no read spans two.
type messageReader struct {
	messages [][]byte
	// once ends the stream after the last message. Otherwise it starts over.
	once bool

	next int    // the index of the next message
	rest []byte // what is left of the present one
}

func (r *messageReader) Read(p []byte) (int, error) {
	if len(r.rest) == 0 {
		if r.next == len(r.messages) {
			if r.once {
				return 0, io.EOF
			}
			r.next = 0
		}
		r.rest = r.messages[r.next]
		r.next++
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

// messages returns the inputs as they stand in a stream: JSON ends in a newline.
func (s *session) messages(inputs [][]byte) [][]byte {
	if s.codec.OtherFormat {
		return inputs
	}
	lines := make([][]byte, len(inputs))
	for i, input := range inputs {
		lines[i] = slices.Concat(input, []byte("\n"))
	}
	return lines
}

// An arrayReader is a JSON array whose elements are all the same document. The
// array is made as it is read, so it takes no memory.
type arrayReader struct {
	meter    *streamMeter
	document []byte
	elements int

	// parts counts the elements that were begun, and the comma or bracket after each.
	parts int
	// rest is what is left of the present part.
	rest []byte
}

func newArrayReader(meter *streamMeter, document []byte, elements int) *arrayReader {
	return &arrayReader{meter: meter, document: document, elements: elements, rest: []byte("[")}
}

func (r *arrayReader) Read(p []byte) (int, error) {
	n := 0
	for n < len(p) && (len(r.rest) > 0 || r.nextPart()) {
		copied := copy(p[n:], r.rest)
		n += copied
		r.rest = r.rest[copied:]
	}
	if n == 0 && len(p) > 0 {
		return 0, io.EOF
	}
	return r.meter.Write(p[:n])
}

// nextPart begins the next part of the array, and reports whether there is one.
func (r *arrayReader) nextPart() bool {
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
