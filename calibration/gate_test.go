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
	if gap := now - last; gap < 200*time.Microsecond {
		for time.Since(epoch) < now+gap*%d/100 {
		}
	}
	*s, last = Status(text), time.Since(epoch)
	return nil
}
`

// unrelated is added to the example as an edit that decoding never runs, but that moves the code after it.
const unrelated = `
func init() {
	if time.Now().Year() < 2000 {
		println("the clock is wrong")
	}
}
`

// BenchmarkGate shows how often the gate fails code that is unchanged, code that has only moved, and code
// that decodes 6% slower. The real slowdown varies a little with the machine, so it is reported too.
func BenchmarkGate(b *testing.B) {
	for _, edit := range []struct {
		name, library string
		percent       int
		added         string
	}{
		{name: "unchanged", library: "std"},
		{name: "moved", library: "goccy", added: unrelated},
		{name: "slower", library: "std", percent: 6, added: unrelated},
	} {
		b.Run(edit.name, func(b *testing.B) {
			tools := buildTools(b)
			dir := b.TempDir()
			writeSlowed(b, dir, 0, "")
			tools.run("git", "-C", dir, "init")
			tools.run("git", "-C", dir, "add", "-A")
			tools.run("git", "-C", dir, "-c", "user.name=b", "-c", "user.email=b@example.com", "commit", "-m", "base")
			writeSlowed(b, dir, edit.percent, edit.added)
			flags := []string{"--libs", edit.library, "--threshold", "3%"}
			tools.gate(dir, flags...) // warms the build cache

			var seconds, slowdowns []float64
			outcomes := map[result.Outcome]float64{}
			for b.Loop() {
				start := time.Now()
				g := tools.gate(dir, append(flags, "--seed", strconv.Itoa(len(seconds)))...)
				seconds = append(seconds, time.Since(start).Seconds())
				slowdowns = append(slowdowns, 100*(g.Changes[0].Time.Value-1))
				outcomes[g.Outcome]++
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(seconds, 50), "median-s")
			b.ReportMetric(percentile(slowdowns, 50), "median-slowdown-%")
			var failed float64
			for outcome, runs := range outcomes {
				b.ReportMetric(runs, string(outcome))
				if outcome.Fails() {
					failed += 100 * runs / float64(len(seconds))
				}
			}
			if edit.percent > 0 {
				reportAtLeast(b, "failed-%", failed, 90)
			} else {
				reportAtMost(b, "failed-%", failed, 0)
			}
		})
	}
}

// writeSlowed writes the example as a module that decodes so many percent slower, with some code added.
func writeSlowed(b *testing.B, dir string, percent int, added string) {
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
		"orders.go": withStatus + fmt.Sprintf(slowedBy, percent) + added,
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
