package worker

import (
	"runtime/metrics"
	_ "unsafe" // for go:linkname
)

// writeBarrier is the runtime's own variable, which is enabled from the start of a collection to
// its end. No metric tells that. The runtime promises to keep its name and its layout.
//
//go:linkname writeBarrier runtime.writeBarrier
var writeBarrier struct {
	enabled bool
	_       [3]byte
	_       uint64
}

// isCollecting reports whether a garbage collection is under way.
func isCollecting() bool { return writeBarrier.enabled }

// A collectorWatch follows the garbage collector. Only its first look allocates.
type collectorWatch struct {
	sample [1]metrics.Sample
	// ended and wasCollecting are what the last look has seen.
	ended         uint64
	wasCollecting bool
}

// sinceLastLook returns how many collections have ended since it was last called,
// and whether one was under way at any time.
func (w *collectorWatch) sinceLastLook() (ended int, hasCollected bool) {
	collecting := isCollecting()
	w.sample[0].Name = "/gc/cycles/total:gc-cycles"
	metrics.Read(w.sample[:])
	total := w.sample[0].Value.Uint64()

	ended = int(total - w.ended)
	hasCollected = w.wasCollecting || ended > 0 || collecting
	w.ended = total
	w.wasCollecting = collecting
	return ended, hasCollected
}
