// Package build compiles workers against the user's module, without writing
// anything into it.
package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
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
	dir     string
	tags    []string
	pins    Pins
	tool    gotool.Toolchain
	project *project
	cache   cache
	hold    *hold
	kit     string
	scratch string // this run's own files
}

// Open returns a builder for the module or workspace that dir is in, if any.
// With an empty dir, it builds apart from all of the user's modules.
func Open(ctx context.Context, dir, tags string, pins Pins) (*Builder, error) {
	b := &Builder{dir: dir, tags: strings.Fields(strings.ReplaceAll(tags, ",", " ")), pins: pins}
	var err error
	if b.cache, err = openCache(); err != nil {
		return nil, err
	}
	if dir == "" {
		b.dir = string(b.cache)
	}
	if b.tool, err = gotool.Find(ctx, b.dir, ""); err != nil {
		return nil, err
	}
	if dir == "" {
		b.tool.GoMod, b.tool.GoWork = "", ""
	}
	if b.project, err = loadProject(b.tool); err != nil {
		return nil, err
	}
	if err := b.supports(b.tool); err != nil {
		return nil, fmt.Errorf("%w; upgrade Go, or set GOTOOLCHAIN=auto", err)
	}
	if b.hold, err = b.cache.hold(ctx); err != nil {
		return nil, err
	}
	if b.kit, err = extractKit(b.cache); err == nil {
		b.scratch, err = b.cache.temp()
	}
	if err != nil {
		return nil, errors.Join(err, b.hold.release())
	}
	return b, nil
}

// Close removes the workers. The cache keeps its own copies.
func (b *Builder) Close() error { return errors.Join(os.RemoveAll(b.scratch), b.hold.release()) }

// Resolver looks names up as the workers' builds will. Relative packages start at dir.
func (b *Builder) Resolver(dir string) target.Resolver {
	return target.Resolver{
		Dir: dir, InModule: len(b.project.dirs) > 0,
		List: func(ctx context.Context, patterns ...string) ([]*gotool.Package, error) {
			return b.list(ctx, b.newWorkspace(b.tool), patterns...)
		},
	}
}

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

// listTarget lists the packages that a target is built from.
func (b *Builder) listTarget(ctx context.Context, t target.Symbol) ([]*gotool.Package, error) {
	roots := rootsOf(t)
	if len(roots) == 0 {
		return nil, nil
	}
	return b.list(ctx, b.newWorkspace(b.tool), append([]string{"-deps"}, roots...)...)
}

// rootsOf returns the import paths of the packages that a target names.
func rootsOf(t target.Symbol) []string {
	roots := slices.Sorted(maps.Values(t.Imports))
	if t.Package != nil {
		roots = append(roots, t.Package.ImportPath)
	}
	return roots
}

// run runs the go command in the user's directory, so that it names their files
// as they do, but with the workspace that was written to dir.
func (b *Builder) run(ctx context.Context, w *workspace, dir, verb string, args ...string) ([]byte, error) {
	var out bytes.Buffer
	err := b.stream(ctx, w, dir, &out, verb, args...)
	return out.Bytes(), err
}

func (b *Builder) stream(ctx context.Context, w *workspace, dir string, out io.Writer, verb string, args ...string) error {
	flags := []string{verb, "-overlay=" + filepath.Join(dir, "overlay.json")}
	if len(w.tags) > 0 {
		flags = append(flags, "-tags="+strings.Join(w.tags, ","))
	}
	return w.tool.Stream(ctx, b.dir, b.env(dir), out, append(flags, args...)...)
}

// env points the go command to the workspace that was written to dir.
func (b *Builder) env(dir string) []string {
	return []string{"GOWORK=" + filepath.Join(dir, "go.work"), "GOTMPDIR=" + b.scratch}
}
