package worker

import (
	"runtime"
	"runtime/debug"
	"unsafe"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// runway returns the bytes that can be allocated before a collection is due, or zero if none ever is.
func runway(stats *runtime.MemStats) uint64 {
	const never = 1 << 60 // below the goal of a collector that is off
	if stats.NextGC >= never {
		return 0
	}
	return stats.NextGC - min(stats.HeapAlloc, stats.NextGC)
}

// age touches the memory that the heap will grow into. A service has long done
// so, and in a virtual machine the first touch can add 5% to a fork.
func age(a wire.Aging) {
	// A collection that met allocation this fast would make the next ones start early.
	percent := debug.SetGCPercent(-1)
	litter(a.Touched)
	debug.SetGCPercent(percent)
	runtime.GC()
	litter(a.Garbage)
}

func litter(bytes int) {
	const piece, page = 128 << 10, 4 << 10 // a piece is too large for the stack
	for ; bytes >= piece; bytes -= piece {
		garbage := make([]byte, piece)
		for i := 0; i < piece; i += page {
			garbage[i] = 1
		}
		runtime.KeepAlive(garbage)
	}
}

// Ballast stands for a service's other live heap: small objects with pointers,
// which every collection has to walk.
type ballast struct {
	other *ballast
	_     [56]byte
}

func newBallast(bytes int64) []*ballast {
	all := make([]*ballast, bytes/int64(unsafe.Sizeof(ballast{})+unsafe.Sizeof(&ballast{})))
	for i := range all {
		all[i] = &ballast{other: all[i/2]}
	}
	return all
}
