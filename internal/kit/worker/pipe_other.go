//go:build !linux

package worker

import (
	"io"
	"os"
)

func openPipe(descriptor uintptr) io.ReadWriter { return os.NewFile(descriptor, "pipe") }
