package build

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"slices"
	"time"

	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/kit/workload"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A Recipe says what to build: a target with a library or with a user's codec.
type Recipe struct {
	Targets []target.Symbol
	// Candidate is used if Codec is nil. One binary serves all candidates that
	// differ only in their configuration.
	Candidate catalog.Candidate
	Codec     *target.Symbol
	// Tailored is set if the target is a built-in workload with code for the library.
	Tailored bool
	// Switch is the change to the user's code for a deep candidate. With Counting,
	// the worker is not for timing, and tells which call sites run.
	Switch   *Switch
	Counting bool
	// Limits are for a code generator.
	Limits process.Limits
	// Reuse, if set, may have the worker from an earlier run.
	Reuse *Reuse
}

// Key is the same for recipes that make the same binary from one target.
func (r Recipe) Key() string {
	if r.Codec != nil {
		return "codec " + r.Codec.Package.ImportPath + "." + r.Codec.Expr
	}
	if r.Candidate.Deep {
		return r.Candidate.ID() // the configuration is in the user's code
	}
	return r.Candidate.Adapter() + "@" + r.Candidate.Version + r.Candidate.Toolchain
}

// Worker builds a worker. If the fault lies in what the user typed, the error is a [*SymbolError].
func (b *Builder) Worker(ctx context.Context, r Recipe) (*Binary, error) {
	library := r.Candidate.Library
	switch {
	case r.Codec != nil:
		return b.goWorker(ctx, r, func(w *workspace, _ export) (librarySource, error) {
			codec, err := b.exportCodec(w, *r.Codec)
			return librarySource{call: "Single(%[2]s())", exports: []export{codec}}, err
		})
	case library.Kind == catalog.CPP && r.Targets[0].Untyped():
		return b.CPP(ctx, library.Name, "any")
	case library.Kind == catalog.CPP:
		return b.CPP(ctx, library.Name, r.Targets[0].Package.Name)
	case library.Kind == catalog.Generated:
		return b.generatedWorker(ctx, r)
	}
	return b.goWorker(ctx, r, func(*workspace, export) (librarySource, error) {
		return librarySource{adapter: r.Candidate.Adapter(), call: "Library()"}, nil
	})
}

// goWorker builds the target with the library that link adds to the workspace.
func (b *Builder) goWorker(ctx context.Context, r Recipe, link func(w *workspace, target export) (librarySource, error)) (*Binary, error) {
	started := time.Now()
	w, err := b.workspaceFor(ctx, r)
	if err != nil {
		return nil, explain(err, r)
	}
	if r.Switch != nil {
		if err := b.apply(w, r.Switch, r.Counting); err != nil {
			return nil, err
		}
	}
	newValue, err := b.exportType(w, r.Targets[0])
	if err != nil {
		return nil, err
	}
	library, err := link(w, newValue)
	if err != nil {
		return nil, err
	}
	main, err := w.addMain(newValue, library)
	if err != nil {
		return nil, err
	}

	path, err := b.compile(ctx, w, main, r)
	for err != nil && len(b.project.vendored) > 0 {
		if completed, vendorErr := b.completeVendor(ctx, w, main); vendorErr != nil || !completed {
			return nil, explain(errors.Join(vendorErr, err), r)
		}
		path, err = b.compile(ctx, w, main, r)
	}
	if err != nil {
		return nil, explain(err, r)
	}
	return b.inspect(path, r, started)
}

// workspaceFor returns a workspace with the candidate's toolchain, tag and modules.
func (b *Builder) workspaceFor(ctx context.Context, r Recipe) (*workspace, error) {
	tool := b.tool
	if name := r.Candidate.Toolchain; name != "" {
		var err error
		if tool, err = gotool.Find(ctx, b.scratch, name); err != nil {
			return nil, err
		}
		if err := b.supports(tool); err != nil {
			return nil, err
		}
	}
	w := b.newWorkspace(tool)
	library := r.Candidate.Library
	if r.Tailored {
		w.tags = append(w.tags, workload.Tag(library.Name))
	}
	for _, path := range library.Needs {
		if err := b.addModule(ctx, w, path, ""); err != nil {
			return nil, err
		}
	}
	return w, b.addModule(ctx, w, library.Module, r.Candidate.Version)
}

func (b *Builder) supports(tool gotool.Toolchain) error {
	if version.Compare(tool.Version, b.project.goVersion) < 0 {
		return fmt.Errorf("your module needs %s, which is newer than %s", b.project.goVersion, tool.Version)
	}
	return nil
}

// addModule picks the version that was typed, or else the user's, or else the pinned one.
func (b *Builder) addModule(ctx context.Context, w *workspace, path, typed string) error {
	pinned := module.Version{Path: path, Version: b.pins.Version(path)}
	switch {
	case path == "":
	case typed != "" && slices.Contains(b.project.paths, path):
		return fmt.Errorf("%s is a module of your workspace, so no other version of it can be built here", path)
	case typed != "":
		download, err := w.tool.Download(ctx, b.scratch, path, typed)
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
