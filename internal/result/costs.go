package result

import "github.com/marshalbench/marshalbench/internal/candidate"

// A Memory is what one pass over the documents takes when it keeps its results.
type Memory struct {
	Candidate candidate.ID `json:"candidate"`
	Op        Op           `json:"op"`
	Condition
	// Footprint has the medians of several fresh processes, and Low and High their extremes.
	Footprint
	Low  Footprint `json:"low"`
	High Footprint `json:"high"`
	Runs int       `json:"runs"`
}

// A Footprint is the figures of a pass. One that is nil does not apply, or
// cannot be had on the platform.
type Footprint struct {
	// AllocatedBytes is a sum over the pass, and not memory in use.
	AllocatedBytes int64 `json:"allocated_bytes"`
	// RetainedBytes is what the pass leaves alive after a collection.
	RetainedBytes int64 `json:"retained_bytes"`
	// PeakHeapBytes is the most that the heap grew, garbage included.
	PeakHeapBytes int64 `json:"peak_heap_bytes"`
	// PeakRSSBytes alone is gross: it includes the program and the loaded samples.
	PeakRSSBytes *int64 `json:"peak_rss_bytes,omitempty"`
	// HeldBytes is what stays in pools and caches once the results are dropped.
	HeldBytes   int64 `json:"held_bytes"`
	Collections *int  `json:"collections,omitempty"`
	// GCShare is the collector's part of the processor time, from 0 to 1.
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
	// ExtraNs is how much longer it takes than a later call on the same document.
	ExtraNs float64 `json:"extra_ns"`
	// RepaidAfter is the number of documents after which the candidate has taken
	// less time than the baseline. It is nil unless it is clearly faster.
	RepaidAfter *int64 `json:"repaid_after_documents,omitempty"`
	// Costly is set if the first call is slow enough to be noticed, and the baseline's is not.
	Costly bool `json:"costly,omitempty"`
}

// A BinarySize is how much larger a candidate's program is than the baseline's.
type BinarySize struct {
	Candidate  candidate.ID `json:"candidate"`
	AddedBytes int64        `json:"added_bytes"`
}

// A Stream says how a library's memory grows with one array that it reads from
// a reader or writes to a writer.
type Stream struct {
	Candidate candidate.ID `json:"candidate"`
	// Op is stream-decode or stream-encode.
	Op Op `json:"op"`
	// Elementwise is set if it reads an element at a time, each of which can then be dropped.
	Elementwise bool         `json:"elementwise"`
	Sizes       []StreamSize `json:"sizes"`
	Flat        bool         `json:"flat"`
}

// A StreamSize is the most live heap that was seen during an array of one size.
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
	Samples  int64  `json:"samples"`
	// Top has the functions with most time in themselves.
	Top []Hotspot `json:"top"`
	// MarshalerShare is the part of the time within the user's own marshalers, from 0 to 1.
	MarshalerShare float64 `json:"marshaler_share"`
}

// A Hotspot is a function with its part of the time, from 0 to 1.
type Hotspot struct {
	Function string  `json:"function"`
	Share    float64 `json:"share"`
}
