package calibration

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"golang.org/x/perf/benchfmt"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// tools runs marshalbench and hand-written benchmarks. A command that fails ends the benchmark.
type tools struct {
	b *testing.B
	// marshalbench is the path of the command, and subjectTest that of package subject's test binary.
	marshalbench, subjectTest string
}

// buildTools builds both programs and the workers, so that no measurement includes a build.
func buildTools(b *testing.B) tools {
	dir := b.TempDir()
	t := tools{
		b:            b,
		marshalbench: filepath.Join(dir, "marshalbench.exe"),
		subjectTest:  filepath.Join(dir, "subject.test.exe"),
	}
	t.run("go", "build", "-o", t.marshalbench, "../..")
	t.run("go", "test", "-c", "-o", t.subjectTest)
	t.bench("--time", "10ms", "--codec", "Nothing")
	return t
}

// run runs a program in the directory of package subject.
func (t tools) run(name string, args ...string) (output []byte, took time.Duration) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.b.Context(), name, args...)
	cmd.Dir = "subject"
	cmd.Stderr = &stderr
	start := time.Now()
	output, err := cmd.Output()
	if err != nil {
		t.b.Fatalf("%s: %v\n%s%s", cmd, err, output, &stderr)
	}
	return output, time.Since(start)
}

// bench runs marshalbench on the 1 kB document.
func (t tools) bench(flags ...string) (*result.Workload, time.Duration) {
	return t.benchOn("Order", "testdata/order.json", flags...)
}

// benchOn runs marshalbench on a type of package subject.
func (t tools) benchOn(target, file string, flags ...string) (*result.Workload, time.Duration) {
	args := append([]string{"bench", target, file, "--format", "json"}, flags...)
	output, took := t.run(t.marshalbench, args...)
	var r result.Result
	if err := json.Unmarshal(output, &r); err != nil {
		t.b.Fatal(err)
	}
	return &r.Workloads[0], took
}

// resultOf runs marshalbench in this directory, and returns its result whatever its exit status is.
func (t tools) resultOf(args ...string) *result.Result {
	cmd := exec.CommandContext(t.b.Context(), t.marshalbench, append(args, "--format", "json")...)
	output, runErr := cmd.Output()
	var r result.Result
	if err := json.Unmarshal(output, &r); err != nil {
		t.b.Fatalf("%s: %v, %v", cmd, runErr, err)
	}
	return &r
}

// plainNames has the name of the hand-written benchmark for each operation.
var plainNames = map[result.Op]string{wire.Decode: "Decode", wire.Encode: "Encode"}

// plainRuns has what one call took in each run of a hand-written benchmark.
type plainRuns struct{ seconds, allocs []float64 }

// plain runs the hand-written benchmarks in a test binary that match a pattern, count times each. It returns
// their runs by name, without the prefix Benchmark.
func (t tools) plain(binary, pattern string, benchtime time.Duration, count int) map[string]plainRuns {
	output, _ := t.run(binary, "-test.bench", pattern, "-test.benchmem", "-test.cpu", "1",
		"-test.benchtime", benchtime.String(), "-test.count", strconv.Itoa(count))
	all := map[string]plainRuns{}
	reader := benchfmt.NewReader(bytes.NewReader(output), "")
	for reader.Scan() {
		r, ok := reader.Result().(*benchfmt.Result)
		if !ok {
			continue
		}
		seconds, _ := r.Value("sec/op")
		allocs, _ := r.Value("allocs/op")
		runs := all[r.Name.String()]
		all[r.Name.String()] = plainRuns{append(runs.seconds, seconds), append(runs.allocs, allocs)}
	}
	if len(all) == 0 {
		t.b.Fatalf("no benchmark matches %s:\n%s", pattern, output)
	}
	return all
}

// plainOnce runs one hand-written benchmark once.
func (t tools) plainOnce(binary, name string, benchtime time.Duration) plainRuns {
	return t.plain(binary, "^Benchmark"+name+"$", benchtime, 1)[name]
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
	rank := int(math.Ceil(p / 100 * float64(len(values))))
	return slices.Sorted(slices.Values(values))[rank-1]
}

// percentFromOne returns how far a ratio is from 1, in percent.
func percentFromOne(ratio float64) float64 { return 100 * math.Abs(ratio-1) }
