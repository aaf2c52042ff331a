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

// slowedBy is added to the example to slow its decoding by a percentage. Decoding the status waits for that share
// of the time since the last status was decoded. So the slowdown is the same on any machine, and allocates nothing.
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
// that decodes 11% slower. The real slowdown varies a little with the machine,
// so it is reported too.
func BenchmarkGate(b *testing.B) {
	for _, percent := range []int{0, 11} {
		b.Run(fmt.Sprintf("wait=%d%%", percent), func(b *testing.B) {
			tools := buildTools(b)
			dir := b.TempDir()
			writeSlowed(b, dir, 0)
			tools.run("git", "-C", dir, "init")
			tools.run("git", "-C", dir, "add", "-A")
			tools.run("git", "-C", dir, "-c", "user.name=b", "-c", "user.email=b@example.com", "commit", "-m", "base")
			writeSlowed(b, dir, percent)
			tools.gate(dir, "--time", "10ms") // warms the build cache

			var seconds, slowdowns []float64
			outcomes := map[result.Outcome]float64{}
			for b.Loop() {
				start := time.Now()
				g := tools.gate(dir, "--seed", strconv.Itoa(len(seconds)))
				seconds = append(seconds, time.Since(start).Seconds())
				slowdowns = append(slowdowns, 100*(g.Changes[0].Time.Value-1))
				outcomes[g.Outcome]++
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(seconds, 100), "longest-s")
			b.ReportMetric(percentile(slowdowns, 50), "median-slowdown-%")
			for outcome, runs := range outcomes {
				b.ReportMetric(runs, string(outcome))
			}
		})
	}
}

// writeSlowed writes the example as a module that decodes so many percent slower.
func writeSlowed(b *testing.B, dir string, percent int) {
	source, err := os.ReadFile("../examples/orders/orders.go")
	if err != nil {
		b.Fatal(err)
	}
	withStatus := strings.Replace(string(source), "Status   string", "Status   Status", 1)
	if withStatus == string(source) {
		b.Fatal("the example has no field Status to slow down")
	}
	writeFiles(b, dir, map[string]string{
		"go.mod":    "module example.com/orders\n\ngo 1.26\n",
		"orders.go": withStatus + fmt.Sprintf(slowedBy, percent),
	})
}

func (t tools) gate(dir string, flags ...string) *result.Gate {
	document, err := filepath.Abs("subject/testdata/order.json")
	if err != nil {
		t.b.Fatal(err)
	}
	args := append([]string{"-C", dir, "gate", "--base", "HEAD", "Order", document}, flags...)
	return t.resultOf(args...).Gate
}
