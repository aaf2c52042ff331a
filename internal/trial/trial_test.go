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

// TestRun uses a real test binary and the real test2json, without go test's time to link.
func TestRun(t *testing.T) {
	puppet := filepath.Join(t.TempDir(), "puppet.exe")
	goCommand(t, "test", "-c", "-vet=off", "-o", puppet, "./testdata/puppet")
	test2json := goCommand(t, "tool", "-n", "test2json")

	const ok = "pass pass pass"
	for name, c := range map[string]struct {
		// Each side acts its first entry, and then the others in turns.
		before, after []string
		want          string
	}{
		"nothing changes":                   {[]string{ok}, []string{"pass mimic pass"}, "3 passed"},
		"one cause":                         {[]string{ok}, []string{"fail other fail"}, "failure 'got 0': TestA TestC; failure 'something else': TestB; 0 passed"},
		"failed already":                    {[]string{"fail pass pass"}, []string{"fail pass pass"}, "already TestA; 2 passed"},
		"a subtest":                         {[]string{"sub pass pass"}, []string{"subfail pass pass"}, "failure 'in x': TestA/x; 2 passed"},
		"a subtest that is new":             {[]string{ok}, []string{"subfail pass pass"}, "failure 'in x': TestA/x; 2 passed"},
		"a subtest that is gone":            {[]string{"sub pass pass"}, []string{ok}, "incomplete TestA: it runs 0 subtests under the swap, and 1 without it; 2 passed"},
		"or gone from a test that failed":   {[]string{"subfail pass pass"}, []string{"fail pass pass"}, "already TestA/x; incomplete TestA: it runs 0 subtests under the swap, and 1 without it; 2 passed"},
		"a panic hides no later test":       {[]string{"sub pass pass"}, []string{"subpanic other pass"}, "crash 'panic: boom': TestA/x; failure 'something else': TestB; 1 passed"},
		"nor does one before the swap":      {[]string{"panic pass pass"}, []string{"panic other pass"}, "failure 'something else': TestB; already TestA; 1 passed"},
		"a crash outside the test":          {[]string{ok}, []string{"other goroutine pass"}, "failure 'something else': TestA; crash 'panic: far away': TestB; 1 passed"},
		"an exit":                           {[]string{ok}, []string{"pass exit pass"}, "crash 'starting': TestB; 2 passed"},
		"a crash before any test":           {[]string{ok}, []string{"init pass pass"}, "crash 'panic: in init': ; 0 passed"},
		"TestMain fails":                    {[]string{ok}, []string{"leak pass pass"}, "failure 'found a leak': ; 3 passed"},
		"and under the swap runs no test":   {[]string{"leak skip skip"}, []string{"init pass pass"}, "already ; incomplete TestA: it passed before, and did not run under the swap; 0 passed"},
		"it crashes only once":              {[]string{ok}, []string{"init pass pass", ok}, "incomplete : it failed 1 of 9 times under the swap, and 0 of 9 without it, and its tests were not compared; 0 passed"},
		"a timeout":                         {[]string{ok}, []string{"pass hang pass"}, "incomplete : it timed out under the swap, in TestB; 1 passed"},
		"a timeout before the swap":         {[]string{"pass hang pass"}, []string{"pass pass fail"}, "incomplete : it timed out before the swap, in TestB; 1 passed"},
		"a skip is no pass":                 {[]string{ok}, []string{"skip pass pass"}, "incomplete TestA: it passed before, and skips itself under the swap; 2 passed"},
		"fails once":                        {[]string{ok}, []string{"fail pass pass", ok}, "flaky TestA; 2 passed"},
		"fails now and then on both sides":  {[]string{ok, ok, "fail pass pass"}, []string{"fail pass pass", "fail pass pass", ok}, "flaky TestA; 2 passed"},
		"passes only the very first time":   {[]string{ok, "fail pass pass"}, []string{"fail pass pass"}, "flaky TestA; 2 passed"},
		"fails now and then under the swap": {[]string{ok}, []string{"fail pass pass", ok, "fail pass pass"}, "failure 'got 0': TestA; 2 passed"},
		"fails only after another test":     {[]string{ok}, []string{"spoil spoiled pass"}, "failure 'spoiled': TestB; 2 passed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runs := map[bool]int{}
			goTest := func(ctx context.Context, swapped bool, out io.Writer, args ...string) error {
				acts := map[bool][]string{false: c.before, true: c.after}[swapped]
				act := acts[0]
				if n := runs[swapped]; n > 0 && len(acts) > 1 {
					act = acts[1+(n-1)%(len(acts)-1)]
				}
				runs[swapped]++
				flags := []string{"-test.v=test2json", "-test.timeout=1m"}
				if strings.Contains(act, "hang") {
					flags = append(flags, "-test.timeout=1s")
				}
				for _, arg := range args[slices.Index(args, "puppet")+1:] {
					flags = append(flags, "-test."+arg[1:])
				}
				test := exec.CommandContext(ctx, puppet, flags...)
				test.Env = append(os.Environ(), "ACTS="+act)
				output, err := test.CombinedOutput()
				if err != nil {
					output = append(output, "\x16FAIL\tpuppet\t0.1s\n"...) // as go test does
				}
				convert := exec.CommandContext(ctx, test2json, "-p", "puppet")
				convert.Stdin, convert.Stdout = bytes.NewReader(output), out
				return errors.Join(err, convert.Run())
			}
			report, err := Run(t.Context(), Job{GoTest: goTest, Packages: []string{"puppet"}, Begin: func(string) {}, Done: func() {}})
			if got := summary(report.Tests); err != nil || got != c.want {
				t.Errorf("got  %s, %v\nwant %s", got, err, c.want)
			}
		})
	}
}

func TestABuildThatFailedAlreadyHidesNoNewError(t *testing.T) {
	before := outcomes{"p": {buildError: "./p_test.go:5:2: wrong verb"}, "q": {buildError: "q/q.go:3:1: undefined: x"}}
	for after, want := range map[string]int{
		"":                             0,
		"p_test.go:5:9: another text":  0,
		"q/q.go:3:1: undefined: x":     0,
		"./p.go:8:30: cannot use this": 1,
	} {
		if c := compare(before, outcomes{"p": {buildError: after}}); len(c.failures) != want || len(c.AlreadyFailed) != 2 {
			t.Errorf("%q: got %d broken and %d failed already, want %d and 2", after, len(c.failures), len(c.AlreadyFailed), want)
		}
	}
}

func goCommand(t *testing.T, args ...string) string {
	out, err := exec.CommandContext(t.Context(), "go", args...).Output()
	if err != nil {
		t.Fatalf("go %s: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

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
		parts = append(parts, "already "+t.Name)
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
	args, err := ParseArgs([]string{"-skip", "Slow", "-tags=db", "-args", "-c"})
	got := args.command(selection{packages: []string{"./p"}, only: []string{"TestA", "TestB"}, except: []string{"TestA"}})
	want := []string{"-json", "-count=1", "-failfast=false", "./p", "-skip", "Slow", "-tags=db", "-run=^(TestA|TestB)$", "-skip=^(TestA)$|Slow", "-args", "-c"}
	if diff := cmp.Diff(want, got); err != nil || diff != "" || args.Tags != "db" {
		t.Errorf("tags %q, %v\n%s", args.Tags, err, diff)
	}
}
