//go:build !unix

package worker

import "time"

// processorTime is zero, because Windows counts it in steps longer than a slice.
func processorTime() time.Duration { return 0 }
