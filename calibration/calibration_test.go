// Package calibration measures the accuracy and the cost of marshalbench, on cases where the right answer is
// known. Each iteration of a benchmark is a whole run of the command, so give -benchtime as a count, and use
// a machine that has nothing else to do:
//
//	go test ./calibration -bench . -benchtime 20x -timeout 1h
package calibration

import (
	"strconv"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/calibration/subject"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// BenchmarkDefaultRun shows how long a run takes, and how far the speed-up of its control is from the
// true value, which is 1.
func BenchmarkDefaultRun(b *testing.B) {
	tools := buildTools(b)
	var seconds, offClock, reach []float64
	errors := map[result.Op][]float64{}
	covered := map[result.Op]float64{}
	for b.Loop() {
		w, took := tools.bench("--seed", strconv.Itoa(len(seconds)))
		controlError, _ := w.ControlError()
		seconds = append(seconds, took.Seconds())
		reach = append(reach, 100*controlError)
		offClock = append(offClock, took.Seconds()-float64(len(w.Timings))) // each timing takes a second
		for _, op := range []result.Op{wire.Decode, wire.Encode} {
			control := w.Timing(candidate.Control(), op).Speedup
			errors[op] = append(errors[op], percentFromOne(control.Value))
			if control.Low <= 1 && 1 <= control.High {
				covered[op]++
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(seconds, 50), "median-s")
	b.ReportMetric(percentile(seconds, 100), "longest-s")
	b.ReportMetric(percentile(offClock, 50), "median-off-clock-s")
	b.ReportMetric(percentile(offClock, 100), "longest-off-clock-s")
	b.ReportMetric(percentile(reach, 50), "median-reach-%")
	for op := range errors {
		b.ReportMetric(percentile(errors[op], 90), string(op)+"-p90-error-%")
		b.ReportMetric(covered[op], string(op)+"-covers-1")
	}
}

// BenchmarkAgainstPlainLoop compares the time and the allocations that marshalbench measures in short slices
// with those of one long loop in a hand-written benchmark.
func BenchmarkAgainstPlainLoop(b *testing.B) {
	for _, heap := range []struct{ name, live string }{{"small", ""}, {"50MB", "1"}} {
		for _, op := range []result.Op{wire.Decode, wire.Encode} {
			b.Run(heap.name+"/"+string(op), func(b *testing.B) {
				tools := buildTools(b)
				b.Setenv(subject.EnvLive, heap.live)
				compareWithPlainLoop(b, tools, op)
			})
		}
	}
}

func compareWithPlainLoop(b *testing.B, tools tools, op result.Op) {
	var ourNs, plainNs, ourAllocs, plainAllocs []float64
	for b.Loop() {
		plain := tools.plainOnce(tools.subjectTest, plainNames[op], 2*time.Second)
		plainNs = append(plainNs, 1e9*plain.seconds[0])
		plainAllocs = append(plainAllocs, plain.allocs[0])

		w, _ := tools.bench("--libs", "std", "--probes=false", "--ops", string(op))
		timing := w.Timing(w.Baseline, op)
		ourNs = append(ourNs, timing.NsPerOp)
		ourAllocs = append(ourAllocs, timing.AllocsPerOp)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(stats.Typical(ourNs)/stats.Typical(plainNs), "time-ratio")
	if len(ourNs) >= stats.MinForks {
		ratio := stats.Compare(ourNs, plainNs)
		b.ReportMetric(ratio.Low, "time-ratio-low")
		b.ReportMetric(ratio.High, "time-ratio-high")
	}
	b.ReportMetric(percentile(ourAllocs, 50), "our-allocs")
	b.ReportMetric(percentile(plainAllocs, 50), "plain-allocs")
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
