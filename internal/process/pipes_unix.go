//go:build unix

package process

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// maxPipeSize is the most that a pipe holds, unless the system is configured otherwise.
const maxPipeSize = 1 << 20

// readerOf returns a reader of the host's end of a pipe. After [pipes.stopWaiting]
// it still returns what is in the pipe, and then io.EOF. The replies that a worker
// sent before it died must not be lost, or the wrong document would get the blame.
func readerOf(pipe *os.File) io.Reader { return &drainingReader{pipe: pipe} }

type drainingReader struct {
	pipe *os.File
	// drained counts the bytes since the deadline, because a child of the worker might write without end.
	drained int
}

func (r *drainingReader) Read(p []byte) (int, error) {
	n, err := r.pipe.Read(p)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return n, err
	}
	raw, err := r.pipe.SyscallConn()
	if err != nil {
		return 0, err
	}
	// The descriptor does not block, so this read fails when the pipe is empty.
	var readErr error
	if err := raw.Control(func(fd uintptr) { n, readErr = syscall.Read(int(fd), p) }); err != nil {
		return 0, err
	}
	if readErr != nil || n == 0 || r.drained >= maxPipeSize {
		return 0, io.EOF
	}
	r.drained += n
	return n, nil
}
