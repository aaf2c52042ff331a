package worker

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// peakSamples is how often the heap's size is sampled during a pass. Each sample stops the world.
const peakSamples = 64

// measureMemory measures one pass that keeps its results. One call comes first, so
// that what the library builds once for the type counts only in what it holds.
func (b *benchmark) measureMemory(request wire.Request, heartbeat func()) wire.Reply {
	results := b.pool.newResults()
	meter := &heapMeter{heartbeat: heartbeat, lastHeartbeat: clock()}
	sampleEvery := max(b.pool.documents/peakSamples, 1)
	pass := withForcedGC(request.Setting, keepResults(results, func(s *shard, document int) {
		if document%sampleEvery == 0 || document == s.size-1 {
			meter.sample()
		}
	}))
	meter.collectorTime() // the first reading allocates

	runtime.GC()
	cold := meter.liveBytes()
	warmUp := attempt("", func() error {
		_, err := b.pool.shards[0].call(0)
		return err
	})
	if warmUp.Failed {
		return wire.Reply{Failure: failureIn(warmUp)}
	}
	runtime.GC()
	debug.FreeOSMemory()
	knowsResident := resetPeakResident()
	warm := meter.liveBytes()

	allocatedBefore := meter.stats.TotalAlloc
	cyclesBefore := meter.stats.NumGC
	collectorBefore := meter.collectorTime()
	processorBefore := processorTime()
	if failure := b.pool.run(b.pool.documents, pass); failure != nil {
		return wire.Reply{Failure: failure}
	}
	collectorUsed := meter.collectorTime() - collectorBefore
	processorUsed := processorTime() - processorBefore - meter.samplingTime
	meter.sample()
	f := wire.Footprint{
		Allocated: int64(meter.stats.TotalAlloc - allocatedBefore),
		Peak:      max(meter.peak-warm, 0),
		Collector: &wire.Collector{Before: int(cyclesBefore), After: int(meter.stats.NumGC), Heap: warm},
	}
	if processorTime() > 0 {
		f.Collector.Share = new(min(float64(collectorUsed)/float64(max(processorUsed, 1)), 1))
	}
	if knowsResident {
		f.Resident = peakResident()
	}

	// What is in a sync.Pool survives one collection, and is gone after the second.
	withPools := meter.liveBytes()
	withResults := meter.liveBytes()
	for _, ofShard := range results {
		clear(ofShard)
	}
	withoutResults := meter.liveBytes()
	f.Retained = max(withResults-warm, 0)
	f.Held = max(withoutResults-cold, 0) + max(withPools-withResults, 0)
	runtime.KeepAlive(pass)
	return wire.Reply{Footprint: &f}
}

// A heapMeter follows the size of the heap, and allocates nothing to do so.
type heapMeter struct {
	heartbeat func()

	mu            sync.Mutex
	lastHeartbeat time.Duration // a reading of the clock
	stats         runtime.MemStats
	gcMetrics     [2]metrics.Sample
	peak          int64         // the largest sample
	samplingTime  time.Duration // what all samples took
}

// sample records the heap's present size. It sends a heartbeat only once a
// second, because that does allocate.
func (m *heapMeter) sample() {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := clock()
	runtime.ReadMemStats(&m.stats)
	m.peak = max(m.peak, int64(m.stats.HeapAlloc))
	m.samplingTime += clock() - now
	if now-m.lastHeartbeat > time.Second {
		m.heartbeat()
		m.lastHeartbeat = now
	}
}

// liveBytes runs a collection, and returns the size of the heap after it.
func (m *heapMeter) liveBytes() int64 {
	runtime.GC()
	runtime.ReadMemStats(&m.stats)
	return int64(m.stats.HeapAlloc)
}

// collectorTime returns the processor time of all finished collections.
func (m *heapMeter) collectorTime() time.Duration {
	m.gcMetrics = [...]metrics.Sample{
		{Name: "/cpu/classes/gc/total:cpu-seconds"},
		{Name: "/cpu/classes/gc/pause:cpu-seconds"},
	}
	metrics.Read(m.gcMetrics[:])
	total := m.gcMetrics[0].Value.Float64()
	pauses := m.gcMetrics[1].Value.Float64()
	// The runtime counts a pause once for each processor, though only one works.
	seconds := total - pauses + pauses/float64(runtime.GOMAXPROCS(0))
	return time.Duration(1e9 * seconds)
}
