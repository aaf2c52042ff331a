package worker

import (
	"bytes"
	"runtime"
	"runtime/pprof"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// profile sends a CPU profile of a number of calls, and a heap profile of one
// pass. The heap profile comes second, because its sampling would distort the other.
func (b *benchmark) profile(request wire.Request, h *host) error {
	var cpu, heap bytes.Buffer
	if err := pprof.StartCPUProfile(&cpu); err != nil {
		return err
	}
	timed := b.timer.run(b.pool, request.Count, b.timed)
	pprof.StopCPUProfile()
	if timed.Failure != nil {
		return h.send(timed)
	}
	h.heartbeat()

	// The pass keeps its results, so that the profile shows what is in use too.
	const heapSamples = 20_000
	results := b.pool.newResults()
	bytesPerPass := int(timed.Slice.Bytes) / request.Count * b.pool.documents
	runtime.MemProfileRate = max(bytesPerPass/heapSamples, 1)
	defer func() { runtime.MemProfileRate = 0 }()
	failure := b.pool.run(b.pool.documents, keepResults(results, func(*shard, int) {}))
	runtime.GC()
	runtime.KeepAlive(results)
	if err := pprof.WriteHeapProfile(&heap); err != nil {
		return err
	}
	return h.send(wire.Reply{Failure: failure}, cpu.Bytes(), heap.Bytes())
}
