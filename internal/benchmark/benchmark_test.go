package benchmark_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/marshalbench/marshalbench/internal/benchmark"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
)

func newJob(t *testing.T, pattern, flags string, functions []string, start func(swapped bool) benchmark.Runner) benchmark.Job {
	t.Helper()
	parsed, err := benchmark.ParsePattern(pattern)
	if err != nil {
		t.Fatal(err)
	}
	args, err := benchmark.ParseArgs(nil, strings.Fields(flags))
	if err != nil {
		t.Fatal(err)
	}
	meter := progress.New(io.Discard)
	return benchmark.Job{Pattern: parsed, Args: args, Progress: meter, Packages: []benchmark.Package{{
		ImportPath: "example.com/p",
		Functions:  lists.Filter(functions, parsed.Matches),
		Build: func(_ context.Context, swapped bool) (benchmark.Binary, error) {
			return benchmark.Binary{Run: start(swapped)}, nil
		},
	}}}
}

func mustRun(t *testing.T, job benchmark.Job) result.Benchmarking {
	t.Helper()
	defer job.Progress.End()
	found, err := benchmark.Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// A script returns the nanoseconds that a benchmark reports in its next process, or fails.
type script func(name string, swapped bool) (ns float64)

const fails = -1

// scriptedJob returns a job whose benchmarks are named Benchmark0, Benchmark1 and so on.
func scriptedJob(t *testing.T, count int, flags string, next script) benchmark.Job {
	var functions []string
	for i := range count {
		functions = append(functions, fmt.Sprint("Benchmark", i))
	}
	return newJob(t, ".", flags, functions, func(swapped bool) benchmark.Runner {
		return func(_ context.Context, out io.Writer, args ...string) error {
			pattern := *lists.Find(args, func(arg string) bool { return strings.HasPrefix(arg, "-test.bench=") })
			name := strings.Trim(strings.TrimPrefix(pattern, "-test.bench="), "^$")
			fmt.Fprintf(out, "\x16=== RUN   %s\n%[1]s\n", name)
			ns := next(name, swapped)
			if ns == fails {
				fmt.Fprintf(out, "\x16--- FAIL: %s\n", name)
				return nil
			}
			// Another goroutine prints in the middle of the line.
			fmt.Fprint(out, strings.Repeat(fmt.Sprintf("%s-4 \tlog line\n 1000\t%f ns/op\t0 B/op\t0 allocs/op\n", name, ns), 2))
			return nil
		}
	})
}

func TestSidesTakeTurns(t *testing.T) {
	var got []string
	mustRun(t, scriptedJob(t, 2, "-count=2", func(name string, swapped bool) float64 {
		got = append(got, fmt.Sprint(strings.TrimPrefix(name, "Benchmark"), " ", swapped))
		return 1
	}))
	want := []string{"0 false", "0 true", "1 false", "1 true", "0 true", "0 false", "1 true", "1 false"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestForksFitTheBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Each of the three has 40 s.
		took := map[string]time.Duration{"Benchmark0": time.Millisecond, "Benchmark1": 1500 * time.Millisecond, "Benchmark2": time.Minute}
		found := mustRun(t, scriptedJob(t, 3, "-count=1", func(name string, _ bool) float64 {
			time.Sleep(took[name])
			return 1
		}))
		got := lists.Map(found.Benchmarks, func(b result.Benchmark) int { return len(b.After.Runs) })
		if want := []int{16, 12, 8}; !slices.Equal(got, want) {
			t.Errorf("got %v forks, want %v", got, want)
		}
	})
}

// Only the first of many benchmarks is faster. The machine drifts and stalls, the second process of
// each pair is 4% slower, and the layout of the code moves each benchmark for good by up to 2%.
func TestOnlyRealChangesShowOnANoisyMachine(t *testing.T) {
	const trials, benchmarks = 40, 20
	var withFalseAlarm, found, held int
	for seed := range uint64(trials) {
		random := rand.New(rand.NewPCG(seed, 0))
		speed := 1.0
		processes := 0
		layout := map[string]float64{}
		all := mustRun(t, scriptedJob(t, benchmarks, "-count=16", func(name string, swapped bool) float64 {
			speed *= math.Exp(0.02 * random.NormFloat64())
			ns := 1000 * speed * math.Exp(0.02*random.NormFloat64()) * (1 + 0.04*float64(processes%2))
			processes++
			if random.Float64() < 0.05 {
				ns *= 1 + 4*random.Float64()
			}
			switch {
			case swapped && name == "Benchmark0":
				ns /= 1.5
			case swapped:
				layout[name] = cmp.Or(layout[name], 0.98+0.04*random.Float64())
				ns *= layout[name]
			}
			return ns
		})).Benchmarks
		if !all[0].Tied {
			found++
		}
		if all[0].Speedup.Low <= 1.5 && 1.5 <= all[0].Speedup.High {
			held++
		}
		if slices.ContainsFunc(all[1:], func(b result.Benchmark) bool { return !b.Tied }) {
			withFalseAlarm++
		}
	}
	if withFalseAlarm > trials/20 || found < trials*9/10 || held < trials*19/20 {
		t.Errorf("of %d trials, %d had a false alarm, %d found the change, and %d had it in the interval",
			trials, withFalseAlarm, found, held)
	}
}

