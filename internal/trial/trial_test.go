package trial

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/result"
)

// TestRun uses a real test binary and the real test2json. It builds the binary
// once, and not through go test in each run, to save the time for linking.
func TestRun(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "scripted.exe")
	goCommand(t, "test", "-c", "-vet=off", "-o", binary, "./testdata/scripted")
	test2json := goCommand(t, "tool", "-n", "test2json")

	const allPass = "pass pass pass"
	tests := map[string]struct {
		before, after []string // see fakeGoTest.scripts
		want          string
	}{
		"nothing changes": {
			before: []string{allPass},
			after:  []string{"pass mimic pass"},
			want:   "3 passed",
		},
		"one cause": {
			before: []string{allPass},
			after:  []string{"fail other fail"},
			want:   "failure 'got 0': TestA TestC; failure 'something else': TestB; 0 passed",
		},
		"failed already": {
			before: []string{"fail pass pass"},
			after:  []string{"fail pass pass"},
			want:   "already TestA; 2 passed",
		},
		"fails on both sides, but differently": {
			before: []string{"fail pass pass"},
			after:  []string{"other pass pass"},
			want:   "already TestA, then something else; 2 passed",
		},
		"flaky, and always fails under the swap": {
			before: []string{"other pass pass", "other pass pass", allPass, allPass},
			after:  []string{"other pass pass", "other pass pass", "other pass pass", "fail pass pass"},
			want:   "failure 'got 0': TestA; 2 passed",
		},
		"fails on both sides, but only after another test": {
			before: []string{"spoil spoiled pass"},
			after:  []string{"spoil spoiled pass"},
			want:   "flaky TestB; 2 passed",
		},
		"a subtest": {
			before: []string{"sub pass pass"},
			after:  []string{"subfail pass pass"},
			want:   "failure 'in x': TestA/x; 2 passed",
		},
		"a subtest that is new": {
			before: []string{allPass},
			after:  []string{"subfail pass pass"},
			want:   "failure 'in x': TestA/x; 2 passed",
		},
		"a subtest that is gone": {
			before: []string{"sub pass pass"},
			after:  []string{allPass},
			want:   "incomplete TestA: it runs 0 subtests under the swap, and 1 without it; 2 passed",
		},
		"a subtest that is gone from a test that failed": {
			before: []string{"subfail pass pass"},
			after:  []string{"fail pass pass"},
			want:   "already TestA/x; incomplete TestA: it runs 0 subtests under the swap, and 1 without it; 2 passed",
		},
		"a panic hides no later test": {
			before: []string{"sub pass pass"},
			after:  []string{"subpanic other pass"},
			want:   "crash 'panic: boom': TestA/x; failure 'something else': TestB; 1 passed",
		},
		"a panic before the swap hides no later test": {
			before: []string{"panic pass pass"},
			after:  []string{"panic other pass"},
			want:   "failure 'something else': TestB; already TestA; 1 passed",
		},
		"a crash outside the test": {
			before: []string{allPass},
			after:  []string{"other goroutine pass"},
			want:   "failure 'something else': TestA; crash 'panic: far away': TestB; 1 passed",
		},
		"an exit": {
			before: []string{allPass},
			after:  []string{"pass exit pass"},
			want:   "crash 'starting': TestB; 2 passed",
		},
		"a crash before any test": {
			before: []string{allPass},
			after:  []string{"init pass pass"},
			want:   "crash 'panic: in init': ; 0 passed",
		},
		"TestMain fails": {
			before: []string{allPass},
			after:  []string{"leak pass pass"},
			want:   "failure 'found a leak': ; 3 passed",
		},
		"TestMain fails before, and no test runs under the swap": {
			before: []string{"leak skip skip"},
			after:  []string{"init pass pass"},
			want: "already , then panic: in init; " +
				"incomplete TestA: it passed before, and did not run under the swap; 0 passed",
		},
		"a package crashes only once": {
			before: []string{allPass},
			after:  []string{"init pass pass", allPass},
			want: "incomplete : it failed 1 of 9 times under the swap, and 0 of 9 without it, " +
				"and its tests were not compared; 0 passed",
		},
		"a timeout": {
			before: []string{allPass},
			after:  []string{"pass hang pass"},
			want:   "incomplete : it timed out under the swap, in TestB; 1 passed",
		},
		"a timeout before the swap": {
			before: []string{"pass hang pass"},
			after:  []string{"pass pass fail"},
			want:   "incomplete : it timed out before the swap, in TestB; 1 passed",
		},
		"a skip is no pass": {
			before: []string{allPass},
			after:  []string{"skip pass pass"},
			want:   "incomplete TestA: it passed before, and skips itself under the swap; 2 passed",
		},
		"fails once": {
			before: []string{allPass},
			after:  []string{"fail pass pass", allPass},
			want:   "flaky TestA; 2 passed",
		},
		"fails now and then on both sides": {
			before: []string{allPass, allPass, "fail pass pass"},
			after:  []string{"fail pass pass", "fail pass pass", allPass},
			want:   "flaky TestA; 2 passed",
		},
		"passes only the very first time": {
			before: []string{allPass, "fail pass pass"},
			after:  []string{"fail pass pass"},
			want:   "flaky TestA; 2 passed",
		},
		"fails now and then under the swap": {
			before: []string{allPass},
			after:  []string{"fail pass pass", allPass, "fail pass pass"},
			want:   "failure 'got 0': TestA; 2 passed",
		},
		"fails only after another test": {
			before: []string{allPass},
			after:  []string{"spoil spoiled pass"},
			want:   "failure 'spoiled': TestB; 2 passed",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			fake := &fakeGoTest{
				binary:    binary,
				test2json: test2json,
				scripts:   map[side][]string{beforeSwap: test.before, underSwap: test.after},
				runs:      map[side]int{},
			}
			job := newJob(fake.run, "scripted")
			report, err := Run(t.Context(), job)
			if got := summary(report.Tests); err != nil || got != test.want {
				t.Errorf("got  %s, %v\nwant %s", got, err, test.want)
			}
		})
	}
}

