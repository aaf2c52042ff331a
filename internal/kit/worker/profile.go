package worker

import (
	"bytes"
	"runtime"
	"runtime/pprof"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// profile takes the heap profile after the other, which its sampling would distort.
func (w *worker) profile(request wire.Request) error {
	var cpu, heap bytes.Buffer
	if err := pprof.StartCPUProfile(&cpu); err != nil {
		return err
	}
	timed := w.timer.run(w.crew, request.Count, w.timed)
	pprof.StopCPUProfile()
	if timed.Failure != nil {
		return w.send(timed)
	}
	w.signOfLife()

	// The pass keeps its results, so that the profile shows what is in use too.
	const samples = 20_000
	kept := w.crew.shelves()
	runtime.MemProfileRate = max(int(timed.Slice.Bytes)/request.Count*w.crew.documents/samples, 1)
	failure := w.crew.run(w.crew.documents, func(l *lane, n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			i := l.next()
			kept[l.index][i], err = l.call(i)
		}
		return err
	})
	runtime.GC()
	runtime.KeepAlive(kept)
	if err := pprof.WriteHeapProfile(&heap); err != nil {
		return err
	}
	return w.send(wire.Reply{Failure: failure}, cpu.Bytes(), heap.Bytes())
}
