package calibration

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// BenchmarkMemoryFlag shows by how much --memory lengthens a default run.
func BenchmarkMemoryFlag(b *testing.B) {
	for _, run := range []struct {
		name string
		args []string
	}{
		{"1kB", []string{"bench", "Order", "testdata/order.json"}},
		{"tidb", []string{"suite", "tidb"}},
	} {
		b.Run(run.name, func(b *testing.B) {
			tools := buildTools(b)
			// This builds the workers and links their layouts.
			tools.run(tools.marshalbench, append(run.args, "--time", "100ms")...)
			var added []float64
			for b.Loop() {
				_, without := tools.run(tools.marshalbench, run.args...)
				_, with := tools.run(tools.marshalbench, append(run.args, "--memory")...)
				added = append(added, 100*(with.Seconds()/without.Seconds()-1))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(added, 50), "added-%")
		})
	}
}

// BenchmarkScaling shows how encoding/json scales to two goroutines on two cores, with and without a mutex.
func BenchmarkScaling(b *testing.B) {
	tools := buildTools(b)
	scaling := map[string][]float64{}
	for b.Loop() {
		w, _ := tools.bench("--libs", "std", "--probes=false", "--codec", "Locked", "--ops", "decode",
			"--goroutines", "2", "--cpu", "2")
		for _, id := range []string{"std", "subject.Locked"} {
			scaling[id] = append(scaling[id], w.Timing(candidate.Parse(id), wire.Decode).Scaling.Value)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(scaling["std"], 50), "std-scaling")
	b.ReportMetric(percentile(scaling["subject.Locked"], 50), "locked-scaling")
	b.ReportMetric(percentile(scaling["subject.Locked"], 100), "locked-best-scaling")
}

// BenchmarkFirstCall shows the start-up cost that is reported for a codec whose first call takes 50 ms more.
func BenchmarkFirstCall(b *testing.B) {
	tools := buildTools(b)
	var found []float64
	for b.Loop() {
		w, _ := tools.bench("--libs", "std", "--probes=false", "--codec", "Compiles", "--ops", "decode", "--time", "10ms")
		found = append(found, w.Startup[1].ExtraNs/1e6)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(found, 50), "found-ms")
}
