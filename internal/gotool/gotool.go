// Package gotool runs the go command. It is the only authority on modules and
// packages, since the user's Go may be newer than the one that built this program.
package gotool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/format"
	"go/version"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/marshalbench/marshalbench/internal/process"
)

// Oldest is the oldest version of Go that can build a worker.
const Oldest = "go1.26"

// A Toolchain is a go command, with the settings that it has in the user's directory.
type Toolchain struct {
	// Version is a release such as go1.26.8.
	Version string
	// GoMod and GoWork are the files in force, or empty.
	GoMod, GoWork string
	ModCache      string
	// Flags is GOFLAGS without -mod, whose value is in ModFlag.
	Flags   []string
	ModFlag string

	path string
	env  []string
}

// Find returns the toolchain that the go command picks in dir, or the named one.
func Find(ctx context.Context, dir, name string) (Toolchain, error) {
	path, err := exec.LookPath("go")
	if err != nil {
		return Toolchain{}, errors.New("the go command is not on the PATH; marshalbench builds each candidate with it. " +
			"Install Go 1.26 or later from https://go.dev/dl")
	}
	t := Toolchain{path: path}
	if name != "" {
		t.env = []string{"GOTOOLCHAIN=" + name}
	}
	out, err := t.Run(ctx, dir, nil, "env", "-json", "GOVERSION", "GOROOT", "GOMOD", "GOWORK", "GOMODCACHE", "GOFLAGS")
	if err != nil {
		return Toolchain{}, err
	}
	var env map[string]string
	if err := json.Unmarshal(out, &env); err != nil {
		return Toolchain{}, fmt.Errorf("reading the output of go env: %w", err)
	}

	t.Version = regexp.MustCompile(`go1\.\d+(\.\d+|rc\d+|beta\d+)?`).FindString(env["GOVERSION"])
	if version.Compare(t.Version, Oldest) < 0 {
		return Toolchain{}, fmt.Errorf("%s is too old: marshalbench needs %s or later. Upgrade Go, or set GOTOOLCHAIN=%[2]s.0",
			env["GOVERSION"], Oldest)
	}
	t.ModCache = env["GOMODCACHE"]
	// Without a module GOMOD is the null device, and GOWORK can be "off".
	if filepath.Base(env["GOMOD"]) == "go.mod" {
		t.GoMod = env["GOMOD"]
	}
	if env["GOWORK"] != "off" {
		t.GoWork = env["GOWORK"]
	}
	if err := t.setFlags(env["GOFLAGS"]); err != nil {
		return Toolchain{}, err
	}

	// Stay with this toolchain, whatever the files that it is shown ask for.
	if own, err := exec.LookPath(filepath.Join(env["GOROOT"], "bin", "go")); err == nil {
		t.path, t.env = own, []string{"GOTOOLCHAIN=local", "GOROOT=" + env["GOROOT"]}
	}
	t.env = append(t.env, "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "GO111MODULE=on",
		"GOFLAGS="+strings.Join(append([]string{"-mod=readonly"}, t.Flags...), " "))
	return t, nil
}

func (t *Toolchain) setFlags(goflags string) error {
	for flag := range strings.FieldsSeq(goflags) {
		switch name, value, _ := strings.Cut(strings.TrimLeft(flag, "-"), "="); name {
		case "mod":
			t.ModFlag = value
		case "modfile", "overlay":
			return fmt.Errorf("GOFLAGS has %s, which cannot be combined with the workspace that marshalbench builds in; run without it", flag)
		default:
			t.Flags = append(t.Flags, flag)
		}
	}
	return nil
}

// Flag returns the value that GOFLAGS gives the named flag, or "".
func (t Toolchain) Flag(name string) string {
	for _, flag := range slices.Backward(t.Flags) {
		if value, ok := strings.CutPrefix(strings.TrimLeft(flag, `'"-`), name+"="); ok {
			return value
		}
	}
	return ""
}

// An Error is a go command that failed.
type Error struct {
	// Output is what it wrote to standard error, without notes on downloads.
	Output string
}

func (e *Error) Error() string { return e.Output }

// Run runs the go command in dir with further environment variables, and
// returns its standard output, also when it fails.
func (t Toolchain) Run(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	var stdout bytes.Buffer
	err := t.Stream(ctx, dir, env, &stdout, args...)
	return stdout.Bytes(), err
}

// Stream is like [Toolchain.Run], for output that is read as it comes.
func (t Toolchain) Stream(ctx context.Context, dir string, env []string, stdout io.Writer, args ...string) error {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, t.path, args...)
	// A test may leave a process behind that holds the pipes open.
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, stdout, &stderr, 5*time.Second
	cmd.Env = slices.Concat(cmd.Environ(), t.env, env)
	err := process.Run(cmd)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		output := regexp.MustCompile(`(?m)^go: downloading .*\n`).ReplaceAllString(stderr.String(), "")
		if output = strings.TrimSpace(output); output == "" {
			output = fmt.Sprintf("go %s: %v", args[0], err)
		}
		err = &Error{Output: output}
	}
	return err
}

// Format formats Go source. It falls back on the toolchain's gofmt, which may
// know syntax that is newer than this program.
func (t Toolchain) Format(ctx context.Context, source []byte) ([]byte, error) {
	formatted, err := format.Source(source)
	if err == nil {
		return formatted, nil
	}
	cmd := exec.CommandContext(ctx, filepath.Join(filepath.Dir(t.path), "gofmt"))
	cmd.Stdin = bytes.NewReader(source)
	if formatted, gofmtErr := cmd.Output(); gofmtErr == nil {
		return formatted, nil
	}
	return nil, err
}
