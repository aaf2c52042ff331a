package result

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A Timing is the cost of one operation on one document, averaged over all of them.
type Timing struct {
	Candidate candidate.ID `json:"candidate"`
	Op        Op           `json:"op"`
	Condition

	// NsPerOp is wall time over documents, however many goroutines share them.
	NsPerOp     float64 `json:"ns_per_op"`
	BytesPerOp  float64 `json:"bytes_per_op"`
	AllocsPerOp float64 `json:"allocs_per_op"`
	// EncodedBytes is what one call reads or writes.
	EncodedBytes int64 `json:"encoded_bytes"`
	// MBPerSecond counts the JSON that the baseline reads or writes, so that
	// a longer output earns nothing.
	MBPerSecond float64 `json:"mb_per_s"`

	// Speedup is the baseline's time over the candidate's.
	Speedup Interval `json:"speedup"`
	// TiedWith lists the candidates that the run cannot tell from this one.
	TiedWith []candidate.ID `json:"tied_with,omitempty"`
	// Forks has the nanoseconds per document in each fork.
	Forks []float64 `json:"forks"`
	// Collections counts the garbage collections during all forks.
	Collections int `json:"collections"`

	// Scaling is the throughput over the candidate's own with one goroutine.
	Scaling *Interval `json:"scaling,omitempty"`
	// GCCost is the time over the candidate's own with the first setting of --gc.
	GCCost  *Interval `json:"gc_cost,omitempty"`
	Latency *Latency  `json:"latency,omitempty"`
}

// Latency is how long single calls take.
type Latency struct {
	P50Ns float64 `json:"p50_ns"`
	// P99Ns is zero, and left out, if there were too few calls for it.
	P99Ns float64 `json:"p99_ns,omitempty"`
	Calls int     `json:"calls"`
}

// An Interval is an estimate with its 95% confidence interval.
type Interval struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Spread returns the larger distance from the value to a bound, as a fraction.
func (i Interval) Spread() float64 { return max(i.High/i.Value-1, 1-i.Low/i.Value) }

// ControlError returns how far the control's intervals reach from the truth,
// which is 1, as a fraction. ok is false if nothing was timed.
func (w *Workload) ControlError() (fraction float64, ok bool) { return ControlError(w.Timings) }

// ControlError is like [Workload.ControlError], for timings that are in no workload yet.
func ControlError(timings []Timing) (fraction float64, ok bool) {
	for _, t := range timings {
		if t.Candidate == candidate.Control() {
			fraction = max(fraction, t.Speedup.High-1, 1-t.Speedup.Low)
			ok = true
		}
	}
	return fraction, ok
}

// DecisiveOps returns the operations that a recommendation goes by. Streams
// count only where nothing else ran, since not every library has them.
func (w *Workload) DecisiveOps() []Op {
	plain := slices.DeleteFunc(slices.Clone(w.Ops), func(op Op) bool { return op != wire.Decode && op != wire.Encode })
	if len(plain) == 0 {
		return w.Ops
	}
	return plain
}

// A Recommendation names the candidate that takes least time for one of each
// decisive operation, among those that match the samples. It is the baseline unless a
// candidate is clearly faster.
type Recommendation struct {
	Candidate candidate.ID `json:"candidate"`
	// Speedup is that of all operations together.
	Speedup  Interval       `json:"speedup"`
	TiedWith []candidate.ID `json:"tied_with,omitempty"`
	// Cautious is set if the probes found a crash or a silent change of data. It
	// is the choice among the candidates for which they found none.
	Cautious *Recommendation `json:"cautious,omitempty"`
}
