package suitetest

import "testing"

// Overhead times a call through an adapter and the same call made directly, as
// the benchmarks name/adapter and name/direct.
func Overhead(b *testing.B, name string, adapter, direct func() error) {
	b.Run(name+"/adapter", benchmark(adapter))
	b.Run(name+"/direct", benchmark(direct))
}

func benchmark(call func() error) func(*testing.B) {
	return func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if err := call(); err != nil {
				b.Fatal(err)
			}
		}
	}
}
