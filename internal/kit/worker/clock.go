package worker

import "time"

// ticksToDuration converts a reading of a counter that advances by frequency
// each second. Whole seconds are converted apart from the rest, because at
// 10 MHz, ticks times a billion would overflow after a quarter of an hour.
func ticksToDuration(ticks, frequency int64) time.Duration {
	seconds := time.Duration(ticks / frequency)
	rest := time.Duration(ticks % frequency)
	return seconds*time.Second + rest*time.Second/time.Duration(frequency)
}
