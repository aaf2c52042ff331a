package benchmark_test

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/benchmark"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// TestRealBinary runs the benchmarks in testdata/troubles, which report fixed times.
func TestRealBinary(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "troubles.exe")
	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-o", binary, "./testdata/troubles")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	functions := benchmark.Functions([]string{"testdata/troubles/troubles_test.go"})
	start := func(swapped bool) benchmark.Runner {
		return func(ctx context.Context, out io.Writer, args ...string) error {
			cmd := exec.CommandContext(ctx, binary, args...)
			cmd.Env = append(cmd.Environ(), fmt.Sprint("SWAPPED=", swapped), "GOMAXPROCS=1")
			cmd.Stdout = out
			cmd.Stderr = out
			return cmd.Run()
		}
	}

	for _, c := range []struct {
		pattern, flags string
		// want has the full names of the timed benchmarks, and then "NAME REASON" for the others.
		want []string
		// output is in that of the first untimed benchmark.
		output string
	}{
		{pattern: "Plain$", want: []string{"Plain"}},
		{pattern: "Plain$", flags: "-cpu 1,3", want: []string{"Plain", "Plain-3"}},
		{pattern: "Names", want: []string{
			"Names/size", "Names/size-2", "Names/a_b", "Names/a_b#01", "Names/(x|y)/[z", `Names/é\x00`,
		}},
		{pattern: "Names/size|Noisy", flags: "-cpu=2", want: []string{"Names/size-2", "Names/size-2-2", "Noisy-2"}},
		{pattern: "Names/size", flags: "-skip /2", want: []string{"Names/size"}},
		{pattern: "Names/nothing"},
		{pattern: "SlowFirstCall", want: []string{"SlowFirstCall"}},
		{
			pattern: "Fails$/", flags: "-skip Setup -cpu 2", output: "wrong output",
			want: []string{"Fails/neither-2", "Fails/after broken", "Fails/both already-failed", "SetupFails skipped"},
		},
		{pattern: "FailsLate", flags: "-cpu 2", want: []string{"FailsLate broken"}, output: "stale cache"},
		{pattern: "SetupFails", want: []string{"SetupFails broken"}, output: "cannot decode the fixture"},
		{pattern: "Panics", want: []string{"Panics/first", "Panics/third", "Panics/(second) broken"}, output: "panic: bad pointer"},
		{pattern: "Exits", want: []string{"Exits broken"}, output: "exit status 3"},
		{pattern: "Leaks", want: []string{"Leaks broken"}, output: "exit status 1"},
		{pattern: "Skips", output: "no network", want: []string{
			"Skips/both skipped", "Skips/after only-before", "Skips/swapped=false only-before", "Skips/swapped=true only-after",
		}},
		{pattern: "NoTime", want: []string{"NoTime no-time"}},
		{pattern: "Short", flags: "-short", want: []string{"Short skipped"}, output: "too long"},
		{pattern: "Hangs", flags: "-timeout 3s", want: []string{"Hangs/next", "Hangs/stuck timed-out-after"}, output: "still waiting"},
	} {
		t.Run(c.pattern+" "+c.flags, func(t *testing.T) {
			found := mustRun(t, newJob(t, c.pattern, "-count=2 -benchtime=1x "+c.flags, functions, start))
			if diff := cmp.Diff(c.want, describe(found)); diff != "" {
				t.Fatalf("(-want +got):\n%s\n%+v", diff, found.Untimed)
			}
			if c.output != "" && !strings.Contains(found.Untimed[0].Output, c.output) {
				t.Errorf("the output is %q, want %q in it", found.Untimed[0].Output, c.output)
			}
			for _, b := range found.Benchmarks {
				got := fmt.Sprintf("%.2f %t %.0f %.0f", b.Speedup.Value, b.Tied, b.Before.BenchmarkCost, b.After.BenchmarkCost)
				if want := "2.00 false {100 64 4} {50 64 1}"; got != want {
					t.Errorf("%s has %s, want %s", b.Name, got, want)
				}
			}
		})
	}
}

func describe(found result.Benchmarking) []string {
	names := lists.Map(found.Benchmarks, result.Benchmark.FullName)
	for _, u := range found.Untimed {
		names = append(names, u.Name+" "+string(u.Reason))
	}
	var short []string
	for _, name := range names {
		short = append(short, strings.TrimPrefix(name, "Benchmark"))
	}
	return short
}
