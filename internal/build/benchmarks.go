package build

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/process"
)

// A TestPackage is one of the user's packages that has test files.
type TestPackage struct {
	ImportPath, Dir string
	// Files has the paths of the test files of both sides, whose build tags may differ.
	Files []string

	name string
}

// WithTestFiles returns those of the tested packages that have test files.
func (t *Tests) WithTestFiles(ctx context.Context) ([]TestPackage, error) {
	before, err := t.builder.list(ctx, t.before, t.Packages...)
	if err != nil {
		return nil, err
	}
	named := lists.Filter(slices.Concat(before, t.listed), func(p *gotool.Package) bool {
		return slices.Contains(t.Packages, p.ImportPath)
	})
	var packages []TestPackage
	for _, sides := range lists.GroupBy(named, func(p *gotool.Package) string { return p.ImportPath }) {
		var files []string
		for _, p := range sides {
			for _, name := range slices.Concat(p.TestGoFiles, p.XTestGoFiles) {
				files = append(files, filepath.Join(p.Dir, name))
			}
		}
		if len(files) > 0 {
			p := sides[0]
			packages = append(packages, TestPackage{ImportPath: p.ImportPath, Dir: p.Dir, Files: lists.Distinct(files), name: p.Name})
		}
	}
	return packages, nil
}

// GoFlags returns the flags that the user has in GOFLAGS.
func (t *Tests) GoFlags() []string { return t.builder.tool.Flags }

// A TestBinary is the test binary of one package, on one side of the swap. It lasts until the builder is closed.
type TestBinary struct {
	// LacksOtherLibrary is set if the modules that only the other side has could not be linked in.
	LacksOtherLibrary bool

	path, dir string
	env       []string
}

// BuildForBenchmarks builds a package's test binary with the user's build flags, each of which
// is one argument. If the package does not build, the error is a [*gotool.Error].
func (t *Tests) BuildForBenchmarks(ctx context.Context, p TestPackage, swapped bool, flags []string) (*TestBinary, error) {
	env, err := t.Environ(ctx, swapped, p.Dir)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(t.builder.scratch, "bench")
	if err != nil {
		return nil, cacheError(err)
	}
	// Code may look at the program's name, to tell whether it is being tested.
	name := programName(path.Base(p.ImportPath) + ".test")
	binary := &TestBinary{path: filepath.Join(dir, name), dir: p.Dir, env: env}

	args := slices.Concat(
		[]string{"-c", "-o", binary.path, "-vet=off"},
		withAlignedFunctions(t.builder.tool.Flag("ldflags"), flags),
		// These would make the times those of the instrumentation. They may come from GOFLAGS.
		[]string{"-race=false", "-msan=false", "-asan=false"},
		[]string{p.ImportPath},
	)
	w, err := t.withBothLibraries(ctx, p, swapped)
	if w != nil {
		err = t.builder.goTest(ctx, w, nil, io.Discard, args...)
		if err == nil {
			return binary, nil
		}
	}
	// The other side's library may not build here, as with a vendor directory that has only
	// some of what it needs. The side is then built as it is, which also gives the true error.
	binary.LacksOtherLibrary = err != nil
	if err := t.Run(ctx, swapped, io.Discard, args...); err != nil {
		return nil, err
	}
	return binary, nil
}

// withAlignedFunctions makes the linker start each function at a cache line. A swap moves
// all functions, and a loop that then happens to cross a line can be much slower. The go
// command obeys only the last -ldflags, so the option is added to each of the user's.
func withAlignedFunctions(ldflagsInEnv string, flags []string) []string {
	// As with go test, linking is quicker without debug information.
	all := append([]string{"-ldflags=" + cmp.Or(ldflagsInEnv, "-w")}, flags...)
	for i, flag := range all {
		if strings.HasPrefix(flag, "-ldflags=") {
			all[i] += " -funcalign=64"
		}
	}
	return all
}

// Run runs the binary as go test would, and writes all its output to out.
func (b *TestBinary) Run(ctx context.Context, out io.Writer, args ...string) error {
	// The binary is there unless the package has no test files on this side.
	if _, err := os.Stat(b.path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	cmd := exec.CommandContext(ctx, b.path, args...)
	cmd.Dir = b.dir
	cmd.Env = b.env
	cmd.Stdout = out
	cmd.Stderr = out
	// A benchmark may leave a process behind that holds the pipe open.
	cmd.WaitDelay = time.Second
	if err := process.Run(cmd); !errors.Is(err, exec.ErrWaitDelay) {
		return err
	}
	return nil
}
