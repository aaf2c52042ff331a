//go:build unix

package audit

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/storytest"
)

// BenchmarkAudit shows how an audit with one candidate and a warm cache grows with the module:
//
//	go test ./test/audit -run '^$' -bench Audit -benchtime 3x -timeout 1h
//
// The commands take turns, so that a busy machine slows them alike, and the figures are medians.
// Memory is the peak resident size of the largest process: the command or any that it starts,
// including the compiler and the linker.
func BenchmarkAudit(b *testing.B) {
	storytest.Install(b)
	b.Setenv(build.EnvCache, b.TempDir())
	auditArgs := []string{"audit", "--libs", "goccy", "--time", "0"}
	check := &timedCommand{
		dir:  generatedModule(b, 1),
		args: []string{"check", "--libs", "goccy", "./model0.Type0", "sample.json"},
	}
	small := &timedCommand{dir: generatedModule(b, 100), args: auditArgs}
	large := &timedCommand{dir: generatedModule(b, 1000), args: auditArgs}

	check.run(b)
	small.warmUpAudit(b, 100)
	large.warmUpAudit(b, 1000)
	for b.Loop() {
		check.measure(b)
		small.measure(b)
		large.measure(b)
	}

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(check.seconds), "check-s")
	b.ReportMetric(median(small.seconds), "audit100-s")
	b.ReportMetric(median(large.seconds), "audit1000-s")
	reportRatio(b, "audit1000/check", large.seconds, check.seconds, 40)
	reportRatio(b, "time1000/time100", large.seconds, small.seconds, 12)
	reportRatio(b, "memory1000/memory100", large.peakMemory, small.peakMemory, 12)
}

func reportRatio(b *testing.B, name string, numerator, denominator []float64, target float64) {
	ratio := median(numerator) / median(denominator)
	b.ReportMetric(ratio, name)
	b.Logf("%-20s %5.1f (target: at most %g)", name, ratio, target)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// A timedCommand is a call of marshalbench, with what each of its runs took.
type timedCommand struct {
	dir     string
	args    []string
	seconds []float64
	// peakMemory is in the system's own unit, which is enough for a ratio.
	peakMemory []float64
}

func (c *timedCommand) run(b *testing.B, moreArgs ...string) *os.ProcessState {
	cmd := exec.CommandContext(b.Context(), "marshalbench", slices.Concat(c.args, moreArgs)...)
	cmd.Dir = c.dir
	out, err := cmd.CombinedOutput()
	hasFindings := c.args[0] == "check" && cmd.ProcessState.ExitCode() == 1
	if err != nil && !hasFindings {
		b.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return cmd.ProcessState
}

func (c *timedCommand) measure(b *testing.B) {
	start := time.Now()
	state := c.run(b)
	c.seconds = append(c.seconds, time.Since(start).Seconds())
	c.peakMemory = append(c.peakMemory, float64(state.SysUsage().(*syscall.Rusage).Maxrss))
}

// warmUpAudit fills the cache. It also makes sure that the audit is not quick for leaving types out.
func (c *timedCommand) warmUpAudit(b *testing.B, structCount int) {
	path := filepath.Join(b.TempDir(), "result.json")
	c.run(b, "-o", path)
	data, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	var r result.Result
	if err := json.Unmarshal(data, &r); err != nil {
		b.Fatal(err)
	}
	if r.Audit == nil || len(r.Audit.Candidates) != 1 {
		b.Fatal("the result has no audit of one candidate")
	}
	goccy := r.Audit.Candidates[0]
	if goccy.Compared < structCount {
		b.Fatalf("goccy was compared on %d of %d structs; not on %v", goccy.Compared, structCount, goccy.Uncompared)
	}
}
