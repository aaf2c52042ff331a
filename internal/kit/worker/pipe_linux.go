package worker

import (
	"io"
	"syscall"
	"unsafe"
)

// A pipe is read and written by raw system calls, which the scheduler does not
// see. If it saw a worker block while it waits for its turn, it would take the
// worker's processor away. The runtime's monitor thread would then wake every few
// microseconds for a good part of the next slice, on the same core.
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

// transfer makes the system call read or write, again if a signal interrupts it.
func (p pipe) transfer(call uintptr, b []byte) (int, error) {
	start := unsafe.Pointer(unsafe.SliceData(b))
	for {
		n, _, errno := syscall.RawSyscall(call, uintptr(p), uintptr(start), uintptr(len(b)))
		if errno == 0 {
			return int(n), nil
		}
		if errno != syscall.EINTR {
			return 0, errno
		}
	}
}
