package worker

import (
	"io"
	"slices"
)

// A feed is a stream of documents that arrive one at a time, as messages do on
// a connection: no read spans two. It starts over at the end, unless once is set.
type feed struct {
	lines [][]byte
	once  bool

	next int
	rest []byte
}

func (f *feed) Read(p []byte) (int, error) {
	if len(f.rest) == 0 {
		if f.next == len(f.lines) {
			if f.once {
				return 0, io.EOF
			}
			f.next = 0
		}
		f.rest = f.lines[f.next]
		f.next++
	}
	n := copy(p, f.rest)
	f.rest = f.rest[n:]
	return n, nil
}

// lines returns copies of the documents that each end in a newline.
func lines(documents [][]byte) [][]byte {
	ended := make([][]byte, len(documents))
	for i, document := range documents {
		ended[i] = slices.Concat(document, []byte("\n"))
	}
	return ended
}
