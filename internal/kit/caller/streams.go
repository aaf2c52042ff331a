package caller

import (
	"bytes"
	"errors"
	"io"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
)

// A streamError is what a failing reader or writer returns.
type streamError struct{}

func (streamError) Error() string { return "the connection has failed" }

var errWouldBlock = errors.New("the reader has no more yet")

// A reader gives its input as a [call.IO] describes.
type reader struct {
	input    []byte
	behavior call.IO
	at       int

	offset int
	reads  int
	// hasFailed is set once it has returned its error.
	hasFailed bool
	// blocked is set once it was asked for more than it has yet. A real reader
	// would not have returned from that read.
	blocked bool
}

func newReader(input []byte, how call.Call) *reader {
	return &reader{input: input, behavior: how.IO, at: min(how.At, len(input))}
}

func (r *reader) Read(p []byte) (int, error) {
	r.reads++
	if len(p) == 0 || r.behavior == call.EmptyReads && r.reads%2 == 1 {
		return 0, nil
	}
	if err := r.stop(); err != nil {
		return 0, err
	}

	end := len(r.input)
	switch {
	case r.behavior == call.OneByte:
		end = r.offset + 1
	case r.offset < r.at:
		end = r.at
	}
	n := copy(p, r.input[r.offset:end])
	r.offset += n
	if r.behavior == call.EOFWithData || r.behavior == call.FailsWithData {
		return n, r.stop()
	}
	return n, nil
}

// stop returns the error with which the reader stops at its offset, or nil if it goes on.
func (r *reader) stop() error {
	if r.offset == r.at {
		switch {
		case r.behavior == call.Waits:
			r.blocked = true
			return errWouldBlock
		case r.behavior == call.EndsUnexpectedly:
			return io.ErrUnexpectedEOF
		case r.behavior == call.Fails, r.behavior == call.FailsWithData, r.behavior == call.FailsOnce && !r.hasFailed:
			r.hasFailed = true
			return streamError{}
		}
	}
	if r.offset == len(r.input) {
		return io.EOF
	}
	return nil
}

// unread returns the input that it has not given yet.
func (r *reader) unread() []byte { return r.input[r.offset:] }

// A writer takes bytes as a [call.IO] describes.
type writer struct {
	behavior call.IO
	// room is how many more bytes it takes before it fails.
	room    int
	written bytes.Buffer
}

func (w *writer) Write(p []byte) (int, error) {
	if w.behavior == "" || len(p) <= w.room {
		w.room -= len(p)
		return w.written.Write(p)
	}
	n, _ := w.written.Write(p[:w.room]) // a buffer does not fail
	w.room = 0
	if w.behavior == call.FailsOnce {
		w.behavior = ""
	}
	return n, streamError{}
}
