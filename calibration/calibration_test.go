// Package calibration measures the accuracy and the cost of marshalbench, on cases where the right answer is
// known. Each iteration of a benchmark is a whole run of the command, so run one at a time, give -benchtime as
// a count, and use a machine that has nothing else to do:
//
//	go test ./calibration -run - -bench DefaultRun -benchtime 20x -timeout 1h
//
// A figure that has a target is printed beside it, with "met" or "MISSED".
package calibration

import (
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/calibration/subject"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// BenchmarkDefaultRun shows how far the control's speed-up is from the true value, which is 1. The true
// speed-up of goccy is not known, so that of each run is compared with the mean of all.
func BenchmarkDefaultRun(b *testing.B) {
	tools := buildTools(b)
	tools.bench() // links the layouts
	var seconds []float64
	var runs []*result.Workload
	for b.Loop() {
		w, took := tools.bench("--seed", strconv.Itoa(len(runs)))
		seconds = append(seconds, took.Seconds())
		runs = append(runs, w)
	}

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(seconds, 50), "median-s")
	b.ReportMetric(percentile(seconds, 100), "longest-s")
	isNoisy := func(warning result.Warning) bool { return warning.Code == result.Noisy }
	warned := lists.Filter(runs, func(w *result.Workload) bool { return slices.ContainsFunc(w.Warnings, isNoisy) })
	b.ReportMetric(float64(len(warned)), "noise-warnings")
	for _, op := range []result.Op{wire.Decode, wire.Encode} {
		speedupsOf := func(id candidate.ID) []result.Interval {
			return lists.Map(runs, func(w *result.Workload) result.Interval { return w.Timing(id, op).Speedup })
		}
		p90, covered := accuracy(speedupsOf(candidate.Control()), 1)
		reportAtMost(b, string(op)+"-control-p90-error-%", p90, 1.5)
		b.ReportMetric(covered, string(op)+"-control-covers-1-%")

		goccy := speedupsOf(candidate.Parse("goccy"))
		mean := stats.Typical(lists.Map(goccy, func(i result.Interval) float64 { return i.Value }))
		p90, covered = accuracy(goccy, mean)
		reportAtMost(b, string(op)+"-goccy-p90-error-%", p90, 4)
		reportAtLeast(b, string(op)+"-goccy-covers-mean-%", covered, 85)
		b.ReportMetric(100*percentile(lists.Map(goccy, result.Interval.Spread), 50), string(op)+"-goccy-interval-%")
	}
}

// accuracy returns the error at the 90th percentile, and the share of the intervals that hold the truth, in percent.
func accuracy(speedups []result.Interval, truth float64) (p90, covered float64) {
	errors := lists.Map(speedups, func(i result.Interval) float64 { return percentFromOne(i.Value / truth) })
	holding := lists.Filter(speedups, func(i result.Interval) bool { return i.Low <= truth && truth <= i.High })
	return percentile(errors, 90), 100 * float64(len(holding)) / float64(len(speedups))
}

// BenchmarkAgainstPlainLoop compares the time and the allocations that marshalbench measures in short slices
// with those of one long loop in a hand-written benchmark.
func BenchmarkAgainstPlainLoop(b *testing.B) {
	for _, loop := range []plainLoop{
		{name: "small/decode", benchmark: "Decode", op: wire.Decode},
		{name: "small/encode", benchmark: "Encode", op: wire.Encode},
		{name: "50MB/decode", benchmark: "Decode", op: wire.Decode, live: "1"},
		{name: "50MB/encode", benchmark: "Encode", op: wire.Encode, live: "1"},
		{name: "array/encode", benchmark: "EncodeArray", op: wire.Encode, isArray: true},
		{name: "collector/encode", benchmark: "Hoards", op: wire.Encode, codec: "Hoards"},
	} {
		b.Run(loop.name, func(b *testing.B) {
			tools := buildTools(b)
			b.Setenv(subject.EnvLive, loop.live)
			loop.compare(b, tools)
		})
	}
}

// A plainLoop is a hand-written benchmark, with what makes marshalbench time the same calls.
type plainLoop struct {
	name, benchmark string
	op              result.Op
	// live is the value of [subject.EnvLive]. codec is empty for encoding/json.
	live, codec string
	// isArray is set if the document has [subject.ArrayLength] orders, and not one.
	isArray bool
}

func (l plainLoop) compare(b *testing.B, tools tools) {
	flags := []string{"--libs", "std", "--probes=false", "--ops", string(l.op)}
	id := candidate.Std()
	if l.codec != "" {
		flags = append(flags, "--codec", l.codec)
		id = candidate.Parse("subject." + l.codec)
	}
	target, file := "Order", "testdata/order.json"
	if l.isArray {
		dir := b.TempDir()
		writeFiles(b, dir, map[string]string{"orders.json": string(arrayOf(readOrder(b), subject.ArrayLength))})
		target, file = "[]Order", filepath.Join(dir, "orders.json")
	}
	var ourNs, plainNs, ourAllocs, plainAllocs []float64
	for b.Loop() {
		plain := tools.plainOnce(tools.subjectTest, l.benchmark, 2*time.Second)
		plainNs = append(plainNs, 1e9*plain.seconds[0])
		plainAllocs = append(plainAllocs, plain.allocs[0])

		w, _ := tools.benchOn(target, file, append(flags, "--seed", strconv.Itoa(len(ourNs)))...)
		timing := w.Timing(id, l.op)
		ourNs = append(ourNs, timing.NsPerOp)
		ourAllocs = append(ourAllocs, timing.AllocsPerOp)
	}
	b.ReportMetric(0, "ns/op")
	ratio := stats.Typical(ourNs) / stats.Typical(plainNs)
	b.ReportMetric(ratio, "time-ratio")
	if len(ourNs) >= stats.MinForks {
		interval := stats.Compare(ourNs, plainNs)
		b.ReportMetric(interval.Low, "time-ratio-low")
		b.ReportMetric(interval.High, "time-ratio-high")
	}
	reportAtMost(b, "time-difference-%", percentFromOne(ratio), 10)
	// The testing package rounds allocations down.
	reportAtMost(b, "allocs-difference", math.Abs(math.Floor(percentile(ourAllocs, 50))-percentile(plainAllocs, 50)), 0)
}

// BenchmarkNothing times a codec that does nothing, which shows what the worker adds to each call.
func BenchmarkNothing(b *testing.B) {
	tools := buildTools(b)
	var ns, allocs []float64
	for b.Loop() {
		w, _ := tools.bench("--libs", "std", "--probes=false", "--codec", "Nothing", "--ops", "encode", "--time", "200ms")
		timing := w.Timing(candidate.Parse("subject.Nothing"), wire.Encode)
		ns = append(ns, timing.NsPerOp)
		allocs = append(allocs, timing.AllocsPerOp)
	}
	b.ReportMetric(percentile(ns, 50), "ns/op")
	b.ReportMetric(percentile(ns, 100), "worst-ns/op")
	b.ReportMetric(percentile(allocs, 100), "worst-allocs")
}
