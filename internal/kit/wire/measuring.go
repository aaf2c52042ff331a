package wire

import (
	"math"
	"time"
)

// A Setting is how a worker calls its library while it is measured.
type Setting struct {
	// Goroutines call at once. Goroutine w of G takes blobs w, w+G, and so on.
	Goroutines int `json:"goroutines,omitempty"`
	GC         GC  `json:"gc,omitzero"`
}

// GC is the collector's settings. The zero value is its default.
type GC struct {
	// Each forces a collection after each call.
	Each bool `json:"each,omitempty"`
	// Percent is GOGC, and negative for off.
	Percent int `json:"percent,omitempty"`
	// Limit is GOMEMLIMIT, and Live the bytes of other live heap.
	Limit int64 `json:"limit,omitempty"`
	Live  int64 `json:"live,omitempty"`
}

// Heap describes a worker's heap straight after a garbage collection.
type Heap struct {
	// BytesPerCycle is how many bytes can be allocated before a collection is due, or
	// zero if none ever is.
	BytesPerCycle uint64 `json:"bytes_per_cycle"`
	// Collection is how long that collection took.
	Collection time.Duration `json:"collection"`
}

// Aging makes a new process's heap like that of one that has run for a while.
type Aging struct {
	// Touched is how many bytes are allocated, written and collected, so that the
	// system has mapped their pages before a timed call needs them.
	Touched int `json:"touched"`
	// Garbage is how many bytes are then allocated and left, which brings the next collection nearer.
	Garbage int `json:"garbage"`
}

// A Slice is the cost of a run of calls.
type Slice struct {
	// Calls is the number of calls that were made.
	Calls   int           `json:"calls"`
	Elapsed time.Duration `json:"elapsed"`
	// LeadIn is the part of Elapsed that the turn's lead-in took.
	LeadIn time.Duration `json:"lead_in"`
	// Stalled is the part of Elapsed in which the worker was ready to run, and the system
	// gave its core to something else. It is zero where the system cannot tell.
	Stalled time.Duration `json:"stalled"`
	// Between is the processor time used from the end of the last slice to the start of
	// this one. It is zero where the system cannot tell.
	Between time.Duration `json:"between"`
	Bytes   uint64        `json:"bytes"`
	Allocs  uint64        `json:"allocs"`
	// Collections counts those that ended since the last slice did.
	Collections int `json:"collections"`
	// Collecting is set if a collection was under way at any time since the last slice ended.
	Collecting bool `json:"collecting"`
}

// A Histogram counts calls by how long they took.
type Histogram map[Bucket]int

// A Bucket is a range of times that is less than 1% wide: the exponent and
// first seven bits of the nanoseconds as a float.
type Bucket uint16

// Buckets is the number of buckets. The last takes all times from 18 minutes up.
const Buckets = 40 << 7

const firstBucket = 127 << 7 // the float bits of 1 ns, which is bucket 0

// BucketOf returns the bucket of a time.
func BucketOf(d time.Duration) Bucket {
	return Bucket(min(math.Float32bits(float32(max(d, 1)))>>16-firstBucket, Buckets-1))
}

// Nanoseconds returns the middle of the bucket.
func (b Bucket) Nanoseconds() float64 {
	return float64(math.Float32frombits((uint32(b)+firstBucket)<<16 | 1<<15))
}

// A Footprint is the memory that one pass takes when it keeps its results, in bytes.
type Footprint struct {
	// Allocated is all that the pass allocated, and Retained what its results keep alive.
	Allocated int64 `json:"allocated"`
	Retained  int64 `json:"retained"`
	// Peak is the most that the heap was seen to have grown.
	Peak int64 `json:"peak"`
	// Held is what the library keeps in caches and pools once the results are dropped.
	Held int64 `json:"held"`
	// Resident is the process's peak, and zero where the system cannot tell.
	Resident int64 `json:"resident"`
	// Collector is nil for a language that has none.
	Collector *Collector `json:"collector,omitempty"`
}

// A Collector is what the garbage collector did during a pass.
type Collector struct {
	// Before and After count its cycles since the process started.
	Before int `json:"before"`
	After  int `json:"after"`
	// Heap is the size from which the heap grew.
	Heap int64 `json:"heap"`
	// Share is its part of the processor time, and nil where the system cannot tell.
	Share *float64 `json:"share,omitempty"`
}

// A FirstCall is the time of a process's first call, and of a typical later one.
type FirstCall struct {
	First time.Duration `json:"first"`
	Later time.Duration `json:"later"`
}

// Streamed is the most that the live heap grew during an array of some bytes.
type Streamed struct {
	// Bytes is the size of the array, and Live the growth.
	Bytes int64 `json:"bytes"`
	Live  int64 `json:"live"`
	// Elementwise is set if the library read one element at a time.
	Elementwise bool `json:"elementwise,omitempty"`
}

// A Growth is how long one call takes on a document that was grown to a size.
type Growth struct {
	// Bytes is the size of the part that grows.
	Bytes int           `json:"bytes"`
	Time  time.Duration `json:"time"`
	// Refusal is the error if the library has refused this size. There is no Time then.
	Refusal string `json:"refusal,omitempty"`
}

// GrowthStep is the factor between one size of a growing document and the next.
const GrowthStep = 4

// MostResults is the most documents that the command Results can ask about.
const MostResults = 4
