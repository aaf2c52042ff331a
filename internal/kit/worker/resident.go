package worker

import (
	"fmt"
	"os"
	"strings"
)

// resetPeakResident restarts the peak of resident memory, so that loading does not count.
// It reports whether the system can do that, as only Linux does.
func resetPeakResident() bool {
	f, err := os.OpenFile("/proc/self/clear_refs", os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	defer f.Close()
	_, err = f.WriteString("5")
	return err == nil
}

// peakResident returns the most resident memory that this process has had, or 0.
func peakResident() int64 {
	status, _ := os.ReadFile("/proc/self/status") // without it there is no figure
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int64
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes << 10
}
