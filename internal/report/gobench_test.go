package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchproc"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// readBench returns the times in the text by a projection, with benchstat's own reader.
func readBench(t *testing.T, text, projection string) (keys []string, times map[string][]float64) {
	t.Helper()
	by, err := new(benchproc.ProjectionParser).Parse(projection, nil)
	if err != nil {
		t.Fatal(err)
	}
	times = map[string][]float64{}
	for r := benchfmt.NewReader(strings.NewReader(text), "result.bench"); r.Scan(); {
		switch record := r.Result().(type) {
		case *benchfmt.SyntaxError:
			t.Error(record)
		case *benchfmt.Result:
			key := by.Project(record).StringValues()
			seconds, _ := record.Value("sec/op")
			keys = append(keys, key)
			times[key] = append(times[key], 1e9*seconds)
		}
	}
	return lists.Distinct(keys), times
}

func TestBenchstatGetsEveryFork(t *testing.T) {
	r := fixture(t, "costs")
	keys, times := readBench(t, render(t, "gobench", r), ".name /candidate /gomaxprocs /goroutines")
	if len(keys) != len(r.Workloads[0].Timings) {
		t.Errorf("got %d benchmarks for %d timings", len(keys), len(r.Workloads[0].Timings))
	}
	for _, timing := range r.Workloads[0].Timings {
		key := fmt.Sprintf("%s%s %s %d", strings.ToUpper(string(timing.Op[:1])), timing.Op[1:], timing.Candidate, timing.CPU)
		if timing.Goroutines > 1 {
			key += fmt.Sprint(" ", timing.Goroutines)
		}
		if !slices.EqualFunc(times[key], timing.Forks, func(a, b float64) bool { return math.Abs(a-b) < 0.01 }) {
			t.Errorf("%s: got %v, want %v", key, times[key], timing.Forks)
		}
	}
}

func TestBenchstatMeetsTheBaselineFirst(t *testing.T) {
	for name, want := range map[string]string{"bench": "std", "suite": "std", "gate": "goccy@base"} {
		if keys, _ := readBench(t, render(t, "gobench", fixture(t, name)), "/candidate"); keys[0] != want {
			t.Errorf("%s: got %q", name, keys)
		}
	}
}
