package calibration

import (
	"strings"
	"testing"
	"time"
)

// BenchmarkBesideRelease times whole commands with warm caches, with this tree's binary and with the release's in turns.
func BenchmarkBesideRelease(b *testing.B) {
	b.Run("bench", func(b *testing.B) {
		args := []string{"-C", "../..", "bench", "./examples/orders.Order", "examples/orders/testdata"}
		reportAtLeast(b, "times-as-fast", 1/timeBesideRelease(b, args, args), 2.5)
	})
	b.Run("suite", func(b *testing.B) {
		// The workloads that this leaves out have the same workers as otio/small.
		warmUp := strings.Fields("suite jaeger message ethrpc tidb otio/small otio/nested otio/time --time 100ms --ops decode")
		reportAtMost(b, "time/release", timeBesideRelease(b, warmUp, []string{"suite"}), 0.5)
	})
}

// timeBesideRelease returns the time of a command, divided by its time in the release.
func timeBesideRelease(b *testing.B, warmUp, args []string) float64 {
	tools := buildTools(b)
	release := tools.release()
	tools.run(tools.marshalbench, warmUp...)
	tools.run(release, warmUp...)

	var total, releaseTotal time.Duration
	for b.Loop() {
		_, took := tools.run(tools.marshalbench, args...)
		total += took
		_, took = tools.run(release, args...)
		releaseTotal += took
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(total.Seconds()/float64(b.N), "seconds")
	b.ReportMetric(releaseTotal.Seconds()/float64(b.N), "release-seconds")
	return total.Seconds() / releaseTotal.Seconds()
}
