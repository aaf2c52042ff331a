// Package build compiles workers against the user's module, without writing
// anything into it.
package build

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A Builder builds workers for the module in one directory. It is safe for
// concurrent use.
type Builder struct {
	dir     string
	tags    string
	pins    Pins
	tool    gotool.Toolchain
	project *project
	cache   cache
	kit     string
	scratch string // this run's own files
}

// Open returns a builder for the module or workspace that dir is in, if any.
func Open(ctx context.Context, dir, tags string, pins Pins) (*Builder, error) {
	b := &Builder{dir: dir, tags: tags, pins: pins}
	var err error
	if b.tool, err = gotool.Find(ctx, dir, ""); err != nil {
		return nil, err
	}
	if b.project, err = loadProject(b.tool); err != nil {
		return nil, err
	}
	if err := b.supports(b.tool); err != nil {
		return nil, fmt.Errorf("%w; upgrade Go, or set GOTOOLCHAIN=auto", err)
	}
	if b.cache, err = openCache(); err != nil {
		return nil, err
	}
	if b.kit, err = extractKit(b.cache); err != nil {
		return nil, err
	}
	if b.scratch, err = b.cache.temp(); err != nil {
		return nil, err
	}
	return b, nil
}

// Close removes the workers. The cache keeps its own copies.
func (b *Builder) Close() error { return os.RemoveAll(b.scratch) }

// Resolver looks names up as the workers' builds will. Relative packages start at dir.
func (b *Builder) Resolver(dir string) target.Resolver {
	return target.Resolver{
		Dir: dir, InModule: len(b.project.dirs) > 0,
		List: func(ctx context.Context, patterns ...string) ([]*gotool.Package, error) {
			return b.list(ctx, b.newWorkspace(b.tool), patterns...)
		},
	}
}

// A Recipe says what to build: a target with a library or with a user's codec.
type Recipe struct {
	Target target.Symbol
	// Candidate is used if Codec is nil. One binary serves all candidates that
	// differ only in their configuration.
	Candidate catalog.Candidate
	Codec     *target.Symbol
}

// Key is the same for recipes that make the same binary from one target.
func (r Recipe) Key() string {
	if r.Codec != nil {
		return "codec " + r.Codec.Package.ImportPath + "." + r.Codec.Expr
	}
	return r.Candidate.Adapter() + "@" + r.Candidate.Version + r.Candidate.Toolchain
}

// Worker builds a worker. If the fault lies in what the user typed, the error is a [*SymbolError].
func (b *Builder) Worker(ctx context.Context, r Recipe) (*Binary, error) {
	w, main, err := b.prepare(ctx, r)
	if err != nil {
		return nil, explain(err, r)
	}
	path, err := b.compile(ctx, w, main)
	for err != nil && len(b.project.vendored) > 0 {
		if completed, vendorErr := b.completeVendor(ctx, w, main); vendorErr != nil || !completed {
			return nil, explain(errors.Join(vendorErr, err), r)
		}
		path, err = b.compile(ctx, w, main)
	}
	if err != nil {
		return nil, explain(err, r)
	}
	return b.inspect(path, r)
}

func (b *Builder) prepare(ctx context.Context, r Recipe) (w *workspace, main string, err error) {
	tool := b.tool
	if name := r.Candidate.Toolchain; name != "" {
		if tool, err = gotool.Find(ctx, b.scratch, name); err != nil {
			return nil, "", err
		}
		if err := b.supports(tool); err != nil {
			return nil, "", err
		}
	}
	w = b.newWorkspace(tool)
	newValue, err := b.exportType(w, r.Target)
	if err != nil {
		return nil, "", err
	}
	if r.Codec != nil {
		codec, err := b.exportCodec(w, *r.Codec)
		if err != nil {
			return nil, "", err
		}
		main, err = w.addMain("", newValue, codec)
		return w, main, err
	}
	if err := b.addLibrary(ctx, w, r.Candidate); err != nil {
		return nil, "", err
	}
	main, err = w.addMain(r.Candidate.Adapter(), newValue)
	return w, main, err
}

func (b *Builder) supports(tool gotool.Toolchain) error {
	if version.Compare(tool.Version, b.project.goVersion) < 0 {
		return fmt.Errorf("your module needs %s, which is newer than %s", b.project.goVersion, tool.Version)
	}
	return nil
}

// addLibrary picks the version that was typed, or else the user's, or else the pinned one.
func (b *Builder) addLibrary(ctx context.Context, w *workspace, c catalog.Candidate) error {
	path := c.Library.Module
	pinned := module.Version{Path: path, Version: b.pins.Version(path)}
	switch {
	case path == "":
	case c.Version != "" && slices.Contains(b.project.paths, path):
		return fmt.Errorf("%s is a module of your workspace, so no other version of it can be built here", path)
	case c.Version != "":
		download, err := w.tool.Download(ctx, b.scratch, path, c.Version)
		if err != nil {
			return err
		}
		w.pin(module.Version{Path: path, Version: download.Version})
	case b.project.has(path):
	case b.project.replaced[path]:
		w.requires = append(w.requires, pinned)
	default:
		w.pin(pinned)
	}
	return nil
}

// compile returns this run's own copy of the binary. The go command leaves the
// cached one alone if it is up to date, but another run may replace it any time.
func (b *Builder) compile(ctx context.Context, w *workspace, main string) (string, error) {
	dir, err := w.write(b.cache, b.tags)
	if err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()

	// Windows runs a file only with this ending, and other systems do not mind it.
	cached := filepath.Join(dir, "worker.exe")
	args := []string{"-o", cached, "-buildvcs=false"}
	if !w.tool.HasFlag("pgo") {
		args = append(args, "-pgo=off") // a default.pgo knows only the library in use today
	}
	if !w.tool.HasFlag("ldflags") {
		args = append(args, "-ldflags=-w") // linking takes half as long without debug information
	}
	if _, err := b.run(ctx, w, dir, "build", append(args, main)...); err != nil {
		return "", err
	}

	own := filepath.Join(b.scratch, "worker-"+filepath.Base(dir)+".exe")
	if err := os.Link(cached, own); err == nil || errors.Is(err, os.ErrExist) {
		return own, nil
	}
	content, err := os.ReadFile(cached)
	if err != nil {
		return "", err
	}
	return own, os.WriteFile(own, content, 0o755)
}

func (b *Builder) list(ctx context.Context, w *workspace, args ...string) ([]*gotool.Package, error) {
	dir, err := w.write(b.cache, b.tags)
	if err != nil {
		return nil, err
	}
	out, err := b.run(ctx, w, dir, "list", append([]string{"-e", gotool.PackageFields}, args...)...)
	if err != nil {
		return nil, err
	}
	return gotool.Packages(out)
}

// run runs the go command in the user's directory, so that it names their files
// as they do, but with the workspace that was written to dir.
func (b *Builder) run(ctx context.Context, w *workspace, dir, verb string, args ...string) ([]byte, error) {
	flags := []string{verb, "-overlay=" + filepath.Join(dir, "overlay.json")}
	if b.tags != "" {
		flags = append(flags, "-tags="+b.tags)
	}
	env := []string{"GOWORK=" + filepath.Join(dir, "go.work"), "GOTMPDIR=" + b.scratch}
	return w.tool.Run(ctx, b.dir, env, append(flags, args...)...)
}
