package benchmark

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// layoutBias is how far the times of the same code in two binaries may be apart, although its
// functions are aligned alike. Its addresses still differ, and so do those of its data.
const layoutBias = 0.03

// compare returns the benchmarks that have a speed-up, and the others.
func compare(functions []*function) ([]result.Benchmark, []result.UntimedBenchmark) {
	var timed []result.Benchmark
	var ratios []stats.Ratio
	var untimed []result.UntimedBenchmark
	for _, f := range functions {
		// Its TestMain may have run nothing.
		if len(f.records) == 0 {
			untimed = append(untimed, result.UntimedBenchmark{Package: f.pkg, Name: f.name, Reason: result.BenchmarkSkipped})
		}
		for _, r := range f.records {
			if reason, output := r.problem(); reason != "" {
				if !f.parentExplains(r) {
					untimed = append(untimed, result.UntimedBenchmark{Package: f.pkg, Name: r.name, Reason: reason, Output: output})
				}
				continue
			}
			for _, cpu := range r.timedCPUs() {
				b, ratio := comparePairs(r.pairs[cpu])
				b.Package = f.pkg
				b.Name = r.name
				b.CPU = cpu
				b.LibrariesDiffer = f.binaries[before].LacksOtherLibrary || f.binaries[after].LacksOtherLibrary
				timed = append(timed, b)
				ratios = append(ratios, ratio)
			}
		}
	}
	for i, differs := range stats.Significant(ratios) {
		timed[i].Tied = !differs
	}
	return timed, untimed
}

// parentExplains reports whether a sub-benchmark needs no entry of its own: one side never reached
// it, because a benchmark above it failed or was skipped.
// A parent's entry that leaves the trial passed never hides one that the swap keeps from running.
func (f *function) parentExplains(r *record) bool {
	return slices.ContainsFunc(f.records, func(parent *record) bool {
		reason, _ := parent.problem()
		switch {
		case reason == "" || !isWithin(r.name, parent.name):
			return false
		case r.sides[before].started() == 0:
			return reason == result.BenchmarkAlreadyFailed || r.sides[after].count[failed] == 0
		}
		return r.sides[after].started() == 0 && reason.Outcome() != result.TrialPassed
	})
}

func comparePairs(runs [2][]result.BenchmarkRun) (result.Benchmark, stats.Ratio) {
	time := func(run result.BenchmarkRun) float64 { return run.NsPerOp }
	ratio := stats.CompareTrimmed(lists.Map(runs[before], time), lists.Map(runs[after], time), layoutBias)
	return result.Benchmark{
		Speedup: result.Interval{Value: ratio.Value, Low: ratio.Low, High: ratio.High},
		Before:  summarize(runs[before], ratio.A),
		After:   summarize(runs[after], ratio.B),
	}, ratio.Ratio
}

func summarize(runs []result.BenchmarkRun, nsPerOp float64) result.BenchmarkSide {
	bytes := lists.Map(runs, func(run result.BenchmarkRun) float64 { return run.BytesPerOp })
	allocs := lists.Map(runs, func(run result.BenchmarkRun) float64 { return run.AllocsPerOp })
	cost := result.BenchmarkCost{NsPerOp: nsPerOp, BytesPerOp: stats.Median(bytes), AllocsPerOp: stats.Median(allocs)}
	return result.BenchmarkSide{BenchmarkCost: cost, Runs: runs}
}
