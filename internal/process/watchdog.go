package process

import (
	"sync"
	"time"

	psutil "github.com/shirou/gopsutil/v4/process"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// tick is how often the watchdog checks. It is longer than a slice, so the
// watchdog sleeps through measurements.
const tick = 50 * time.Millisecond

// A watchdog ends a worker that is silent for too long or takes too much memory.
//
// It measures silence by counting ticks and not by the clock, so that a host that
// was suspended, or a laptop that slept, does not wake up to a false hang.
type watchdog struct {
	tree   *tree
	limits Limits
	timer  *time.Timer

	mu       sync.Mutex
	running  bool
	silence  time.Duration // since the last message
	allowed  time.Duration // the longest silence
	exceeded *Fault
	// The worker has run for unchecked, plus the time since resumedAt, since its memory was last checked.
	unchecked time.Duration
	resumedAt time.Time
}

// start begins to watch one exchange. The worker may be silent for its timeout plus grace.
func (d *watchdog) start(grace time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.running = true
	d.silence = 0
	d.allowed = d.limits.Timeout + grace
	d.resumedAt = time.Now()
	d.timer = time.AfterFunc(tick, d.check)
}

// reset records that a message has come from the worker.
func (d *watchdog) reset() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.silence = 0
}

// stop ends the watch, and returns a fault if the worker has exceeded a limit.
func (d *watchdog) stop() *Fault {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.running = false
	d.timer.Stop()
	// A leak can grow through slices that are all shorter than a tick.
	d.unchecked += time.Since(d.resumedAt)
	if d.unchecked > tick {
		d.checkMemory()
	}
	return d.exceeded
}

func (d *watchdog) check() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.running {
		return
	}
	d.silence += tick
	// The first tick after a message may come at once, so it does not count.
	if d.silence > d.allowed+tick {
		d.kill(result.Hang, cause.Hangs, "no answer within "+d.limits.Timeout.String()+" (--timeout)")
	}
	d.checkMemory()
	d.timer.Reset(tick)
}

func (d *watchdog) checkMemory() {
	d.unchecked = 0
	d.resumedAt = time.Now()
	if residentMemory(d.tree.pid) > d.limits.Memory {
		limit := units.Size(float64(d.limits.Memory))
		d.kill(result.Crash, cause.OutOfMemory, "more than "+limit+" of memory (--memory-limit)")
	}
}

// kill ends the worker. Only the first limit that it exceeded is reported.
func (d *watchdog) kill(kind result.Kind, code cause.Code, detail string) {
	if d.exceeded == nil {
		d.exceeded = &Fault{Kind: kind, Cause: code, Detail: detail, Limit: true}
	}
	d.tree.kill()
}

// residentMemory returns a process's memory in bytes, or 0 if it is gone.
func residentMemory(pid int) int64 {
	memory, err := (&psutil.Process{Pid: int32(pid)}).MemoryInfo()
	if err != nil {
		return 0
	}
	return int64(memory.RSS)
}
