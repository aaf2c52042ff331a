package redact

import (
	"reflect"
	"testing"

	"github.com/marshalbench/marshalbench/internal/result"
)

func TestSubBenchmarksAreNumbered(t *testing.T) {
	withNames := func(pattern, first, second, third, output string) result.Benchmarking {
		return result.Benchmarking{
			BenchPattern: pattern,
			Benchmarks: []result.Benchmark{
				{Name: "BenchmarkA/" + first, CPU: 1}, {Name: "BenchmarkA/" + first, CPU: 4},
				{Name: "BenchmarkA/" + second}, {Name: "BenchmarkB"},
			},
			Untimed: []result.UntimedBenchmark{{Name: "BenchmarkA/" + third, Output: output}},
		}
	}
	got := withNames("A/alice", "alice", "alice/large", "malice", "secret")
	want := withNames("A/*", "*1", "*2", "*3", result.Redacted)
	for range 2 {
		Benchmarks(&got)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}
