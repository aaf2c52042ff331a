package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"
	psutil "github.com/shirou/gopsutil/v4/process"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"marshalbench": main})
}

// TestScripts runs the stories in testdata/script, with real builds of real libraries.
func TestScripts(t *testing.T) {
	cache, goEnv := t.TempDir(), goEnvironment(t)
	repository, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	userCache, err := os.UserCacheDir()
	if err != nil {
		userCache = cache
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			// The machine's settings come first, so that testscript's own prevail.
			env.Vars = append(os.Environ(), env.Vars...)
			for name, value := range goEnv {
				env.Setenv(name, value)
			}
			env.Setenv(build.EnvCache, cache)
			env.Setenv("MACHINE_CACHE", cmp.Or(os.Getenv(build.EnvCache), filepath.Join(userCache, "marshalbench")))
			env.Setenv("REPOSITORY", repository)
			return nil
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "cgo":
				return goEnv["CGO_ENABLED"] == "1", nil
			case "cpp":
				return os.Getenv("MARSHALBENCH_REQUIRE_CPP") != "" || hasCPP(t), nil
			}
			return false, fmt.Errorf("unknown condition %q", name)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "facts": facts, "figure": figure,
			"fingerprint": fingerprint, "fits": fits, "await": await, "no-workers": noWorkers,
		},
	})
}

// goEnvironment returns the settings that would be lost with the home directory.
func goEnvironment(t *testing.T) map[string]string {
	out, err := exec.CommandContext(t.Context(), "go", "env", "-json",
		"GOCACHE", "GOMODCACHE", "GOPATH", "GOENV", "CGO_ENABLED", "GOVERSION").Output()
	if err != nil {
		t.Fatal(err)
	}
	var env map[string]string
	if err := json.Unmarshal(out, &env); err != nil {
		t.Fatal(err)
	}
	return env
}

func hasCPP(t *testing.T) bool {
	cmd := exec.CommandContext(t.Context(), "c++", "-std=c++17", "-E", "-x", "c++", "-")
	cmd.Stdin = strings.NewReader("#include <rapidjson/document.h>\n#include <nlohmann/json.hpp>\n#include <simdjson.h>\n")
	return cmd.Run() == nil
}

// status CODE ARG... runs marshalbench and expects an exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec("marshalbench", args[1:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s, want %s", got, args[0])
	}
}

// facts FILE prints a result a line for each fact, without what varies between runs.
func facts(ts *testscript.TestScript, _ bool, args []string) {
	r, err := result.Parse([]byte(ts.ReadFile(args[0])))
	ts.Check(err)
	say := func(format string, args ...any) {
		fmt.Fprintln(ts.Stdout(), strings.TrimSpace(fmt.Sprintf(format, args...)))
	}
	say("format %d, interrupted %t", r.Format, r.Interrupted)
	for _, c := range r.Candidates {
		say("ran %s: %s %s go=%s required=%t replacement=%s engine=%s moved=%v",
			c.ID, c.Module, c.Version, c.Go, c.Required, c.Replacement, c.Engine, c.Moved)
	}
	for _, w := range r.Workloads {
		say("workload %s: %d documents, %d bytes", w.Name, w.Documents, w.Bytes)
		for _, warning := range w.Warnings {
			say("warning %s: %s", warning.Code, strings.Join(warning.Paths, " "))
		}
		for _, c := range w.Checks {
			say("check %s (%s): %s %s", c.Candidate, c.Class, c.Samples, strings.ReplaceAll(c.Reason, "\n", " "))
			for _, op := range w.Ops {
				say("verdict %s %s: %s", c.Candidate, op, c.Ops[op].Samples)
			}
			for _, f := range c.From(result.FromProbe) {
				say("hazard %s %s %s at '%s': want %s, got %s (%s) input %s not in %v",
					c.Candidate, f.Op, f.Kind, f.Path, f.Want, f.Got, f.Explanation, f.Input, f.Alternatives)
			}
			for _, f := range c.From(result.FromSample) {
				say("finding %s %s %s at '%s': want %s, got %s (%s)", c.Candidate, f.Op, f.Kind, f.Path, f.Want, f.Got, f.Explanation)
			}
		}
		for _, t := range w.Timings {
			say("timing %s %s: %d forks, %.0f allocs, size %d", t.Candidate, t.Op, len(t.Forks), t.AllocsPerOp, t.EncodedBytes)
		}
		if w.Recommendation != nil {
			say("recommends %s", w.Recommendation.Candidate)
		}
	}
}

// figure FILE LIST CANDIDATE FIELD LOW HIGH [KEY=VALUE...] expects a figure of
// a result's first workload within bounds. FIELD may be a path such as scaling.value.
func figure(ts *testscript.TestScript, _ bool, args []string) {
	var r struct{ Workloads []map[string]json.RawMessage }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &r))
	var rows []map[string]any
	ts.Check(json.Unmarshal(r.Workloads[0][args[1]], &rows))
	for _, wanted := range append([]string{"candidate=" + args[2]}, args[6:]...) {
		key, value, _ := strings.Cut(wanted, "=")
		rows = slices.DeleteFunc(rows, func(row map[string]any) bool { return fmt.Sprint(row[key]) != value })
	}
	if len(rows) != 1 {
		ts.Fatalf("%d rows match, want 1", len(rows))
	}
	var found any = rows[0]
	for key := range strings.SplitSeq(args[3], ".") {
		object, _ := found.(map[string]any)
		found = object[key]
	}
	var low, high float64
	_, err := fmt.Sscan(args[4]+" "+args[5], &low, &high)
	ts.Check(err)
	if got, ok := found.(float64); !ok || got < low || got > high {
		ts.Fatalf("got %v", found)
	}
}

// fingerprint DIR prints every path beneath a directory, with its content's hash and its time.
func fingerprint(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(filepath.WalkDir(ts.MkAbs(args[0]), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		var content []byte
		if info.Mode().IsRegular() {
			content, err = os.ReadFile(path)
		}
		fmt.Fprintf(ts.Stdout(), "%s %x %s\n", path, sha256.Sum256(content), info.ModTime())
		return err
	}))
}

// fits FILE expects plain text that fits the terminal's width.
func fits(ts *testscript.TestScript, _ bool, args []string) {
	for line := range strings.SplitSeq(ts.ReadFile(args[0]), "\n") {
		if utf8.RuneCountInString(line) > terminal.Width || line != terminal.Escape(line) {
			ts.Fatalf("too wide, or not plain: %q", line)
		}
	}
}

// await FILE waits until a file exists.
func await(ts *testscript.TestScript, _ bool, args []string) {
	eventually(ts, args[0]+" did not appear", func() bool {
		_, err := os.Stat(ts.MkAbs(args[0]))
		return err == nil
	})
}

// no-workers expects that no process is left that works in this script's directory.
func noWorkers(ts *testscript.TestScript, _ bool, _ []string) {
	eventually(ts, "a process was left behind", func() bool {
		processes, err := psutil.Processes()
		ts.Check(err)
		for _, p := range processes {
			if dir, err := p.Cwd(); err == nil && strings.HasPrefix(dir+"/", ts.Getenv("WORK")+"/") {
				return false
			}
		}
		return true
	})
}

func eventually(ts *testscript.TestScript, complaint string, done func() bool) {
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("%s", complaint)
		}
	}
}
