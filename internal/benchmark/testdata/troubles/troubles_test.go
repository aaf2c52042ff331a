// Package troubles has a benchmark for each way in which one can go wrong. The variable SWAPPED stands for the swap.
package troubles

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

var (
	swapped = os.Getenv("SWAPPED") == "true"
	// atExit is the exit status that TestMain adds, as a check for leaks would.
	atExit int
)

func TestMain(m *testing.M) {
	fmt.Print("starting up, without a line break")
	os.Exit(m.Run() + atExit)
}

func TestIsNotRun(*testing.T) { panic("a test was run") }

// fixed reports 100 ns before the swap, and 50 ns after it.
func fixed(b *testing.B) {
	for b.Loop() {
	}
	b.ReportMetric(100, "ns/op")
	b.ReportMetric(4, "allocs/op")
	b.ReportMetric(64, "B/op")
	if swapped {
		b.ReportMetric(50, "ns/op")
		b.ReportMetric(1, "allocs/op")
	}
}

func BenchmarkPlain(b *testing.B) { fixed(b) }

func BenchmarkPlainer(b *testing.B) { panic("the pattern was not exact") }

func BenchmarkNames(b *testing.B) {
	for _, name := range []string{"size", "size-2", "a b", "a b", "(x|y)/[z", "é\x00"} {
		b.Run(name, fixed)
	}
}

func BenchmarkNoisy(b *testing.B) {
	fmt.Println("BenchmarkNoisy 1 5 ns/op\n--- FAIL: BenchmarkNoisy\npanic: only text")
	b.Log("a note")
	fixed(b)
	fmt.Fprint(os.Stderr, strings.Repeat("x", 200_000))
}

var calls int

func BenchmarkSlowFirstCall(b *testing.B) {
	fixed(b)
	calls++
	if swapped && calls == 1 {
		b.ReportMetric(2e8, "ns/op")
	}
}

func BenchmarkFails(b *testing.B) {
	b.Run("after", func(b *testing.B) {
		if swapped {
			b.Fatal("wrong output")
		}
		fixed(b)
	})
	b.Run("both", func(b *testing.B) { b.Fatal("no database") })
	b.Run("neither", fixed)
}

func BenchmarkFailsLate(b *testing.B) {
	fixed(b)
	calls++
	if swapped && calls > 1 {
		b.Error("stale cache")
	}
}

func BenchmarkSetupFails(b *testing.B) {
	if swapped {
		b.Fatal("cannot decode the fixture")
	}
	b.Run("child", fixed)
}

func BenchmarkPanics(b *testing.B) {
	b.Run("first", fixed)
	b.Run("(second)", func(b *testing.B) {
		if swapped {
			panic("bad pointer")
		}
		fixed(b)
	})
	b.Run("third", fixed)
}

func BenchmarkExits(b *testing.B) {
	if swapped {
		os.Exit(3)
	}
	fixed(b)
}

func BenchmarkLeaks(b *testing.B) {
	fixed(b)
	if swapped {
		atExit = 1
	}
}

func BenchmarkSkips(b *testing.B) {
	b.Run("both", func(b *testing.B) { b.Skip("no network") })
	b.Run("after", func(b *testing.B) {
		if swapped {
			b.Skip("not supported")
		}
		fixed(b)
	})
	b.Run(fmt.Sprint("swapped=", swapped), fixed)
}

func BenchmarkNoTime(b *testing.B) {
	fixed(b)
	b.ReportMetric(0, "ns/op")
}

func BenchmarkShort(b *testing.B) {
	if testing.Short() {
		b.Skip("too long")
	}
	fixed(b)
}

func BenchmarkHangs(b *testing.B) {
	b.Run("stuck", func(b *testing.B) {
		for swapped {
			fmt.Println("still waiting")
			time.Sleep(10 * time.Millisecond)
		}
		fixed(b)
	})
	b.Run("next", fixed)
}