func TestFailuresAreCountedOnBothSides(t *testing.T) {
	for _, c := range []struct {
		before, after int // failures in 8 forks
		reason        result.UntimedReason
		outcome       result.TrialOutcome
	}{
		{0, 8, result.BenchmarkBroken, result.TrialBroken},
		{0, 2, result.BenchmarkBroken, result.TrialBroken},
		{3, 8, result.BenchmarkBroken, result.TrialBroken},
		{0, 1, result.BenchmarkFailedMoreOften, result.TrialIncomplete},
		{6, 8, result.BenchmarkFailedMoreOften, result.TrialIncomplete},
		{2, 3, result.BenchmarkAlreadyFailed, result.TrialPassed},
		{8, 8, result.BenchmarkAlreadyFailed, result.TrialPassed},
		{8, 0, result.BenchmarkAlreadyFailed, result.TrialPassed},
	} {
		left := map[bool]int{false: c.before, true: c.after}
		found := mustRun(t, scriptedJob(t, 2, "-count=8", func(name string, swapped bool) float64 {
			if name == "Benchmark0" && left[swapped] > 0 {
				left[swapped]--
				return fails
			}
			return 1
		}))
		if got, want := describe(found), []string{"1-4", "0 " + string(c.reason)}; !slices.Equal(got, want) {
			t.Errorf("%+v: got %q, want %q", c, got, want)
		}
		if got := decide.Benchmarks(found); got != c.outcome {
			t.Errorf("%+v: the outcome is %s", c, got)
		}
	}
}

func TestAHungFunctionIsNotStartedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		starts := 0
		found := mustRun(t, newJob(t, ".", "", []string{"BenchmarkX"}, func(bool) benchmark.Runner {
			return func(ctx context.Context, _ io.Writer, _ ...string) error {
				starts++
				<-ctx.Done()
				return ctx.Err()
			}
		}))
		if got, want := describe(found), []string{"X timed-out-before"}; !slices.Equal(got, want) || starts != 1 {
			t.Errorf("got %q after %d starts, want %q after 1", got, starts, want)
		}
	})
}

func TestAPackageThatDoesNotBuild(t *testing.T) {
	for side, want := range map[bool]result.UntimedReason{false: result.BenchmarkAlreadyFailed, true: result.BenchmarkBuildBroken} {
		job := scriptedJob(t, 1, "", nil)
		job.Packages[0].Build = func(_ context.Context, swapped bool) (benchmark.Binary, error) {
			if swapped == side {
				return benchmark.Binary{}, &gotool.Error{Output: "undefined: x"}
			}
			return benchmark.Binary{}, nil
		}
		found := mustRun(t, job)
		if !slices.Equal(found.Untimed, []result.UntimedBenchmark{{Package: "example.com/p", Reason: want, Output: "undefined: x"}}) {
			t.Errorf("got %+v, want %s", found.Untimed, want)
		}
		if decide.Benchmarks(found) == result.TrialPassed {
			t.Error("the benchmarks pass, although none was timed")
		}
	}
}

func TestALibraryOnOnlyOneSideIsRecorded(t *testing.T) {
	for _, lacks := range []bool{false, true} {
		job := scriptedJob(t, 1, "", func(string, bool) float64 { return 100 })
		build := job.Packages[0].Build
		job.Packages[0].Build = func(ctx context.Context, swapped bool) (benchmark.Binary, error) {
			binary, err := build(ctx, swapped)
			binary.LacksOtherLibrary = lacks && !swapped
			return binary, err
		}
		if got := mustRun(t, job).Benchmarks[0].LibrariesDiffer; got != lacks {
			t.Errorf("LibrariesDiffer is %v, want %v", got, lacks)
		}
	}
}

func TestAnInterruptionIsNoFailure(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	job := scriptedJob(t, 1, "", func(string, bool) float64 {
		cancel()
		return fails
	})
	defer job.Progress.End()
	if _, err := benchmark.Run(ctx, job); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}