func newJob(goTest func(context.Context, bool, io.Writer, ...string) error, packages ...string) Job {
	return Job{
		GoTest: goTest, Packages: packages,
		Locate: func(pkg, file string) string { return pkg + "/" + file },
		Begin:  func(string) {}, Done: func() {},
	}
}

// A fakeGoTest does what go test -json would do for the package testdata/scripted.
type fakeGoTest struct {
	binary, test2json string
	// scripts says what the three tests do. The first run on a side follows its
	// first script. Later runs cycle through the other scripts, if there are any.
	scripts map[side][]string
	runs    map[side]int
}

func (f *fakeGoTest) nextScript(on side) string {
	scripts, run := f.scripts[on], f.runs[on]
	f.runs[on]++
	if run == 0 || len(scripts) == 1 {
		return scripts[0]
	}
	later := scripts[1:]
	return later[(run-1)%len(later)]
}

func (f *fakeGoTest) run(ctx context.Context, swapped bool, out io.Writer, args ...string) error {
	script := f.nextScript(side(swapped))
	flags := []string{"-test.v=test2json", "-test.timeout=1m"}
	if strings.Contains(script, "hang") {
		flags = append(flags, "-test.timeout=1s")
	}
	for _, arg := range args[slices.Index(args, "scripted")+1:] {
		flags = append(flags, "-test."+strings.TrimPrefix(arg, "-"))
	}
	test := exec.CommandContext(ctx, f.binary, flags...)
	test.Env = append(os.Environ(), "SCRIPT="+script)
	output, err := test.CombinedOutput()
	if err != nil {
		output = append(output, "\x16FAIL\tscripted\t0.1s\n"...) // as go test does
	}
	convert := exec.CommandContext(ctx, f.test2json, "-p", "scripted")
	convert.Stdin = bytes.NewReader(output)
	convert.Stdout = out
	return errors.Join(err, convert.Run())
}

func TestABuildThatFailedAlreadyHidesNoNewError(t *testing.T) {
	before := runResult{
		"p": {buildError: "./p_test.go:5:2: wrong verb"},
		"q": {buildError: "q/q.go:3:1: undefined: x"},
	}
	for errorAfter, wantBroken := range map[string]int{
		"":                             0,
		"p_test.go:5:9: another text":  0,
		"q/q.go:3:1: undefined: x":     0,
		"./p.go:8:30: cannot use this": 1,
	} {
		c := compare(before, runResult{"p": {buildError: errorAfter}})
		if len(c.broken) != wantBroken || len(c.alreadyFailed) != 2 {
			t.Errorf("%q: got %d broken and %d failed already, want %d and 2",
				errorAfter, len(c.broken), len(c.alreadyFailed), wantBroken)
		}
	}
}

func TestFailuresWithoutAMessageAreOneCause(t *testing.T) {
	failing := func(name, output string) failure {
		return failure{Test: result.Test{Package: "p", Name: name, Output: output}, kind: result.TestFails}
	}
	causes := groupByCause([]failure{
		failing("TestA", ""),
		failing("TestB", "42"), // a message that is nothing but a value
		failing("TestC", "    p_test.go:9: "),
	})
	const want = "failure 'it fails without a message': TestA TestC; failure '42': TestB; 0 passed"
	if got := summary(result.Tests{Broken: causes}); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func goCommand(t *testing.T, args ...string) string {
	out, err := exec.CommandContext(t.Context(), "go", args...).Output()
	if err != nil {
		t.Fatalf("go %s: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

// summary puts the tests of a report on one line.
func summary(tests result.Tests) string {
	var parts []string
	for _, c := range tests.Broken {
		var names []string
		for _, t := range c.Tests {
			names = append(names, t.Name)
		}
		parts = append(parts, fmt.Sprintf("%s '%s': %s", c.Kind, c.Message, strings.Join(names, " ")))
	}
	for _, t := range tests.AlreadyFailed {
		parts = append(parts, strings.TrimSuffix("already "+t.Name+", then "+t.MessageUnderSwap, ", then "))
	}
	for _, t := range tests.Flaky {
		parts = append(parts, "flaky "+t.Name)
	}
	for _, t := range tests.Incomplete {
		parts = append(parts, "incomplete "+t.Name+": "+t.Note)
	}
	return strings.Join(append(parts, fmt.Sprint(tests.Passed, " passed")), "; ")
}

func TestOwnFlagsGoBeforeThoseOfTheTestBinary(t *testing.T) {
	args, err := ParseArgs([]string{"-tags", "a", "-skip", "Slow", "-tags=db", "-args", "-c"})
	got := args.goTestArgs(selection{packages: []string{"./p"}, only: []string{"TestA", "TestB"}, except: []string{"TestA"}})
	want := []string{
		"-json", "-count=1", "-failfast=false", "./p", "-skip", "Slow",
		"-run=^(TestA|TestB)$", "-skip=^(TestA)$|Slow", "-args", "-c",
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" || args.Tags != "db" {
		t.Errorf("tags %q, %v\n%s", args.Tags, err, diff)
	}
}
