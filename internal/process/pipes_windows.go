package process

import (
	"io"
	"os"
)

// readerOf returns the pipe itself. All of a worker's children end with its job,
// and so the pipe is closed when the worker has exited.
func readerOf(pipe *os.File) io.Reader { return pipe }
