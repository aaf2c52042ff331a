package build

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// Run runs go test with the arguments, on the swapped code or on the code as it is.
func (t *Tests) Run(ctx context.Context, swapped bool, out io.Writer, args ...string) error {
	return t.builder.goTestOn(ctx, t.side(swapped), nil, out, args...)
}

// Environ returns the environment for a test binary that go test -c has built, and that
// runs in dir, its package's directory. It is the one that [Tests.Run] gives the tests.
func (t *Tests) Environ(ctx context.Context, swapped bool, dir string) ([]string, error) {
	_, settings, err := t.builder.prepareLauncher(ctx, t.side(swapped))
	if err != nil {
		return nil, err
	}
	settings.Restore["PWD"] = &dir
	return settings.Environ(os.Environ(), dir), nil
}

// Locate returns the path, as reports show it, of a file that go test has named for a package,
// or "" if there is none. Tests name a file without its directory, and the compiler from where it runs.
func (t *Tests) Locate(pkg, file string) string {
	path := file
	if !filepath.IsAbs(file) {
		path = filepath.Join(t.builder.dir, file)
	}
	listed := lists.Find(t.listed, func(p *gotool.Package) bool { return p.ImportPath == pkg })
	if listed != nil && filepath.Base(file) == file {
		path = filepath.Join((*listed).Dir, file)
	}
	if !exists(path) {
		return ""
	}
	return t.builder.fileName(path)
}

// A testSide is one version of the code to run tests on.
type testSide struct {
	*workspace
	// original is the workspace that this one changes. It is nil for the code as it is.
	original *workspace
	// linksRoot is set if the tests get the side's directory as their GOROOT.
	linksRoot bool
}

func (t *Tests) side(swapped bool) testSide {
	if swapped {
		return testSide{workspace: t.after, original: t.before, linksRoot: t.linksRoot()}
	}
	return testSide{workspace: t.before}
}

// goTest runs go test in a workspace that changes the user's files but not their
// build tags, with further environment variables.
func (b *Builder) goTest(ctx context.Context, w *workspace, env []string, out io.Writer, args ...string) error {
	return b.goTestOn(ctx, testSide{workspace: w, original: w}, env, out, args...)
}

// goTestOn runs go test on one side. The tests get the further environment variables,
// but none of those that the go command needs for the workspace.
func (b *Builder) goTestOn(ctx context.Context, side testSide, env []string, out io.Writer, args ...string) error {
	dir, err := side.write(b.cache)
	if err != nil {
		return err
	}
	sideDir, _, err := b.prepareLauncher(ctx, side)
	if err != nil {
		return err
	}
	launch, err := gotool.JoinQuoted([]string{launcherPath(sideDir)})
	if err != nil {
		return cacheError(err)
	}
	// The launcher starts the user's own -exec program, if there is one, which starts the test.
	args, ownExec := cutExecFlag(args, side.tool.Flag("exec"))
	own := []string{
		"test", overlayFlag(dir), "-tags=" + strings.Join(side.tags, ","), fmt.Sprintf("-exec=%s %s", launch, ownExec),
	}
	return side.tool.Stream(ctx, b.dir, slices.Concat(b.env(dir), env), out, slices.Concat(own, args)...)
}

// cutExecFlag removes -exec from the arguments of go test. It returns its last value, or else the fallback.
func cutExecFlag(args []string, fallback string) (rest []string, program string) {
	program = fallback
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(args[i], "=")
		isExec := name == "-exec" || name == "--exec"
		switch {
		case name == "-args" || name == "--args":
			return append(rest, args[i:]...), program
		case isExec && hasValue:
			program = value
		case isExec && i+1 < len(args):
			i++
			program = args[i]
		default:
			rest = append(rest, args[i])
		}
	}
	return rest, program
}
