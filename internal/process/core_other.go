//go:build !linux

package process

// CurrentCore returns 0: workers are pinned only on Linux.
func CurrentCore() int { return 0 }

// Pin leaves the choice of a core to the system.
func (w *Worker) Pin(int) {}

// Unpin has nothing to undo.
func (w *Worker) Unpin() {}
