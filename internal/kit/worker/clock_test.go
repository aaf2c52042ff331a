package worker

import (
	"testing"
	"time"
)

func TestTicksToDuration(t *testing.T) {
	const (
		usual = 10_000_000 // ticks in a second, on most Windows machines
		year  = 365 * 24 * time.Hour
	)
	for _, test := range []struct {
		ticks, frequency int64
		want             time.Duration
	}{
		{0, usual, 0},
		{1, usual, 100 * time.Nanosecond},
		{usual + 25, usual, time.Second + 2500*time.Nanosecond},
		{usual*int64(year/time.Second) + 1, usual, year + 100*time.Nanosecond},
		{1, 3_579_545, 279 * time.Nanosecond},
		{3_579_544, 3_579_545, 999_999_720 * time.Nanosecond},
		{3e9*86_400 + 3e9 - 3, 3e9, 24*time.Hour + time.Second - time.Nanosecond},
	} {
		if got := ticksToDuration(test.ticks, test.frequency); got != test.want {
			t.Errorf("%d ticks at %d Hz are %v, want %v", test.ticks, test.frequency, got, test.want)
		}
	}
}

// An allocation in the clock would be charged to the library.
func TestTheClockDoesNotAllocate(t *testing.T) {
	expect(t, "allocations", testing.AllocsPerRun(100, func() { clock() }), 0)
}
