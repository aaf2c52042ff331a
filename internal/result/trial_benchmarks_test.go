package result

import "testing"

func TestImpossibleBenchmarksAreRefused(t *testing.T) {
	valid := func() Benchmark {
		side := func() BenchmarkSide {
			cost := BenchmarkCost{NsPerOp: 10}
			return BenchmarkSide{BenchmarkCost: cost, Runs: []BenchmarkRun{{1, cost}, {1, cost}}}
		}
		return Benchmark{Name: "BenchmarkA/é", CPU: 1, Speedup: Interval{1, 0.9, 1.1}, Before: side(), After: side()}
	}
	if err := (Benchmarking{Benchmarks: []Benchmark{valid()}}).validateBenchmarks(); err != nil {
		t.Fatal(err)
	}
	for name, damage := range map[string]func(*Benchmark){
		"a second line in the name": func(b *Benchmark) { b.Name += "\nBenchmarkB" },
		"no name":                   func(b *Benchmark) { b.Name = "" },
		"no cores":                  func(b *Benchmark) { b.CPU = 0 },
		"value outside interval":    func(b *Benchmark) { b.Speedup.Value = 2 },
		"no time":                   func(b *Benchmark) { b.After.NsPerOp = 0 },
		"negative bytes in a run":   func(b *Benchmark) { b.Before.Runs[1].BytesPerOp = -1 },
		"no iterations":             func(b *Benchmark) { b.After.Runs[0].Iterations = 0 },
		"unpaired runs":             func(b *Benchmark) { b.After.Runs = b.After.Runs[:1] },
	} {
		b := valid()
		damage(&b)
		if (Benchmarking{Benchmarks: []Benchmark{b}}).validateBenchmarks() == nil {
			t.Errorf("%s is accepted", name)
		}
	}
}
