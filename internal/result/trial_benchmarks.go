package result

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// Benchmarking is what try --bench adds to a trial.
type Benchmarking struct {
	// BenchPattern is the value of --bench. It is empty if no benchmarks were asked for.
	BenchPattern string `json:"bench_pattern,omitempty"`
	// Benchmarks has those that were timed on both sides, and Untimed the others.
	Benchmarks []Benchmark        `json:"benchmarks,omitempty"`
	Untimed    []UntimedBenchmark `json:"untimed_benchmarks,omitempty"`
}

// A Benchmark is one of the user's benchmarks or sub-benchmarks, timed without and with the swap.
type Benchmark struct {
	Package string `json:"package"`
	// Name is as in BenchmarkDecode/small, without the suffix for GOMAXPROCS.
	Name string `json:"name"`
	// CPU is GOMAXPROCS.
	CPU int `json:"cpu"`
	// Speedup is the time before the swap divided by the time after it.
	Speedup Interval `json:"speedup"`
	// Tied is set if the two times are not significantly different.
	Tied   bool          `json:"tied"`
	Before BenchmarkSide `json:"before"`
	After  BenchmarkSide `json:"after"`
	// LibrariesDiffer is set if a library is linked into only one side's binary. What it
	// allocates at start-up can then change the speed-up, even if the benchmark never calls it.
	LibrariesDiffer bool `json:"libraries_differ,omitempty"`
}

// FullName returns the name as go test prints it, such as BenchmarkDecode/small-8.
func (b Benchmark) FullName() string {
	if b.CPU == 1 {
		return b.Name
	}
	return fmt.Sprintf("%s-%d", b.Name, b.CPU)
}

// A BenchmarkSide is the typical cost of a benchmark on one side of the swap.
type BenchmarkSide struct {
	BenchmarkCost
	// Runs has an entry for each fork. The two sides' entries with the same index ran one after the other.
	Runs []BenchmarkRun `json:"runs"`
}

// A BenchmarkCost is what one iteration of a benchmark takes.
type BenchmarkCost struct {
	NsPerOp     float64 `json:"ns_per_op"`
	BytesPerOp  float64 `json:"bytes_per_op"`
	AllocsPerOp float64 `json:"allocs_per_op"`
}

// A BenchmarkRun is one line of results, as go test -bench prints it.
type BenchmarkRun struct {
	Iterations int `json:"iterations"`
	BenchmarkCost
}

// An UntimedBenchmark is a benchmark that has no speed-up. If Name is empty, it stands for the whole package.
type UntimedBenchmark struct {
	Package string        `json:"package"`
	Name    string        `json:"name,omitempty"`
	Reason  UntimedReason `json:"reason"`
	// Output is what the benchmark or the compiler printed.
	Output string `json:"output,omitempty"`
}

// An UntimedReason is the stable code for why a benchmark has no speed-up.
type UntimedReason string

// The reasons that make a trial broken.
const (
	BenchmarkBroken      UntimedReason = "broken"
	BenchmarkBuildBroken UntimedReason = "build-broken"
)

// The reasons that make a trial incomplete.
const (
	BenchmarkFailedMoreOften UntimedReason = "failed-more-often"
	BenchmarkTimedOutBefore  UntimedReason = "timed-out-before"
	BenchmarkTimedOutAfter   UntimedReason = "timed-out-after"
	BenchmarkOnlyBefore      UntimedReason = "only-before"
)

// The reasons that are not held against the switch.
const (
	BenchmarkAlreadyFailed UntimedReason = "already-failed"
	BenchmarkOnlyAfter     UntimedReason = "only-after"
	BenchmarkSkipped       UntimedReason = "skipped"
	BenchmarkNoTime        UntimedReason = "no-time"
)

// Outcome returns the best outcome that a trial can have with such a benchmark.
// A reason that this release does not know makes it incomplete.
func (r UntimedReason) Outcome() TrialOutcome {
	switch r {
	case BenchmarkBroken, BenchmarkBuildBroken:
		return TrialBroken
	case BenchmarkAlreadyFailed, BenchmarkOnlyAfter, BenchmarkSkipped, BenchmarkNoTime:
		return TrialPassed
	}
	return TrialIncomplete
}

// UntimedWith returns the untimed benchmarks whose reasons lead to an outcome.
func (b Benchmarking) UntimedWith(outcome TrialOutcome) []UntimedBenchmark {
	return lists.Filter(b.Untimed, func(u UntimedBenchmark) bool { return u.Reason.Outcome() == outcome })
}

// validateBenchmarks returns an error if a stored benchmark could not have been measured.
func (b Benchmarking) validateBenchmarks() error {
	for _, benchmark := range b.Benchmarks {
		if err := benchmark.validate(); err != nil {
			return fmt.Errorf("the benchmark %q %w", benchmark.Name, err)
		}
	}
	return nil
}

func (b Benchmark) validate() error {
	// go test escapes what is not printable, so a name is always one field of benchstat's format.
	isEscaped := func(c rune) bool { return unicode.IsSpace(c) || !unicode.IsPrint(c) }
	switch {
	case !strings.HasPrefix(b.Name, "Benchmark") || strings.ContainsFunc(b.Name, isEscaped):
		return errors.New("has a name that go test would not print")
	case !b.Speedup.isPossible():
		return errors.New("has an impossible interval")
	case len(b.Before.Runs) == 0 || len(b.Before.Runs) != len(b.After.Runs):
		return errors.New("does not have its runs in pairs")
	case b.CPU < 1 || !b.Before.isPossible() || !b.After.isPossible():
		return errors.New("has an impossible figure")
	}
	return nil
}

func (s BenchmarkSide) isPossible() bool {
	isImpossible := func(run BenchmarkRun) bool { return !run.IsPossible() }
	return s.BenchmarkCost.isPossible() && !slices.ContainsFunc(s.Runs, isImpossible)
}

// IsPossible reports whether the run could have been measured. A benchmark may report any figures that it likes.
func (r BenchmarkRun) IsPossible() bool { return r.Iterations > 0 && r.isPossible() }

func (c BenchmarkCost) isPossible() bool {
	return !math.IsNaN(c.NsPerOp+c.BytesPerOp+c.AllocsPerOp) &&
		allPositive(c.NsPerOp) && allZeroOrPositive(c.BytesPerOp, c.AllocsPerOp)
}
