package result

import "github.com/marshalbench/marshalbench/internal/candidate"

// A Memory is the memory that a candidate uses to process every document once while
// keeping the results. That is called a pass.
type Memory struct {
	Candidate candidate.ID `json:"candidate"`
	Op        Op           `json:"op"`
	Condition
	// Footprint has the median of each figure over Runs fresh processes. Low and High have
	// the smallest and the largest.
	Footprint
	Low  Footprint `json:"low"`
	High Footprint `json:"high"`
	Runs int       `json:"runs"`
}

// A Footprint holds the memory figures of one pass. A nil figure does not apply to the
// candidate, or cannot be measured on the platform.
type Footprint struct {
	// AllocatedBytes is the sum of all allocations, including those that were freed again.
	AllocatedBytes int64 `json:"allocated_bytes"`
	// RetainedBytes is what the pass leaves alive after a collection.
	RetainedBytes int64 `json:"retained_bytes"`
	// PeakHeapBytes is the most that the heap grew, garbage included.
	PeakHeapBytes int64 `json:"peak_heap_bytes"`
	// PeakRSSBytes is the peak resident size of the whole process. Unlike the other
	// figures, it includes the program and the loaded samples.
	PeakRSSBytes *int64 `json:"peak_rss_bytes,omitempty"`
	// HeldBytes is what stays in pools and caches once the results are dropped.
	HeldBytes   int64 `json:"held_bytes"`
	Collections *int  `json:"collections,omitempty"`
	// GCShare is the collector's share of the processor time, from 0 to 1.
	GCShare *float64 `json:"gc_cpu_share,omitempty"`
}

// A Startup is the cost of the first call in a fresh process.
type Startup struct {
	Candidate candidate.ID `json:"candidate"`
	Op        Op           `json:"op"`
	// FirstCallNs is the median of several processes, and LowNs and HighNs are their extremes.
	FirstCallNs float64 `json:"first_call_ns"`
	LowNs       float64 `json:"low_ns"`
	HighNs      float64 `json:"high_ns"`
	// ExtraNs is how much longer the first call takes than a later call on the same document.
	ExtraNs float64 `json:"extra_ns"`
	// RepaidAfter is the number of documents after which the candidate has taken
	// less time than the baseline. It is nil unless the candidate is clearly faster.
	RepaidAfter *int64 `json:"repaid_after_documents,omitempty"`
	// Costly is set if the first call is slow enough to be noticed, and the baseline's is not.
	Costly bool `json:"costly,omitempty"`
}

// A BinarySize is how much larger a candidate's program is than the baseline's.
type BinarySize struct {
	Candidate  candidate.ID `json:"candidate"`
	AddedBytes int64        `json:"added_bytes"`
}

// A Stream says how a library's memory use grows with the size of a JSON array that
// it reads from an io.Reader or writes to an io.Writer.
type Stream struct {
	Candidate candidate.ID `json:"candidate"`
	// Op is stream-decode or stream-encode.
	Op Op `json:"op"`
	// Elementwise is set if the library reads one element at a time, so that the caller
	// can drop each before the next.
	Elementwise bool         `json:"elementwise"`
	Sizes       []StreamSize `json:"sizes"`
	// Flat is set if the memory use hardly grows with the array.
	Flat bool `json:"flat"`
}

// A StreamSize is the peak live heap while an array of one size was streamed.
type StreamSize struct {
	ArrayBytes int64 `json:"array_bytes"`
	LiveBytes  int64 `json:"live_bytes"`
}

// A Profile sums up where a candidate spends its time.
type Profile struct {
	Candidate candidate.ID `json:"candidate"`
	Op        Op           `json:"op"`
	// CPUFile and HeapFile are paths that go tool pprof opens.
	CPUFile  string `json:"cpu_file"`
	HeapFile string `json:"heap_file"`
	// Samples counts the CPU profile's samples.
	Samples int64 `json:"samples"`
	// Top lists the functions with the most flat time, which excludes the functions that they call.
	Top []Hotspot `json:"top"`
	// MarshalerShare is the share of the time spent in the user's own marshalers, from 0 to 1.
	MarshalerShare float64 `json:"marshaler_share"`
}

// A Hotspot is a function with its share of the time, from 0 to 1.
type Hotspot struct {
	Function string  `json:"function"`
	Share    float64 `json:"share"`
}
