package calibration

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/perf/benchfmt"

	"github.com/marshalbench/marshalbench/internal/result"
)

// tools are the two programs that are compared, built beforehand.
type tools struct {
	b                    *testing.B
	marshalbench, goTest string
}

func buildTools(b *testing.B) tools {
	dir := b.TempDir()
	t := tools{b, filepath.Join(dir, "marshalbench.exe"), filepath.Join(dir, "subject.test.exe")}
	t.run("go", "build", "-o", t.marshalbench, "../..")
	t.run("go", "test", "-c", "-o", t.goTest)
	t.bench("--time", "10ms", "--codec", "Nothing") // warms the build cache
	return t
}

func (t tools) run(name string, args ...string) (output []byte, took time.Duration) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.b.Context(), name, args...)
	cmd.Dir, cmd.Stderr = "subject", &stderr
	start := time.Now()
	output, err := cmd.Output()
	if err != nil {
		t.b.Fatalf("%s: %v\n%s%s", cmd, err, output, &stderr)
	}
	return output, time.Since(start)
}

// bench runs marshalbench on the 1 kB document.
func (t tools) bench(flags ...string) (*result.Workload, time.Duration) {
	output, took := t.run(t.marshalbench, append([]string{"bench", "Order", "testdata/order.json", "--format", "json"}, flags...)...)
	var r result.Result
	if err := json.Unmarshal(output, &r); err != nil {
		t.b.Fatal(err)
	}
	return &r.Workloads[0], took
}

// judge runs a command whose status is 1 if it finds something.
func (t tools) judge(args ...string) *result.Result {
	cmd := exec.CommandContext(t.b.Context(), t.marshalbench, append(args, "--format", "json")...)
	output, runErr := cmd.Output()
	var r result.Result
	if err := json.Unmarshal(output, &r); err != nil {
		t.b.Fatalf("%s: %v, %v", cmd, runErr, err)
	}
	return &r
}

// plain runs hand-written benchmarks, and returns their values by name and unit.
func (t tools) plain(pattern string, flags ...string) (map[[2]string][]float64, time.Duration) {
	output, took := t.run(t.goTest, append([]string{"-test.bench", pattern, "-test.benchmem", "-test.cpu", "1"}, flags...)...)
	values := map[[2]string][]float64{}
	for reader := benchfmt.NewReader(bytes.NewReader(output), ""); reader.Scan(); {
		if r, ok := reader.Result().(*benchfmt.Result); ok {
			for _, v := range r.Values {
				key := [2]string{r.Name.String(), v.Unit}
				values[key] = append(values[key], v.Value)
			}
		}
	}
	return values, took
}

func writeFiles(b *testing.B, dir string, files map[string]string) {
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			b.Fatal(err)
		}
	}
}

// percentile uses the nearest rank: the 90th of 20 values is the 18th.
func percentile(values []float64, p float64) float64 {
	return slices.Sorted(slices.Values(values))[int(math.Ceil(p/100*float64(len(values))))-1]
}

// errorOf returns in percent how far a ratio of identical code is from 1.
func errorOf(ratio float64) float64 { return 100 * math.Abs(ratio-1) }
