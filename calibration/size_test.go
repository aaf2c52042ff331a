package calibration

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// BenchmarkSampleSize shows how a default run grows from 10,000 documents of
// 1 kB to 100,000, and what the host takes for them.
func BenchmarkSampleSize(b *testing.B) {
	tools := buildTools(b)
	document, err := os.ReadFile("subject/testdata/order.json")
	if err != nil {
		b.Fatal(err)
	}
	run := func(documents int) (seconds, host, all float64) {
		file := filepath.Join(b.TempDir(), "orders.jsonl")
		if err := os.WriteFile(file, bytes.Repeat(document, documents), 0o644); err != nil {
			b.Fatal(err)
		}
		start := time.Now()
		host, all = peakMemory(b, exec.CommandContext(b.Context(), tools.marshalbench, "-C", "subject", "bench", "Order", file))
		return time.Since(start).Seconds(), host, all
	}
	tools.bench("--time", "1ms", "--probes=false") // warms the build cache
	for b.Loop() {
		smallTime, smallHost, smallAll := run(10_000)
		largeTime, largeHost, largeAll := run(100_000)
		b.ReportMetric(largeTime, "large-s")
		b.ReportMetric(largeTime/smallTime, "time-growth")
		b.ReportMetric(largeAll/smallAll, "memory-growth")
		b.ReportMetric(smallHost/float64(10_000*len(document)), "small-host/samples")
		b.ReportMetric(largeHost/float64(100_000*len(document)), "large-host/samples")
	}
	b.ReportMetric(0, "ns/op")
}

// peakMemory runs a command, and returns the most that it had resident, alone and with its children.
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
	for ; running.Err() == nil; time.Sleep(100 * time.Millisecond) {
		sum := resident(self)
		host = max(host, sum)
		children, _ := self.Children() // there may be none
		for _, child := range children {
			sum += resident(child)
		}
		all = max(all, sum)
	}
	if !cmd.ProcessState.Success() {
		b.Fatalf("%s: %v", cmd, context.Cause(running))
	}
	return host, all
}
