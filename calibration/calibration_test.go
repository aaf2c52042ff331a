// Package calibration measures how well marshalbench measures. Each iteration
// is one whole run, so give the count, on a machine with nothing else to do:
//
//	go test ./calibration -bench . -benchtime 20x -timeout 1h
package calibration

import (
	"strconv"
	"testing"

	"golang.org/x/perf/benchmath"

	"github.com/marshalbench/marshalbench/calibration/subject"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// BenchmarkDefaultRun shows how long a run takes, and how far its control is
// from the truth, which is 1.
func BenchmarkDefaultRun(b *testing.B) {
	tools := buildTools(b)
	var seconds, offClock, reach []float64
	errs, covered := map[result.Op][]float64{}, map[result.Op]float64{}
	for b.Loop() {
		w, took := tools.bench("--seed", strconv.Itoa(len(seconds)))
		e, _ := w.ControlError()
		seconds, reach = append(seconds, took.Seconds()), append(reach, 100*e)
		offClock = append(offClock, took.Seconds()-float64(len(w.Timings))) // each gets a second
		for _, op := range []result.Op{wire.Decode, wire.Encode} {
			control := w.Timing(candidate.Control(), op).Speedup
			errs[op] = append(errs[op], errorOf(control.Value))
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
	for op := range errs {
		b.ReportMetric(percentile(errs[op], 90), string(op)+"-p90-error-%")
		b.ReportMetric(covered[op], string(op)+"-covers-1")
	}
}

// BenchmarkBesideBenchstat compares identical code with itself both ways, in turns.
func BenchmarkBesideBenchstat(b *testing.B) {
	tools := buildTools(b)
	var ourErrors, theirErrors, ourSeconds, theirSeconds []float64
	var ourAlarms, theirAlarms float64
	for b.Loop() {
		values, took := tools.plain("Decode", "-test.count", "10")
		// This is benchstat's own arithmetic: medians, and the Mann-Whitney test.
		first := benchmath.NewSample(values[[2]string{"Decode", "sec/op"}], &benchmath.DefaultThresholds)
		second := benchmath.NewSample(values[[2]string{"DecodeAgain", "sec/op"}], &benchmath.DefaultThresholds)
		ratio := benchmath.AssumeNothing.Summary(first, 0.95).Center / benchmath.AssumeNothing.Summary(second, 0.95).Center
		theirErrors, theirSeconds = append(theirErrors, errorOf(ratio)), append(theirSeconds, took.Seconds())
		if c := benchmath.AssumeNothing.Compare(first, second); c.P < c.Alpha {
			theirAlarms++
		}

		w, took := tools.bench("--libs", "std", "--probes=false", "--ops", "decode", "--seed", strconv.Itoa(len(ourErrors)))
		control := w.Timing(candidate.Control(), wire.Decode).Speedup
		ourErrors, ourSeconds = append(ourErrors, errorOf(control.Value)), append(ourSeconds, took.Seconds())
		if control.Low > 1 || control.High < 1 {
			ourAlarms++
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(ourErrors, 90), "our-p90-error-%")
	b.ReportMetric(percentile(theirErrors, 90), "benchstat-p90-error-%")
	b.ReportMetric(percentile(ourSeconds, 50), "our-s")
	b.ReportMetric(percentile(theirSeconds, 50), "benchstat-s")
	b.ReportMetric(ourAlarms, "our-false-alarms")
	b.ReportMetric(theirAlarms, "benchstat-false-alarms")
}

// BenchmarkAgainstPlainLoop shows whether slices charge what one long loop does.
func BenchmarkAgainstPlainLoop(b *testing.B) {
	for _, heap := range []struct{ name, live string }{{"small", ""}, {"50MB", "1"}} {
		for _, op := range []struct{ ours, theirs string }{{"decode", "Decode"}, {"encode", "Encode"}} {
			b.Run(heap.name+"/"+op.ours, func(b *testing.B) {
				tools := buildTools(b)
				b.Setenv(subject.EnvLive, heap.live)
				var ours, theirs, ourAllocs, theirAllocs []float64
				for b.Loop() {
					values, _ := tools.plain(op.theirs+"$", "-test.benchtime", "2s")
					theirs = append(theirs, 1e9*values[[2]string{op.theirs, "sec/op"}][0])
					theirAllocs = append(theirAllocs, values[[2]string{op.theirs, "allocs/op"}][0])

					w, _ := tools.bench("--libs", "std", "--probes=false", "--ops", op.ours)
					timing := w.Timing(w.Baseline, result.Op(op.ours))
					ours, ourAllocs = append(ours, timing.NsPerOp), append(ourAllocs, timing.AllocsPerOp)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(stats.Typical(ours)/stats.Typical(theirs), "time-ratio")
				if len(ours) >= stats.MinForks {
					ratio := stats.Compare(ours, theirs)
					b.ReportMetric(ratio.Low, "time-ratio-low")
					b.ReportMetric(ratio.High, "time-ratio-high")
				}
				b.ReportMetric(percentile(ourAllocs, 50), "our-allocs")
				b.ReportMetric(percentile(theirAllocs, 50), "plain-allocs")
			})
		}
	}
}

// BenchmarkNothing shows what the harness itself adds to a call.
func BenchmarkNothing(b *testing.B) {
	tools := buildTools(b)
	var ns, allocs []float64
	for b.Loop() {
		w, _ := tools.bench("--libs", "std", "--probes=false", "--codec", "Nothing", "--ops", "encode", "--time", "200ms")
		timing := w.Timing(candidate.Parse("subject.Nothing"), wire.Encode)
		ns, allocs = append(ns, timing.NsPerOp), append(allocs, timing.AllocsPerOp)
	}
	b.ReportMetric(percentile(ns, 50), "ns/op")
	b.ReportMetric(percentile(ns, 100), "worst-ns/op")
	b.ReportMetric(percentile(allocs, 100), "worst-allocs")
}
