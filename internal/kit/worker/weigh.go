package worker

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// looks is how often the heap is looked at during a pass. Each stops the world.
const looks = 64

// weigh measures one pass that keeps its results. One call comes first, so that
// compiling for the type counts only in what the library holds.
func (w *worker) weigh(request wire.Request) wire.Reply {
	kept := w.crew.shelves()
	s := &scale{alive: w.signOfLife, start: time.Now()}
	every := max(w.crew.documents/looks, 1)
	pass := collecting(request, func(l *lane, n int) (err error) {
		for ; n > 0 && err == nil; n-- {
			i := l.next()
			kept[l.index][i], err = l.call(i)
			if i%every == 0 || i == l.size-1 {
				s.look()
			}
		}
		return err
	})
	s.collectorTime() // the first reading allocates

	runtime.GC()
	cold := s.collect()
	if failure := failureIn(attempt("", func() error { _, err := w.crew.lanes[0].call(0); return err })); failure != nil {
		return wire.Reply{Failure: failure}
	}
	runtime.GC()
	debug.FreeOSMemory()
	canTell := resetPeakResident()
	warm := s.collect()

	allocated, cycles, inCollector, inAll := s.stats.TotalAlloc, s.stats.NumGC, s.collectorTime(), processorTime()
	if failure := w.crew.run(w.crew.documents, pass); failure != nil {
		return wire.Reply{Failure: failure}
	}
	inCollector, inAll = s.collectorTime()-inCollector, processorTime()-inAll-s.looking
	s.look()
	f := wire.Footprint{
		Allocated: int64(s.stats.TotalAlloc - allocated), Peak: max(s.peak-warm, 0),
		Collector: &wire.Collector{Before: int(cycles), After: int(s.stats.NumGC), Heap: warm},
	}
	if processorTime() > 0 {
		f.Collector.Share = new(min(float64(inCollector)/float64(max(inAll, 1)), 1))
	}
	if canTell {
		f.Resident = peakResident()
	}

	// What is in a sync.Pool outlives one collection, and not two.
	withPools, withResults := s.collect(), s.collect()
	for _, shelf := range kept {
		clear(shelf)
	}
	f.Retained = max(withResults-warm, 0)
	f.Held = max(s.collect()-cold, 0) + max(withPools-withResults, 0)
	runtime.KeepAlive(pass)
	return wire.Reply{Footprint: &f}
}

// shelves returns room for the results of a pass, by lane.
func (c *crew) shelves() [][]item {
	shelves := make([][]item, len(c.lanes))
	for i, l := range c.lanes {
		shelves[i] = make([]item, l.size)
	}
	return shelves
}

// A scale follows the size of the heap, and allocates nothing to do so.
type scale struct {
	alive func()

	mu      sync.Mutex
	start   time.Time // of the silence towards the host
	stats   runtime.MemStats
	samples [2]metrics.Sample
	peak    int64
	looking time.Duration
}

// look gives a sign of life only rarely, because that does allocate.
func (s *scale) look() {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	runtime.ReadMemStats(&s.stats)
	s.peak, s.looking = max(s.peak, int64(s.stats.HeapAlloc)), s.looking+time.Since(now)
	if now.Sub(s.start) > time.Second {
		s.alive()
		s.start = now
	}
}

// collect returns the live heap.
func (s *scale) collect() int64 {
	runtime.GC()
	runtime.ReadMemStats(&s.stats)
	return int64(s.stats.HeapAlloc)
}

// collectorTime returns the processor time of all finished collections.
func (s *scale) collectorTime() time.Duration {
	s.samples = [...]metrics.Sample{{Name: "/cpu/classes/gc/total:cpu-seconds"}, {Name: "/cpu/classes/gc/pause:cpu-seconds"}}
	metrics.Read(s.samples[:])
	// The runtime counts a pause once for each processor, though only one works.
	total, pauses := s.samples[0].Value.Float64(), s.samples[1].Value.Float64()
	return time.Duration(1e9 * (total - pauses + pauses/float64(runtime.GOMAXPROCS(0))))
}
