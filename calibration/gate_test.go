package calibration

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/result"
)

// slowedBy is the example with a status that waits for a share of the time since
// it was last decoded. That slows the whole call alike on any machine, and allocates nothing.
const slowedBy = `
type Status string

var epoch, last = time.Now(), time.Duration(0)

func (s *Status) UnmarshalText(text []byte) error {
	now := time.Since(epoch)
	if gap := now - last; gap < time.Millisecond {
		for time.Since(epoch) < now+gap*%d/100 {
		}
	}
	*s, last = Status(text), time.Since(epoch)
	return nil
}
`

// BenchmarkGate shows how often the gate fails code that is unchanged, and code
// that decodes 11% slower. What the wait costs varies a little with the machine,
// so the slowdown that was seen is reported.
func BenchmarkGate(b *testing.B) {
	for _, percent := range []int{0, 11} {
		b.Run(fmt.Sprintf("wait=%d%%", percent), func(b *testing.B) {
			tools, dir := buildTools(b), b.TempDir()
			writeSlowed(b, dir, 0)
			for _, args := range [][]string{{"init"}, {"add", "-A"}, {"-c", "user.name=b", "-c", "user.email=b@example.com", "commit", "-m", "base"}} {
				tools.run("git", append([]string{"-C", dir}, args...)...)
			}
			writeSlowed(b, dir, percent)
			tools.gate(dir, "--time", "10ms") // warms the build cache

			var seconds, seen []float64
			outcomes := map[result.Outcome]float64{}
			for b.Loop() {
				start := time.Now()
				g := tools.gate(dir, "--seed", strconv.Itoa(len(seconds)))
				seconds, seen = append(seconds, time.Since(start).Seconds()), append(seen, 100*(g.Changes[0].Time.Value-1))
				outcomes[g.Outcome]++
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(seconds, 100), "longest-s")
			b.ReportMetric(percentile(seen, 50), "median-slowdown-%")
			for outcome, runs := range outcomes {
				b.ReportMetric(runs, string(outcome))
			}
		})
	}
}

func writeSlowed(b *testing.B, dir string, percent int) {
	source, err := os.ReadFile("../examples/orders/orders.go")
	if err != nil {
		b.Fatal(err)
	}
	writeFiles(b, dir, map[string]string{
		"go.mod":    "module example.com/orders\n\ngo 1.26\n",
		"orders.go": strings.Replace(string(source), "Status   string", "Status   Status", 1) + fmt.Sprintf(slowedBy, percent),
	})
}

func (t tools) gate(dir string, flags ...string) *result.Gate {
	document, _ := filepath.Abs("subject/testdata/order.json")
	return t.judge(append([]string{"-C", dir, "gate", "--base", "HEAD", "Order", document}, flags...)...).Gate
}
