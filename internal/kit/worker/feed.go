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
