package worker

import (
	"syscall"
	"time"
	"unsafe"
)

var (
	kernel32         = syscall.NewLazyDLL("kernel32.dll")
	counterFunction  = kernel32.NewProc("QueryPerformanceCounter").Addr()
	counterFrequency = query(kernel32.NewProc("QueryPerformanceFrequency").Addr())
)

// clock returns the time since an arbitrary moment. All that a worker times is
// the difference of two such readings. It reads the performance counter, because
// on Windows time.Now advances in steps of 0.5 ms or more, longer than most calls.
func clock() time.Duration { return ticksToDuration(query(counterFunction), counterFrequency) }

// query calls one of the counter's two functions, neither of which can fail.
// LazyProc.Call would allocate, and that would be charged to the library.
func query(function uintptr) int64 {
	var value int64
	_, _, _ = syscall.SyscallN(function, uintptr(unsafe.Pointer(&value)))
	return value
}
