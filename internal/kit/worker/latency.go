package worker

import "github.com/marshalbench/marshalbench/internal/kit/wire"

// latencies times each of a number of calls. Reading the clock around every
// call slows the loop down, which is why this is a pass of its own.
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
	return wire.Reply{Histogram: histogram, Failure: failure}
}
