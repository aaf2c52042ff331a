package worker

import (
	"fmt"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// readings returns what a clock with the given step reads for calls that take the
// given times in turn. The calls start at all points between two steps.
func readings(step time.Duration, calls []time.Duration) wire.Histogram {
	histogram := wire.Histogram{}
	for start := range 10 * step {
		for _, call := range calls {
			histogram[wire.BucketOf((start+call).Truncate(step)-start.Truncate(step))]++
		}
	}
	return histogram
}

func TestCallsThatAreTooShortForTheClockHaveNoLatency(t *testing.T) {
	type times = []time.Duration
	for _, test := range []struct {
		step     time.Duration
		calls    times
		resolved bool
	}{
		{1, times{20}, true},
		{100, times{0}, false},
		{100, times{30}, false}, // most read as zero
		{100, times{80}, false}, // most read as one step
		{100, times{30, 30, 5000}, false},
		{100, times{120}, true},
		{100, times{30, 400, 400}, true},
		{42, times{30}, false},
		{42, times{50}, true},
	} {
		got := resolvesMedian(readings(test.step, test.calls))
		expect(t, fmt.Sprint("calls of ", test.calls, " in steps of ", test.step), got, test.resolved)
	}
}
