package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// A PatchBuildError is a patch after which packages that built before no longer do.
type PatchBuildError struct {
	// Module is the directory at which the paths in Output start, or "" for the user's directory.
	Module string
	// Output is what the compiler has said about them.
	Output string
}

func (e *PatchBuildError) Error() string { return e.Output }

// A listFunc runs go list with some flags on all the packages that are to be compiled.
type listFunc func(flags ...string) ([]byte, error)

// A compiledPackage is what go list -export says about a package, or about its copy for a test.
type compiledPackage struct {
	ImportPath string
	Error      *packageError
	DepsErrors []*packageError
}

type packageError struct{ Err string }

// compile compiles the user's modules and the updated ones, as [compareBuilds] does. Where it can, it uses the
// go.mod and go.sum of the patch. A go.work or vendored code needs the workspace in which the tests would run.
func (t *patchedTree) compile(ctx context.Context, updated []string, tests *Tests) (alreadyBroken []string, err error) {
	b := t.builder
	if b.tool.GoWork != "" || !slices.Contains(updated, b.project.dirs[0]) {
		alreadyBroken, err = compareBuilds(b.listIn(ctx, tests.before), b.listIn(ctx, tests.after))
		if err != nil {
			return nil, err
		}
		updated = lists.Without(updated, b.project.dirs)
	}
	for _, dir := range updated {
		broken, err := compareBuilds(t.unpatched().listIn(ctx, dir), t.listIn(ctx, dir))
		if failure, ok := errors.AsType[*PatchBuildError](err); ok {
			failure.Module = b.fileName(dir)
		}
		if err != nil {
			return nil, err
		}
		alreadyBroken = append(alreadyBroken, broken...)
	}
	return alreadyBroken, nil
}

// compareBuilds compiles packages with their tests after a patch, and returns a [PatchBuildError]
// if the patch breaks any. Otherwise it returns those that do not build without the patch either.
func compareBuilds(before, after listFunc) (alreadyBroken []string, err error) {
	broken, err := notCompiling(after)
	if err != nil || len(broken) == 0 {
		return nil, err
	}
	brokenBefore, err := notCompiling(before)
	if err != nil {
		return nil, err
	}
	var messages []string
	for _, p := range broken {
		if slices.ContainsFunc(brokenBefore, func(old compiledPackage) bool { return old.ImportPath == p.ImportPath }) {
			alreadyBroken = append(alreadyBroken, p.name())
		} else {
			messages = append(messages, p.messages()...)
		}
	}
	if len(messages) > 0 {
		return nil, &PatchBuildError{Output: strings.Join(lists.Distinct(messages), "\n")}
	}
	return lists.Distinct(alreadyBroken), nil
}

// notCompiling compiles packages with their tests, and returns those that fail. Nothing is linked or run.
func notCompiling(list listFunc) ([]compiledPackage, error) {
	out, err := list("-e", "-export", "-test", "-json=ImportPath,Export,Error,DepsErrors")
	if err != nil {
		return nil, err
	}
	var failed []compiledPackage
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p compiledPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		if len(p.messages()) > 0 {
			failed = append(failed, p)
		}
	}
	return failed, nil
}

// name returns the import path of the package, or of the package that it is a test of.
func (p compiledPackage) name() string {
	// go list names the parts of a test "path.test", "path [path.test]" and "path_test [path.test]".
	path, _, _ := strings.Cut(p.ImportPath, " ")
	return strings.TrimSuffix(strings.TrimSuffix(path, ".test"), "_test")
}

// messages returns the lines of its errors and those of its imports, without the lines that only name a package.
func (p compiledPackage) messages() []string {
	var lines []string
	for _, failure := range append(p.DepsErrors, p.Error) {
		if failure != nil {
			lines = append(lines, strings.Split(strings.TrimSpace(failure.Err), "\n")...)
		}
	}
	return lists.Filter(lines, func(line string) bool { return !strings.HasPrefix(line, "# ") })
}

// listIn returns a [listFunc] for all of the user's packages in a workspace.
func (b *Builder) listIn(ctx context.Context, w *workspace) listFunc {
	return func(flags ...string) ([]byte, error) {
		dir, err := w.write(b.cache)
		if err != nil {
			return nil, err
		}
		return b.run(ctx, w, dir, "list", append(flags, b.OwnPackages()...)...)
	}
}

// listIn returns a [listFunc] for the packages of the module in dir.
func (t *patchedTree) listIn(ctx context.Context, dir string) listFunc {
	return func(flags ...string) ([]byte, error) {
		out, _, err := t.list(ctx, dir, append(flags, "./...")...)
		return out, err
	}
}
