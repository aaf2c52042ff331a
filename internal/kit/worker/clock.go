package worker

import "time"

// ticksToDuration converts a reading of a counter that advances by frequency
// each second. Whole seconds are converted apart from the rest, because at
// 10 MHz, ticks times a billion would overflow after a quarter of an hour.
func ticksToDuration(ticks, frequency int64) time.Duration {
	const nanosecondsPerSecond = 1e9
	seconds := ticks / frequency
	rest := ticks % frequency
	return time.Duration(seconds*nanosecondsPerSecond + rest*nanosecondsPerSecond/frequency)
}
