package process

import (
	"os"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// CurrentCore returns the core that the caller runs on. While all workers are
// suspended, that is the system's own choice of a good one.
func CurrentCore() int {
	var core uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0) // core 0 will do if it fails
	return int(core)
}

// Pin keeps the worker on one core, where the system allows it.
func (w *Worker) Pin(core int) {
	var cores unix.CPUSet
	cores.Set(core)
	w.setCores(cores)
}

// Unpin lets the worker run on all of the host's cores again.
func (w *Worker) Unpin() {
	var cores unix.CPUSet
	if err := unix.SchedGetaffinity(0, &cores); err == nil {
		w.setCores(cores)
	}
}

func (w *Worker) setCores(cores unix.CPUSet) {
	// The worker is suspended, so no thread is missed, and later ones inherit this.
	threads, _ := os.ReadDir("/proc/" + strconv.Itoa(w.tree.pid) + "/task")
	for _, thread := range threads {
		if id, err := strconv.Atoi(thread.Name()); err == nil {
			_ = unix.SchedSetaffinity(id, &cores) // an unpinned worker is only noisier, which the control shows
		}
	}
}
