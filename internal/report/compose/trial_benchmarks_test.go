package compose

import (
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

func timedBenchmark(cpu int, speedup float64, tied bool) result.Benchmark {
	interval := result.Interval{Value: speedup, Low: speedup, High: speedup}
	return result.Benchmark{Package: "p", Name: "BenchmarkA", CPU: cpu, Speedup: interval, Tied: tied}
}

func TestBenchmarkConclusion(t *testing.T) {
	for want, found := range map[string]result.Benchmarking{
		"":                                      {},
		"No sub-benchmark matches --bench A/x.": {BenchPattern: "A/x"},
		"Benchmarks with the switch: 2 faster (1.20× to 3.00×), 1 slower (0.50×), 1 tied.": {
			BenchPattern: ".",
			Benchmarks: []result.Benchmark{
				timedBenchmark(1, 3, false), timedBenchmark(1, 0.5, false), timedBenchmark(1, 9, true), timedBenchmark(1, 1.2, false),
			},
		},
		"Benchmarks with the switch: 2 tied. The speed-ups in q may be far off: a library could be linked into only one side, " +
			"and what it allocates at start-up can slow even code that does no JSON.": {
			BenchPattern: ".",
			Benchmarks:   []result.Benchmark{{Package: "p", Tied: true}, {Package: "q", Tied: true, LibrariesDiffer: true}},
		},
		"1 benchmark could not be timed. The benchmarks of 2 packages could not be built.": {
			BenchPattern: ".",
			Untimed:      []result.UntimedBenchmark{{Package: "p", Name: "BenchmarkA"}, {Package: "q"}, {Package: "r"}},
		},
	} {
		if got := strings.Join(benchmarkConclusion(&result.Trial{Benchmarking: found}), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBenchmarksOnSeveralCoresAreToldApart(t *testing.T) {
	table := benchmarkTable([]result.Benchmark{timedBenchmark(1, 2, false), timedBenchmark(4, 2, false)})
	got := lists.Map(table.Rows(), func(r outline.Row) string { return r.Name().Text })
	if want := []string{"A", "A-4"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
