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
	order := readOrder(b)
	b.Run("many", func(b *testing.B) {
		reportGrowth(b, "Order", func(n int) []byte { return bytes.Repeat(order, n) })
	})
	b.Run("one", func(b *testing.B) {
		reportGrowth(b, "[]Order", func(n int) []byte { return arrayOf(order, n) })
	})
}

// BenchmarkLargeDocument runs check on one document of 20 MB, in turns with the release.
func BenchmarkLargeDocument(b *testing.B) {
	tools := buildTools(b)
	release := tools.release()
	document := arrayOf(readOrder(b), 20_000)
	dir := b.TempDir()
	writeFiles(b, dir, map[string]string{"large.json": string(document), "small.json": string(arrayOf(readOrder(b), 1))})

	// check returns the memory of the largest process as a multiple of the large document's size.
	check := func(binary, file string, flags ...string) (seconds, largest float64) {
		args := append([]string{"-C", "subject", "check", "[]Order", filepath.Join(dir, file)}, flags...)
		cmd := exec.CommandContext(b.Context(), binary, args...)
		start := time.Now()
		output, err := cmd.CombinedOutput()
		const someCandidateDiffers = 1
		if err != nil && cmd.ProcessState.ExitCode() != someCandidateDiffers {
			b.Fatalf("%s: %v\n%s", cmd, err, output)
		}
		return time.Since(start).Seconds(), largestProcess(b, cmd.ProcessState) / float64(len(document))
	}
	// These build the workers, so that neither a compiler's time nor its memory counts.
	check(release, "small.json")
	check(tools.marshalbench, "small.json")

	var times, timeRatios []float64
	var largest, largestOfRelease float64
	for b.Loop() {
		releaseSeconds, releaseMemory := check(release, "large.json")
		seconds, memory := check(tools.marshalbench, "large.json")
		times = append(times, seconds)
		timeRatios = append(timeRatios, seconds/releaseSeconds)
		largest = max(largest, memory)
		largestOfRelease = max(largestOfRelease, releaseMemory)
	}
	// segmentio makes every map with room for 64 entries, so its value alone takes six times the document's size.
	_, largestOfOthers := check(tools.marshalbench, "large.json", "--libs", "jsonv2,goccy,sonic,sonic/std,jsoniter/compat,easyjson")

	reportAtMost(b, "time/release", percentile(timeRatios, 50), 1.0/3)
	reportAtMost(b, "largest/document", largest, 12)
	reportAtMost(b, "largest-but-segmentio/document", largestOfOthers, 12)
	b.ReportMetric(largestOfRelease, "largest-of-release/document")
	b.ReportMetric(percentile(times, 50), "s")
	b.ReportMetric(0, "ns/op")
}

func readOrder(b *testing.B) []byte {
	order, err := os.ReadFile("subject/testdata/order.json")
	if err != nil {
		b.Fatal(err)
	}
	return order
}

// arrayOf returns a JSON array that has one element several times.
func arrayOf(element []byte, count int) []byte {
	elements := bytes.Join(slices.Repeat([][]byte{element}, count), []byte(","))
	return slices.Concat([]byte("["), elements, []byte("]"))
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
	run(1, "--time", "100ms") // builds the workers and links their layouts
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
