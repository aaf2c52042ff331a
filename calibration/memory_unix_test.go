//go:build unix

package calibration

import (
	"os"
	"runtime"
	"syscall"
	"testing"
)

// largestProcess returns the peak resident bytes of the largest process among an ended one and its descendants.
func largestProcess(_ *testing.B, ended *os.ProcessState) float64 {
	peak := float64(ended.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak * 1024
}
