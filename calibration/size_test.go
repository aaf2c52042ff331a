package calibration

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// BenchmarkSampleSize shows how the time and the memory of a default run grow from 10,000 orders of 1 kB to
// 100,000, as many documents and as one.
func BenchmarkSampleSize(b *testing.B) {
	order, err := os.ReadFile("subject/testdata/order.json")
	if err != nil {
		b.Fatal(err)
	}
	b.Run("many", func(b *testing.B) {
		reportGrowth(b, "Order", func(n int) []byte { return bytes.Repeat(order, n) })
	})
	b.Run("one", func(b *testing.B) {
		reportGrowth(b, "[]Order", func(n int) []byte {
			elements := bytes.Join(slices.Repeat([][]byte{order}, n), []byte(","))
			return slices.Concat([]byte("["), elements, []byte("]"))
		})
	})
}

func reportGrowth(b *testing.B, target string, sample func(orders int) []byte) {
	tools := buildTools(b)
	// run returns the host's peak memory as a multiple of the sample's size, and that of all processes in bytes.
	run := func(orders int, flags ...string) (seconds, host, all float64) {
		file := filepath.Join(b.TempDir(), "orders.json")
		content := sample(orders)
		if err := os.WriteFile(file, content, 0o644); err != nil {
			b.Fatal(err)
		}
		args := append([]string{"-C", "subject", "bench", target, file}, flags...)
		start := time.Now()
		host, all = peakMemory(b, exec.CommandContext(b.Context(), tools.marshalbench, args...))
		return time.Since(start).Seconds(), host / float64(len(content)), all
	}
	run(1, "--time", "1ms", "--probes=false") // warms the build cache
	for b.Loop() {
		smallTime, smallHost, smallAll := run(10_000)
		largeTime, largeHost, largeAll := run(100_000)
		b.ReportMetric(largeTime, "large-s")
		b.ReportMetric(largeAll/1e6, "large-MB")
		b.ReportMetric(largeTime/smallTime, "time-growth")
		b.ReportMetric(largeAll/smallAll, "memory-growth")
		b.ReportMetric(smallHost, "small-host/samples")
		b.ReportMetric(largeHost, "large-host/samples")
	}
	b.ReportMetric(0, "ns/op")
}

// peakMemory runs a command, and returns its peak resident memory, alone and with its children.
func peakMemory(b *testing.B, cmd *exec.Cmd) (host, all float64) {
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	running, ended := context.WithCancelCause(b.Context())
	go func() { ended(cmd.Wait()) }()
	resident := func(p *process.Process) float64 {
		if memory, err := p.MemoryInfo(); err == nil {
			return float64(memory.RSS)
		}
		return 0 // it has just ended
	}
	self := &process.Process{Pid: int32(cmd.Process.Pid)}
	for running.Err() == nil {
		sum := resident(self)
		host = max(host, sum)
		children, _ := self.Children() // there may be none
		for _, child := range children {
			sum += resident(child)
		}
		all = max(all, sum)
		time.Sleep(100 * time.Millisecond)
	}
	if !cmd.ProcessState.Success() {
		b.Fatalf("%s: %v", cmd, context.Cause(running))
	}
	return host, all
}
