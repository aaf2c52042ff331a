package worker

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// maxStack is far more than JSON's 10,000 levels need, and ends a runaway
// recursion sooner and with less memory than Go's own limit of 1 GB.
const maxStack = 256 << 20

// maxStackForCycle ends an endless recursion sooner still. encoding/json notices a cycle within 1 MB.
const maxStackForCycle = 32 << 20

// Run is a worker's main function. It serves the host that started the process,
// and exits when the host closes the connection.
func Run(targets ...Target) {
	var requests, replies uintptr
	_, pipesErr := fmt.Sscanf(os.Getenv(wire.EnvPipes), "%d,%d", &requests, &replies)
	cpu, cpuErr := strconv.Atoi(os.Getenv(wire.EnvCPU))
	if pipesErr != nil || cpuErr != nil {
		fmt.Fprintln(os.Stderr, "this program is a worker that only marshalbench can start")
		os.Exit(2)
	}
	debug.SetMaxStack(maxStack)
	runtime.MemProfileRate = 0 // until a profile is asked for

	options := Options{
		Config:      os.Getenv(wire.EnvConfig),
		Target:      os.Getenv(wire.EnvTarget),
		InitChanged: resetRuntime(cpu),
	}
	if err := Serve(wire.NewConn(openPipe(requests), openPipe(replies)), targets, options); err != nil {
		fmt.Fprintln(os.Stderr, "worker:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

// resetRuntime restores the settings that the host started the process with,
// and returns the names of those that an init function has changed. Without it,
// a result would state one condition and be measured under another.
func resetRuntime(cpu int) (changed []string) {
	const defaultPercent, noLimit = 100, math.MaxInt64
	if debug.SetGCPercent(defaultPercent) != defaultPercent {
		changed = append(changed, "GOGC")
	}
	if debug.SetMemoryLimit(noLimit) != noLimit {
		changed = append(changed, "GOMEMLIMIT")
	}
	if runtime.GOMAXPROCS(cpu) != cpu {
		changed = append(changed, "GOMAXPROCS")
	}
	return changed
}
