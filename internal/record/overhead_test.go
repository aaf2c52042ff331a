package record_test

import (
	"os/exec"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/record"
)

// BenchmarkOverhead reports the time of a recorded run as a multiple of that of a plain go test.
func BenchmarkOverhead(b *testing.B) {
	builder, dir := openModule(b, "busy")
	for _, test := range []string{"Tiny", "Nested", "Large"} {
		plain := func() {
			cmd := exec.CommandContext(b.Context(), "go", "test", "-count=1", "-vet=off", "-run="+test)
			cmd.Dir = dir
			must(b, cmd.Run())
		}
		recorded := func() {
			report, err := builder.Record(b.Context(), record.Job{Args: []string{"-run=" + test}})
			must(b, err)
			if len(report.Uses) == 0 || len(report.Failed) > 0 {
				b.Fatalf("got %+v", report)
			}
		}
		b.Run(test, func(b *testing.B) {
			// Both are timed with a warm build cache.
			plain()
			recorded()
			var plainTime, recordedTime time.Duration
			for b.Loop() {
				plainTime += timeOf(plain)
				recordedTime += timeOf(recorded)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(plainTime.Seconds()/float64(b.N), "plain-sec/op")
			b.ReportMetric(recordedTime.Seconds()/plainTime.Seconds(), "recorded/plain")
		})
	}
}

func timeOf(run func()) time.Duration {
	start := time.Now()
	run()
	return time.Since(start)
}
