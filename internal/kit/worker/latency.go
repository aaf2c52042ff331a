package worker

import (
	"maps"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// latencies times each of a number of calls. Reading the clock around every
// call slows the loop down, which is why this is a pass of its own.
//
// The reply has no histogram if the calls are too short for the clock. The host adds
// up the histograms of all forks, and if each resolves its median, so does their sum.
func (b *benchmark) latencies(request wire.Request) wire.Reply {
	counts := make([][wire.Buckets]uint32, len(b.pool.shards))
	timeEach := func(s *shard, n int) error {
		for range n {
			i := s.next()
			start := clock()
			if _, err := s.call(i); err != nil {
				return err
			}
			counts[s.index][wire.BucketOf(clock()-start)]++
		}
		return nil
	}
	failure := b.pool.run(request.Count, withForcedGC(request.Setting, timeEach))

	histogram := wire.Histogram{}
	for i := range counts {
		for bucket, n := range &counts[i] {
			if n > 0 {
				histogram[wire.Bucket(bucket)] += int(n)
			}
		}
	}
	if !resolvesMedian(histogram) {
		histogram = nil
	}
	return wire.Reply{Histogram: histogram, Failure: failure}
}

// resolvesMedian reports whether the median call is known to be longer than a step
// of the clock, which is 100 ns on most Windows machines.
//
// A call that is shorter than a step reads as zero or as one step, by where it
// starts. So if no call reads as zero, the clock is fine enough. If some do, the
// next shortest reading is taken for the step, and the median has to be two steps or more.
func resolvesMedian(histogram wire.Histogram) bool {
	if histogram[wire.BucketOf(0)] == 0 {
		return true
	}
	buckets := slices.Sorted(maps.Keys(histogram))
	if len(buckets) == 1 {
		return false
	}
	step := buckets[1].Nanoseconds()
	var shorter, longer int
	for bucket, calls := range histogram {
		// The limit lies between one step and two, because readings are rounded.
		if bucket.Nanoseconds() < 1.5*step {
			shorter += calls
		} else {
			longer += calls
		}
	}
	return longer > shorter
}
