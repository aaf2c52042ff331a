package result

import (
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// A Timing is the cost of one operation on one document, averaged over all of them.
type Timing struct {
	Candidate candidate.ID `json:"candidate"`
	Op        Op           `json:"op"`
	Condition

	// NsPerOp is the wall time divided by the number of documents, however many goroutines share them.
	NsPerOp     float64 `json:"ns_per_op"`
	BytesPerOp  float64 `json:"bytes_per_op"`
	AllocsPerOp float64 `json:"allocs_per_op"`
	// EncodedBytes is what one call reads or writes.
	EncodedBytes int64 `json:"encoded_bytes"`
	// GzipBytes is that size after gzip, with each document compressed by itself. It is zero if it was not measured.
	GzipBytes int64 `json:"gzip_bytes,omitempty"`
	// MBPerSecond is computed from the size of the baseline's JSON, so that a candidate
	// does not look faster by writing more bytes.
	MBPerSecond float64 `json:"mb_per_s"`

	// Speedup is the baseline's time divided by the candidate's.
	Speedup Interval `json:"speedup"`
	// TiedWith lists the candidates whose time is not significantly different from this one's.
	TiedWith []candidate.ID `json:"tied_with,omitempty"`
	// Forks has the nanoseconds per document in each fork, which is a fresh worker process.
	Forks []float64 `json:"forks"`
	// Layouts is the number of binaries that the forks took in turn, each with its functions in another order.
	Layouts int `json:"layouts,omitempty"`
	// Collections counts the garbage collections during all forks.
	Collections int `json:"collections"`

	// Scaling is the throughput divided by the same candidate's throughput with one goroutine.
	Scaling *Interval `json:"scaling,omitempty"`
	// GCCost is the time divided by the same candidate's time with the first setting of --gc.
	GCCost  *Interval `json:"gc_cost,omitempty"`
	Latency *Latency  `json:"latency,omitempty"`
	// WithConversion is set if the candidate ran on messages that were derived from the target.
	WithConversion *Converted `json:"with_conversion,omitempty"`
}

// Converted is the cost of an operation together with the conversion between the target
// and its message, which a program pays if it keeps its own type. The fields are as in [Timing].
type Converted struct {
	NsPerOp     float64  `json:"ns_per_op"`
	BytesPerOp  float64  `json:"bytes_per_op"`
	AllocsPerOp float64  `json:"allocs_per_op"`
	Speedup     Interval `json:"speedup"`
}

// ComparableForks returns the times of the forks, scaled so that their geometric mean is NsPerOp. That changes
// them only for a candidate that left early, and so missed how the machine's speed changed afterwards.
func (t Timing) ComparableForks() []float64 {
	factor := t.NsPerOp / stats.Typical(t.Forks)
	return lists.Map(t.Forks, func(ns float64) float64 { return ns * factor })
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

// Inverse returns the interval of the ratio the other way round.
func (i Interval) Inverse() Interval {
	return Interval{Value: 1 / i.Value, Low: 1 / i.High, High: 1 / i.Low}
}

// Spread returns the distance from the value to the farther bound, as a fraction of the value.
func (i Interval) Spread() float64 {
	above := i.High/i.Value - 1
	below := 1 - i.Low/i.Value
	return max(above, below)
}

// ControlError estimates the noise of the run. The control is the baseline timed a second
// time, so its true speed-up is 1, and the result is how far its intervals reach from 1.
// ok is false if nothing was timed.
func (w *Workload) ControlError() (fraction float64, ok bool) { return ControlError(w.Timings) }

// ControlError is like [Workload.ControlError], for timings that are not part of a workload yet.
func ControlError(timings []Timing) (fraction float64, ok bool) {
	for _, t := range timings {
		if t.Candidate == candidate.Control() {
			fraction = max(fraction, t.Speedup.High-1, 1-t.Speedup.Low)
			ok = true
		}
	}
	return fraction, ok
}

// DecisiveOps returns the operations that a recommendation is based on: decode and encode.
// Not every library can stream, so the stream operations count only if nothing else ran.
// Neither does an encoding that drops nearly all the data.
func (w *Workload) DecisiveOps() []Op {
	var ops []Op
	for _, op := range w.Ops {
		if op == wire.Decode || op == wire.Encode && !w.EncodingDropsData() {
			ops = append(ops, op)
		}
	}
	if len(ops) == 0 {
		return w.Ops
	}
	return ops
}

// A Recommendation names the fastest candidate that matches the baseline on the samples,
// by the sum of its times for [Workload.DecisiveOps]. It names the baseline unless
// another candidate is clearly faster.
type Recommendation struct {
	Candidate candidate.ID `json:"candidate"`
	// Speedup is for those operations together.
	Speedup  Interval       `json:"speedup"`
	TiedWith []candidate.ID `json:"tied_with,omitempty"`
	// Cautious is set if the probes made this candidate crash or silently change data.
	// It is the recommendation among the candidates for which they did neither.
	Cautious *Recommendation `json:"cautious,omitempty"`
}
