package worker

import (
	"io"
	"syscall"
	"unsafe"
)

// A pipe is read and written without telling the runtime. That would take the
// processor from a worker that waits for its turn, and then keep watch every
// few microseconds for a good part of the next slice, on the same core.
type pipe uintptr

func openPipe(descriptor uintptr) io.ReadWriter { return pipe(descriptor) }

func (p pipe) Read(b []byte) (int, error) {
	n, err := p.transfer(syscall.SYS_READ, b)
	if n == 0 && err == nil && len(b) > 0 {
		return 0, io.EOF
	}
	return n, err
}

func (p pipe) Write(b []byte) (written int, err error) {
	for written < len(b) {
		n, err := p.transfer(syscall.SYS_WRITE, b[written:])
		if err != nil {
			return written, err
		}
		written += n
	}
	return written, nil
}

func (p pipe) transfer(call uintptr, b []byte) (int, error) {
	for {
		n, _, errno := syscall.RawSyscall(call, uintptr(p), uintptr(unsafe.Pointer(unsafe.SliceData(b))), uintptr(len(b)))
		if errno == 0 {
			return int(n), nil
		} else if errno != syscall.EINTR {
			return 0, errno
		}
	}
}
