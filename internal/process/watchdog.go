package process

import (
	"sync"
	"time"

	psutil "github.com/shirou/gopsutil/v4/process"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// tick is longer than a slice, so the watchdog sleeps through measurements.
const tick = 50 * time.Millisecond

// A watchdog ends a worker that is silent for too long or takes too much memory.
//
// It counts ticks and does not read the clock, so that a host that was
// suspended, or a laptop that slept, does not wake up to a false hang.
type watchdog struct {
	tree   *tree
	limits Limits
	timer  *time.Timer

	mu      sync.Mutex
	running bool
	allowed time.Duration
	silent  time.Duration
	started time.Time
	// unweighed is how long the worker has run since its memory was looked at.
	unweighed time.Duration
	exceeded  *Fault
}

// start allows the timeout, and grace on top, for each sign of life.
func (d *watchdog) start(grace time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.running, d.allowed, d.silent, d.started = true, d.limits.Timeout+grace, 0, time.Now()
	d.timer = time.AfterFunc(tick, d.check)
}

// feed records a sign of life.
func (d *watchdog) feed() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.silent = 0
}

// stop returns the limit that was exceeded, if any.
func (d *watchdog) stop() *Fault {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.running = false
	d.timer.Stop()
	// A leak can grow through slices that are all shorter than a tick.
	if d.unweighed += time.Since(d.started); d.unweighed > tick {
		d.weigh()
	}
	return d.exceeded
}

func (d *watchdog) check() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.running {
		return
	}
	// The first tick after a sign of life may come at once, so it does not count.
	if d.silent += tick; d.silent > d.allowed+tick {
		d.end(result.Hang, cause.Hangs, "no answer within "+d.limits.Timeout.String()+" (--timeout)")
	}
	d.weigh()
	d.timer.Reset(tick)
}

func (d *watchdog) weigh() {
	d.started, d.unweighed = time.Now(), 0
	if resident(d.tree.pid) > d.limits.Memory {
		d.end(result.Crash, cause.OutOfMemory, "more than "+units.Size(float64(d.limits.Memory))+" of memory (--memory-limit)")
	}
}

// resident returns a process's memory in bytes, or 0 if it is gone.
func resident(pid int) int64 {
	memory, err := (&psutil.Process{Pid: int32(pid)}).MemoryInfo()
	if err != nil {
		return 0
	}
	return int64(memory.RSS)
}

func (d *watchdog) end(kind result.Kind, code cause.Code, detail string) {
	if d.exceeded == nil {
		d.exceeded = &Fault{Kind: kind, Cause: code, Detail: detail, Limit: true}
	}
	d.tree.kill()
}
