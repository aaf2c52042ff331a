// Package gotool runs the go command.
//
// [Find] asks the go command which toolchain and settings apply in the user's
// directory, and returns a [Toolchain] that keeps to them wherever it is run
// later. Questions about modules and packages go to that command, and not to a
// library, because the user's Go may be newer than the one that built this program.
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

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/process"
)

// A Toolchain is a go command, with the settings that it has in the user's directory.
type Toolchain struct {
	// Version is a release such as go1.26.8.
	Version string
	// Root is its GOROOT.
	Root string
	// GoMod and GoWork are the files in force, or empty.
	GoMod, GoWork string
	// ModCache is the directory of the module cache.
	ModCache string
	// Flags are the flags in GOFLAGS, without their quotes. -mod is left out, and its value is in ModFlag.
	Flags   []string
	ModFlag string

	path string   // of the go command
	env  []string // added to the environment of each command
}

// Find returns the toolchain that the go command picks in dir, or the named one.
func Find(ctx context.Context, dir, name string) (Toolchain, error) {
	path, err := exec.LookPath("go")
	if err != nil {
		return Toolchain{}, errors.New("the go command is not on the PATH; " +
			"marshalbench builds each candidate with it. Install Go 1.26 or later from https://go.dev/dl")
	}
	t := Toolchain{path: path}
	if name != "" {
		t.env = []string{"GOTOOLCHAIN=" + name}
	}
	out, err := t.Run(ctx, dir, nil,
		"env", "-json", "GOVERSION", "GOROOT", "GOMOD", "GOWORK", "GOMODCACHE", "GOFLAGS")
	if err != nil {
		return Toolchain{}, err
	}
	var env map[string]string
	if err := json.Unmarshal(out, &env); err != nil {
		return Toolchain{}, fmt.Errorf("reading the output of go env: %w", err)
	}

	t.Version = regexp.MustCompile(`go1\.\d+(\.\d+|rc\d+|beta\d+)?`).FindString(env["GOVERSION"])
	if version.Compare(t.Version, candidate.OldestGo) < 0 {
		return Toolchain{}, fmt.Errorf("%s is too old: marshalbench needs %s or later. "+
			"Upgrade Go, or set GOTOOLCHAIN=%[2]s.0", env["GOVERSION"], candidate.OldestGo)
	}
	t.Root = env["GOROOT"]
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

	goflags, err := t.FlagsEnv()
	if err != nil {
		return Toolchain{}, err
	}

	// Call this toolchain's own go command, so that no go.mod or go.work can switch to another.
	if own, err := exec.LookPath(filepath.Join(env["GOROOT"], "bin", "go")); err == nil {
		t.path = own
		t.env = []string{"GOTOOLCHAIN=local", "GOROOT=" + env["GOROOT"]}
	}
	// Workers run on this machine, even if the user's settings are for cross-compiling.
	t.env = append(t.env, "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "GO111MODULE=on", goflags)
	return t, nil
}

// Path returns the path of the go command.
func (t Toolchain) Path() string { return t.path }

// Env returns the variables that are added to the environment of each command, as NAME=value.
func (t Toolchain) Env() []string { return slices.Clone(t.env) }

// WithRoot returns the same toolchain under another path to its GOROOT, such as a symbolic link.
func (t Toolchain) WithRoot(root string) Toolchain {
	t.Root = root
	t.env = slices.Concat(t.env, []string{"GOROOT=" + root})
	return t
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
	cmd.Dir = dir
	cmd.Stdout = stdout
	cmd.Stderr = &stderr
	cmd.Env = slices.Concat(cmd.Environ(), t.env, env)
	// A test may leave a process behind that holds the pipes open.
	cmd.WaitDelay = 5 * time.Second
	err := process.Run(cmd)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		output := regexp.MustCompile(`(?m)^go: downloading .*\n`).ReplaceAllString(stderr.String(), "")
		output = strings.TrimSpace(output)
		if output == "" {
			output = fmt.Sprintf("go %s: %v", args[0], err)
		}
		return &Error{Output: output}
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
