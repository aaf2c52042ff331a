package storytest

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"
	psutil "github.com/shirou/gopsutil/v4/process"

	"github.com/marshalbench/marshalbench/internal/terminal"
)

// A command is a script command as testscript calls it. It is negated if its line starts with "!".
type command = func(ts *testscript.TestScript, negated bool, args []string)

func commands() map[string]command {
	return map[string]command{
		"await":       newCommand(await, 1),
		"facts":       newCommand(facts, 1),
		"figure":      newCommand(figure, 6),
		"fingerprint": newCommand(fingerprint, 1),
		"fits":        newCommand(fits, 1),
		"no-workers":  newCommand(noWorkers, 0),
		"nowhere":     newCommand(nowhere, 2),
		"protoc":      newCommand(protoc, 2),
		"status":      newCommand(status, 1),
	}
}

// newCommand returns a command that needs at least minArgs arguments, and cannot be negated.
func newCommand(run func(*testscript.TestScript, []string), minArgs int) command {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command cannot be negated")
		}
		if len(args) < minArgs {
			ts.Fatalf("got %d arguments, want at least %d", len(args), minArgs)
		}
		run(ts, args)
	}
}

// status runs marshalbench and expects an exit status.
//
//	status CODE ARG...
func status(ts *testscript.TestScript, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec("marshalbench", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("got exit status %d, want %d", got, want)
	}
}

// figure expects a number in a stored result to lie between LOW and HIGH. LIST is a list in the first
// workload, such as timings. CANDIDATE and the KEY=VALUE pairs must pick exactly one row of it. FIELD is
// a field of that row, or a path such as scaling.value.
//
//	figure FILE LIST CANDIDATE FIELD LOW HIGH [KEY=VALUE...]
func figure(ts *testscript.TestScript, args []string) {
	file, list, candidate, field := args[0], args[1], args[2], args[3]
	low, err := strconv.ParseFloat(args[4], 64)
	ts.Check(err)
	high, err := strconv.ParseFloat(args[5], 64)
	ts.Check(err)

	var r struct{ Workloads []map[string]json.RawMessage }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(file)), &r))
	var rows []map[string]any
	ts.Check(json.Unmarshal(r.Workloads[0][list], &rows))
	for _, pair := range append([]string{"candidate=" + candidate}, args[6:]...) {
		key, value, _ := strings.Cut(pair, "=")
		rows = slices.DeleteFunc(rows, func(row map[string]any) bool { return fmt.Sprint(row[key]) != value })
	}
	if len(rows) != 1 {
		ts.Fatalf("%d rows match, want 1", len(rows))
	}

	var found any = rows[0]
	for key := range strings.SplitSeq(field, ".") {
		object, _ := found.(map[string]any)
		found = object[key]
	}
	if got, ok := found.(float64); !ok || got < low || got > high {
		ts.Fatalf("%s is %v, want a number from %v to %v", field, found, low, high)
	}
}

// fingerprint prints every path beneath a directory, with the hash of its content and the time of its last
// change. Stories compare two fingerprints to show that nothing was written there.
//
//	fingerprint DIR
func fingerprint(ts *testscript.TestScript, args []string) {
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

// nowhere expects that no file beneath the directories contains a text.
//
//	nowhere TEXT DIR...
func nowhere(ts *testscript.TestScript, args []string) {
	for _, dir := range args[1:] {
		ts.Check(filepath.WalkDir(ts.MkAbs(dir), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && strings.Contains(ts.ReadFile(path), args[0]) {
				return fmt.Errorf("%s contains %s", path, args[0])
			}
			return err
		}))
	}
}

// fits expects text that has no control characters and fits the terminal's width.
//
//	fits FILE
func fits(ts *testscript.TestScript, args []string) {
	for line := range strings.SplitSeq(ts.ReadFile(args[0]), "\n") {
		if line != terminal.Escape(line) {
			ts.Fatalf("not plain text: %q", line)
		}
		if utf8.RuneCountInString(line) > terminal.Width {
			ts.Fatalf("wider than %d columns: %q", terminal.Width, line)
		}
	}
}

// await waits until a file exists.
//
//	await FILE
func await(ts *testscript.TestScript, args []string) {
	waitUntil(ts, args[0]+" did not appear", func() bool {
		_, err := os.Stat(ts.MkAbs(args[0]))
		return err == nil
	})
}

// noWorkers waits until no process has its working directory beneath $WORK.
//
//	no-workers
func noWorkers(ts *testscript.TestScript, _ []string) {
	waitUntil(ts, "a process was left behind", func() bool {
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

// waitUntil fails the story with the message if done is still false after three minutes.
func waitUntil(ts *testscript.TestScript, message string, done func() bool) {
	deadline := time.Now().Add(3 * time.Minute)
	for !done() {
		if time.Now().After(deadline) {
			ts.Fatalf("%s", message)
		}
		time.Sleep(20 * time.Millisecond)
	}
}
