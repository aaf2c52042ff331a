package worker

import (
	"runtime"
	"runtime/debug"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A collections decides when garbage is collected while a large input is observed. Left to
// itself, the collector would let the garbage of several calls add up, each as large as the value.
//
// It runs exactly once between two calls of the library. A second run would empty every
// sync.Pool, and so hide a library that hands out the memory of a pool.
// During a call, and for a small input, the collector works as usual.
type collections struct {
	isLarge bool
	// isPaused is set between two calls, and percent is then the setting to restore.
	isPaused bool
	percent  int
}

// collectionsFor returns the collections for an input of some bytes. The caller resumes them at the end.
func collectionsFor(size int) *collections { return &collections{isLarge: size >= wire.LargeDocument} }

// around makes one call of the library.
func (c *collections) around(call func()) {
	if c.isPaused {
		runtime.GC()
		c.resume()
	}
	call()
	c.pause()
}

// pause keeps the collector from running before the next call.
func (c *collections) pause() {
	if c.isLarge {
		c.percent = debug.SetGCPercent(-1)
		c.isPaused = true
	}
}

// resume lets the collector work as usual.
func (c *collections) resume() {
	if c.isPaused {
		debug.SetGCPercent(c.percent)
		c.isPaused = false
	}
}
