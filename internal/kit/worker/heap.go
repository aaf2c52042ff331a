package worker

import (
	"runtime"
	"runtime/debug"
	"unsafe"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// bytesPerCycle returns the bytes that can be allocated before a collection is due, or zero if none ever is.
func bytesPerCycle() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	// A collector that is off has a heap goal above this.
	const unreachable = 1 << 60
	if stats.NextGC >= unreachable {
		return 0
	}
	return stats.NextGC - min(stats.HeapAlloc, stats.NextGC)
}

// ageHeap touches the memory that the heap will grow into. A service has long
// done so, and in a virtual machine the first touch can add 5% to a fork.
func ageHeap(a wire.Aging) wire.Heap {
	// The collector is off meanwhile. If it saw allocation this fast, it would
	// start its next collections early. Turning it off also ends one that is under way.
	percent := debug.SetGCPercent(-1)
	allocateGarbage(a.Touched)
	debug.SetGCPercent(percent)

	start := clock()
	runtime.GC()
	heap := wire.Heap{Collection: clock() - start, BytesPerCycle: bytesPerCycle()}
	allocateGarbage(a.Garbage)
	return heap
}

// allocateGarbage allocates that many bytes, writes to each page of them, and drops them.
func allocateGarbage(bytes int) {
	const (
		piece = 128 << 10 // too large for the stack
		page  = 4 << 10
	)
	for ; bytes >= piece; bytes -= piece {
		garbage := make([]byte, piece)
		for i := 0; i < piece; i += page {
			garbage[i] = 1
		}
		runtime.KeepAlive(garbage)
	}
}

// A liveObject is part of what stands for the rest of a service's live heap:
// small objects with pointers, which every collection has to walk.
type liveObject struct {
	other *liveObject
	_     [56]byte
}

// newLiveHeap returns objects that take that many bytes, with the slice that holds them.
func newLiveHeap(bytes int64) []*liveObject {
	const bytesEach = int64(unsafe.Sizeof(liveObject{}) + unsafe.Sizeof(&liveObject{}))
	objects := make([]*liveObject, bytes/bytesEach)
	for i := range objects {
		objects[i] = &liveObject{other: objects[i/2]}
	}
	return objects
}
