package suitetest

import (
	"slices"
	"testing"
	"time"
)

// Overhead times a call through an adapter and the same call made directly, as
// the benchmarks name/adapter and name/direct. A busy machine drifts between
// the two by more than they differ, so name/paired also reports their ratio
// over short, alternating turns.
func Overhead(b *testing.B, name string, adapter, direct func() error) {
	b.Run(name+"/adapter", alone(adapter))
	b.Run(name+"/direct", alone(direct))
	b.Run(name+"/paired", paired(adapter, direct))
}

func alone(call func() error) func(*testing.B) {
	return func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if err := call(); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// paired returns a benchmark that reports the median ratio of the two calls' times.
func paired(adapter, direct func() error) func(*testing.B) {
	return func(b *testing.B) {
		var ratios []float64
		for b.Loop() {
			// Turns vary in length, or collections would fall into step with them.
			calls := 10 + len(ratios)%41
			// In the order adapter, direct, direct, adapter, a steady drift cancels.
			adapterTime := turn(b, adapter, calls)
			directTime := turn(b, direct, calls)
			directTime += turn(b, direct, calls)
			adapterTime += turn(b, adapter, calls)
			ratios = append(ratios, adapterTime.Seconds()/directTime.Seconds())
		}
		slices.Sort(ratios)
		b.ReportMetric(ratios[len(ratios)/2], "adapter/direct")
		b.ReportMetric(0, "ns/op") // zero leaves it out of the output
	}
}

// turn returns the time of a number of calls.
func turn(b *testing.B, call func() error, calls int) time.Duration {
	start := time.Now()
	for range calls {
		if err := call(); err != nil {
			b.Fatal(err)
		}
	}
	return time.Since(start)
}
