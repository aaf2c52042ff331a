//go:build !windows

package worker

import "time"

var clockStart = time.Now()

// clock returns the time since an arbitrary moment. All that a worker times is
// the difference of two such readings. Since reads only the monotonic clock,
// and so takes half as long as Now.
func clock() time.Duration { return time.Since(clockStart) }
