// Package build compiles workers against the user's module, without writing
// anything into it.
//
// A [Builder] reads the user's go.mod or go.work as a project. For each worker it
// makes a workspace: a go.work that joins the user's modules with the kit and one
// library, and an overlay that adds generated files to the user's packages. The
// go command builds in that workspace, and the result is a [Binary].
//
// A [Switch] is the user's code with its JSON calls rewritten for another library.
// It goes into the overlay for a deep candidate's worker and for the user's
// [Tests], or it becomes a [Patch].
//
// The kit, the workspaces and the workers are kept in a cache that runs share.
package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A Builder builds workers for the module in one directory. It is safe for
// concurrent use.
type Builder struct {
	dir     string   // where the go command runs
	tags    []string // from --tags
	pins    Pins
	tool    gotool.Toolchain
	project *project
	cache   cache
	hold    *hold
	kit     string // the directory of the kit's module
	scratch string // a directory for this run's own files
	// isKitNew is set if no earlier run has extracted the kit, and so none has compiled it.
	isKitNew  bool
	headStart headStart
}

// Open returns a builder for the module or workspace that dir is in, if any.
// With an empty dir, it builds apart from all of the user's modules.
func Open(ctx context.Context, dir, tags string, pins Pins) (*Builder, error) {
	c, err := openCache()
	if err != nil {
		return nil, err
	}
	b := &Builder{
		dir:   cmp.Or(dir, string(c)),
		tags:  strings.Fields(strings.ReplaceAll(tags, ",", " ")),
		pins:  pins,
		cache: c,
	}
	b.tool, err = gotool.Find(ctx, b.dir, "")
	if err != nil {
		return nil, err
	}
	if dir == "" {
		// The cache may itself lie in a module.
		b.tool.GoMod = ""
		b.tool.GoWork = ""
	}
	b.project, err = loadProject(b.tool)
	if err != nil {
		return nil, err
	}
	if err := b.supports(b.tool); err != nil {
		return nil, fmt.Errorf("%w; upgrade Go, or set GOTOOLCHAIN=auto", err)
	}

	b.hold, err = c.hold(ctx)
	if err != nil {
		return nil, err
	}
	b.kit, b.isKitNew, err = extractKit(c)
	if err != nil {
		return nil, errors.Join(err, b.hold.release())
	}
	b.scratch, err = c.temp()
	if err != nil {
		return nil, errors.Join(err, b.hold.release())
	}
	return b, nil
}

// Close removes this run's workers. The cache keeps its own copies.
func (b *Builder) Close() error {
	b.headStart.stop()
	err := os.RemoveAll(b.scratch)
	return errors.Join(err, b.hold.release())
}

// GoVersion returns the version of the user's toolchain.
func (b *Builder) GoVersion() string { return b.tool.Version }

// Resolver looks names up as the workers' builds will. Relative packages start at dir.
func (b *Builder) Resolver(dir string) target.Resolver {
	return target.Resolver{
		Dir:      dir,
		InModule: len(b.project.dirs) > 0,
		List: func(ctx context.Context, patterns ...string) ([]*gotool.Package, error) {
			return b.list(ctx, b.newWorkspace(b.tool), patterns...)
		},
	}
}

// list runs go list in a workspace. A package that cannot be loaded has its Error set.
func (b *Builder) list(ctx context.Context, w *workspace, args ...string) ([]*gotool.Package, error) {
	dir, err := w.write(b.cache)
	if err != nil {
		return nil, err
	}
	out, err := b.run(ctx, w, dir, "list", append([]string{"-e", gotool.PackageFields}, args...)...)
	if err != nil {
		return nil, err
	}
	return gotool.Packages(out)
}

// listTargets lists the packages that any of the targets is built from.
func (b *Builder) listTargets(ctx context.Context, targets ...target.Symbol) ([]*gotool.Package, error) {
	var roots []string
	for _, t := range targets {
		roots = append(roots, t.Roots()...)
		for _, related := range t.Related {
			roots = append(roots, related.Roots()...)
		}
	}
	if len(roots) == 0 {
		return nil, nil
	}
	slices.Sort(roots)
	return b.list(ctx, b.newWorkspace(b.tool), append([]string{"-deps"}, slices.Compact(roots)...)...)
}

// noVersionStamp keeps go build and go list from running git status for each main package.
// That would write to the user's .git, and fails in a checkout that another user owns.
const noVersionStamp = "-buildvcs=false"

// run runs go build or go list with the workspace that was written to dir. It runs in
// the user's directory, so that its messages name their files as they know them.
func (b *Builder) run(ctx context.Context, w *workspace, dir, verb string, args ...string) ([]byte, error) {
	flags := []string{verb, overlayFlag(dir), noVersionStamp}
	if len(w.tags) > 0 {
		flags = append(flags, "-tags="+strings.Join(w.tags, ","))
	}
	return w.tool.Run(ctx, b.dir, b.env(dir), append(flags, args...)...)
}

// overlayFlag returns the flag for the overlay of the workspace that was written to dir.
func overlayFlag(dir string) string { return "-overlay=" + filepath.Join(dir, "overlay.json") }

// env points the go command to the workspace that was written to dir.
func (b *Builder) env(dir string) []string {
	return []string{"GOWORK=" + filepath.Join(dir, "go.work"), "GOTMPDIR=" + b.scratch}
}
