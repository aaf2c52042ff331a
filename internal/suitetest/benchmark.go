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

func paired(adapter, direct func() error) func(*testing.B) {
	return func(b *testing.B) {
		var ratios []float64
		for b.Loop() {
			// Turns vary in length, or collections would fall into step with them.
			calls := 10 + len(ratios)%41
			a := turn(b, adapter, calls)
			d := turn(b, direct, calls) + turn(b, direct, calls)
			a += turn(b, adapter, calls)
			ratios = append(ratios, a.Seconds()/d.Seconds())
		}
		slices.Sort(ratios)
		b.ReportMetric(ratios[len(ratios)/2], "adapter/direct")
		b.ReportMetric(0, "ns/op") // hides it
	}
}

func turn(b *testing.B, call func() error, calls int) time.Duration {
	start := time.Now()
	for range calls {
		if err := call(); err != nil {
			b.Fatal(err)
		}
	}
	return time.Since(start)
}
