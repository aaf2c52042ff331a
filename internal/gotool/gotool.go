// Package gotool runs the go command. It is the only authority on modules and
// packages, since the user's Go may be newer than the one that built this program.
package gotool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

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
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, t.path, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = slices.Concat(cmd.Environ(), t.env, env)
	err := process.Run(cmd)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		output := regexp.MustCompile(`(?m)^go: downloading .*\n`).ReplaceAllString(stderr.String(), "")
		if output = strings.TrimSpace(output); output == "" {
			output = fmt.Sprintf("go %s: %v", args[0], err)
		}
		err = &Error{Output: output}
	}
	return stdout.Bytes(), err
}

// A Package is the part of go list's output that is used here.
type Package struct {
	ImportPath, Name, Dir              string
	Standard                           bool
	Module                             *Module
	Imports                            []string
	GoFiles, CgoFiles                  []string
	CFiles, HFiles, SFiles, EmbedFiles []string
	// IgnoredGoFiles are left out by build constraints.
	IgnoredGoFiles, TestGoFiles []string
	Error                       *struct{ Err string }
}

// PackageFields is the flag that makes go list print a [Package].
const PackageFields = "-json=ImportPath,Name,Dir,Standard,Module,Imports,GoFiles,CgoFiles," +
	"CFiles,HFiles,SFiles,EmbedFiles,IgnoredGoFiles,TestGoFiles,Error"

// Files returns the names of the Go files that are compiled.
func (p *Package) Files() []string { return slices.Concat(p.GoFiles, p.CgoFiles) }

// A Module is a module as go list and go mod download print it.
type Module struct {
	Path, Version string
	Dir, GoMod    string
	Main          bool
}

// Packages reads the output of go list.
func Packages(output []byte) ([]*Package, error) {
	var packages []*Package
	for dec := json.NewDecoder(bytes.NewReader(output)); ; {
		p := new(Package)
		if err := dec.Decode(p); errors.Is(err, io.EOF) {
			return packages, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages = append(packages, p)
	}
}

// Download fetches a version of a module, which may be a query such as latest.
// dir must be outside any module.
func (t Toolchain) Download(ctx context.Context, dir, path, query string) (Module, error) {
	out, err := t.Run(ctx, dir, []string{"GOWORK=off"}, "mod", "download", "-json", path+"@"+query)
	var download struct {
		Module
		Error string
	}
	if jsonErr := json.Unmarshal(out, &download); download.Error != "" {
		err = &Error{Output: download.Error}
	} else if err == nil {
		err = jsonErr
	}
	return download.Module, err
}
