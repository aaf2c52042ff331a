//go:build !unix

package calibration

import (
	"os"
	"testing"
)

func largestProcess(b *testing.B, _ *os.ProcessState) float64 {
	b.Skip("this system does not report the peak memory of a process's descendants")
	return 0
}
