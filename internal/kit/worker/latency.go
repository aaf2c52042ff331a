package worker

import (
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// latencies reads the clock around every call, which is why it is a pass of its own.
func (w *worker) latencies(request wire.Request) wire.Reply {
	counts := make([][wire.Buckets]uint32, len(w.crew.lanes))
	epoch := time.Now() // Since reads only the monotonic clock, and so takes half as long as Now
	failure := w.crew.run(request.Count, collecting(request, func(l *lane, n int) error {
		for range n {
			i, start := l.next(), time.Since(epoch)
			if _, err := l.call(i); err != nil {
				return err
			}
			counts[l.index][wire.BucketOf(time.Since(epoch)-start)]++
		}
		return nil
	}))
	histogram := wire.Histogram{}
	for i := range counts {
		for bucket, n := range &counts[i] {
			if n > 0 {
				histogram[wire.Bucket(bucket)] += int(n)
			}
		}
	}
	return wire.Reply{Histogram: histogram, Failure: failure}
}
