// Package benchmark runs a user's own benchmarks before and after a swap, and compares them.
//
// Each package has two test binaries, one for each side. A fork runs one benchmark function, with its
// sub-benchmarks, in a new process of one binary and then of the other. That gives one pair of times
// for each benchmark. All functions have their first fork, then all their second, and so on:
//
//	fork 1   BenchmarkA before, after   BenchmarkB before, after
//	fork 2   BenchmarkA after, before   BenchmarkB after, before
//
// So a drift of the machine's speed cancels within each pair, neither side always goes first, and a
// busy moment spoils few pairs of any one benchmark. How many forks a function gets is settled by how
// long its first one took, and never by what the times show.
package benchmark

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Job says which benchmarks to compare, and how to build them.
type Job struct {
	Pattern  Pattern
	Args     Args
	Packages []Package
	// Progress shows the stages.
	Progress *progress.Meter
}

// A Package is one of the user's packages.
type Package struct {
	ImportPath string
	// Functions names the benchmark functions that the pattern matches.
	Functions []string
	// Build builds the test binary of one side. If that does not compile, the error is a [*gotool.Error].
	Build func(ctx context.Context, swapped bool) (Binary, error)
}

// A Binary is the test binary of one side.
type Binary struct {
	Run Runner
	// LacksOtherLibrary is set if the modules that only the other side has could not be linked in.
	LacksOtherLibrary bool
}

// A Runner runs a test binary, and writes its output to out. If it fails, the error is an [*exec.ExitError].
type Runner func(ctx context.Context, out io.Writer, args ...string) error

// A side is one of the two versions of the code that are compared.
type side int

const (
	before side = iota
	after
)

// The number of forks lies between these two. It is the most with which all functions fit the budget.
const (
	minForks = 8
	maxForks = 16
	budget   = 2 * time.Minute
)

// A function is a benchmark function, with all that its forks have shown.
type function struct {
	pkg, name string
	binaries  [2]Binary // by side
	// forks is how many it gets, and took how long the first one took.
	forks int
	took  time.Duration
	// hung names the benchmarks that have timed out. They are not started again on either side.
	hung []string
	// records has the function and its sub-benchmarks, in the order in which they were first seen.
	records []*record
}

// Run builds and runs the benchmarks on both sides, and compares them.
func Run(ctx context.Context, job Job) (result.Benchmarking, error) {
	functions, unbuilt, err := job.build(ctx)
	if err != nil {
		return result.Benchmarking{}, err
	}
	if err := job.runFirstForks(ctx, functions); err != nil {
		return result.Benchmarking{}, err
	}
	if err := job.runOtherForks(ctx, functions); err != nil {
		return result.Benchmarking{}, err
	}
	timed, untimed := compare(functions)
	return result.Benchmarking{
		BenchPattern: job.Pattern.String(),
		Benchmarks:   timed,
		Untimed:      slices.Concat(unbuilt, untimed),
	}, nil
}

// build returns the functions of the packages that build on both sides, and an entry for each other package.
func (j Job) build(ctx context.Context) ([]*function, []result.UntimedBenchmark, error) {
	j.Progress.Begin(progress.Stage{Title: "building benchmarks", Total: int64(len(j.Packages))})
	var functions []*function
	var unbuilt []result.UntimedBenchmark
	for _, p := range j.Packages {
		var binaries [2]Binary
		var err error
		reason := result.BenchmarkAlreadyFailed
		binaries[before], err = p.Build(ctx, false)
		if err == nil {
			reason = result.BenchmarkBuildBroken
			binaries[after], err = p.Build(ctx, true)
		}
		j.Progress.Advance(1)
		if failure, ok := errors.AsType[*gotool.Error](err); ok {
			unbuilt = append(unbuilt, result.UntimedBenchmark{Package: p.ImportPath, Reason: reason, Output: failure.Output})
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		for _, name := range p.Functions {
			functions = append(functions, &function{pkg: p.ImportPath, name: name, binaries: binaries})
		}
	}
	return functions, unbuilt, nil
}

// runFirstForks runs each function once on each side, and settles its number of forks.
func (j Job) runFirstForks(ctx context.Context, functions []*function) error {
	j.Progress.Begin(progress.Stage{Title: "starting benchmarks", Total: int64(len(functions)), Quiet: true})
	for _, f := range functions {
		start := time.Now()
		if err := j.runFork(ctx, f, 0); err != nil {
			return err
		}
		f.took = max(time.Since(start), time.Nanosecond)
		f.forks = j.Args.forks
		if f.forks == 0 {
			share := budget / time.Duration(len(functions))
			// An even number lets each side go first equally often.
			f.forks = min(max(int(share/f.took)/2*2, minForks), maxForks)
		}
		j.Progress.Advance(1)
	}
	return nil
}

func (j Job) runOtherForks(ctx context.Context, functions []*function) error {
	var expected time.Duration
	mostForks := 0
	for _, f := range functions {
		expected += f.took * time.Duration(f.forks-1)
		mostForks = max(mostForks, f.forks)
	}
	j.Progress.Begin(progress.Stage{Title: "timing benchmarks", Total: int64(expected), Expected: expected, Quiet: true})
	for fork := 1; fork < mostForks; fork++ {
		for _, f := range functions {
			if fork >= f.forks {
				continue
			}
			if err := j.runFork(ctx, f, fork); err != nil {
				return err
			}
			j.Progress.Advance(int64(f.took))
		}
	}
	return nil
}

// runFork runs a function on both sides, one right after the other.
func (j Job) runFork(ctx context.Context, f *function, fork int) error {
	order := []side{before, after}
	if fork%2 == 1 {
		slices.Reverse(order)
	}
	var seen [2][]*observation
	for _, on := range order {
		if slices.Contains(f.hung, f.name) {
			break
		}
		var err error
		seen[on], err = j.runSide(ctx, f, on)
		if err != nil {
			return fmt.Errorf("running %s in %s: %w", f.name, f.pkg, err)
		}
	}
	f.add(seen)
	return nil
}
