package worker

import (
	"runtime"
	"syscall"
)

// waits says how often a thread has given up its core of its own accord, as in a sleep or for a lock.
// The zero value means that this is not known.
type waits struct {
	thread int
	count  int64
}

// currentWaits returns those of the calling thread. With several processors it returns
// the zero value, since the process's own threads may then keep each other from running.
func currentWaits() waits {
	var usage syscall.Rusage
	if runtime.GOMAXPROCS(0) > 1 || syscall.Getrusage(syscall.RUSAGE_THREAD, &usage) != nil {
		return waits{}
	}
	return waits{thread: syscall.Gettid(), count: int64(usage.Nvcsw)} //nolint:unconvert // it has 32 bits on some systems
}

// neverWaitedSince reports whether the caller is known to have been ready to run all the time.
func (w waits) neverWaitedSince(earlier waits) bool { return w != waits{} && w == earlier }
