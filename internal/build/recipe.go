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
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A Recipe says what to build: targets with a library or with a user's codec.
type Recipe struct {
	// Targets are the types that the worker serves, each under its ID. They may come
	// from any packages, of which at most one is a package main. A C++ worker has only one.
	Targets []target.Symbol
	// Candidate is used if Codec is nil. One binary serves all candidates that
	// differ only in their configuration.
	Candidate catalog.Candidate
	Codec     *target.Symbol
	// Tailored is set if a target is a built-in workload with code for the library.
	Tailored bool
	// Switch is the change to the user's code for a deep candidate. With Counting,
	// the worker is not for timing, and tells which call sites run.
	Switch   *Switch
	Counting bool
	// Limits are for a code generator, and Samples are the documents that a derived schema is fitted to.
	Limits  process.Limits
	Samples [][]byte
	// Reuse, if set, may have the worker from an earlier run.
	Reuse *Reuse
}

// Key is the same for recipes that make the same binary from the same targets.
func (r Recipe) Key() string {
	if r.Codec != nil {
		return "codec " + r.Codec.ID()
	}
	if r.Candidate.Deep {
		// The configuration is in the user's code, unless that asks the worker's environment for it.
		if r.Candidate.IsConfigurable() {
			return r.Candidate.ID().String() + " configurable"
		}
		return r.Candidate.ID().WithOptions(r.Candidate.ExtraOptions()).String()
	}
	return r.Candidate.Adapter() + "@" + r.Candidate.Version + r.Candidate.Toolchain
}

// IsOtherJSON reports whether the recipe is for a library that has other JSON for a message than its documents
// do: protojson if they follow the Go struct, and any other if they are protojson. A user's codec is taken to match them.
func (r Recipe) IsOtherJSON(t target.Symbol) bool {
	library := r.Candidate.Library
	isProtojson := library.Reach == catalog.MessagesOnly
	return t.IsMessage() && r.Codec == nil && !library.Binary && isProtojson != t.IsProtojson()
}

// Name returns what messages call the library or the codec.
func (r Recipe) Name() string {
	if r.Codec != nil {
		return r.Codec.Name
	}
	return r.Candidate.ID().String()
}

// Worker builds a worker. If the compiler refuses a target or the codec as it was
// typed, the error is a [*SymbolError], which names all such targets. If other code
// does not build, it is a [*CompileError].
func (b *Builder) Worker(ctx context.Context, r Recipe) (*Binary, error) {
	r.Targets = distinct(r.Targets)
	if r.Switch != nil {
		r.Targets = lists.Map(r.Targets, r.Switch.inCopies)
	}
	binary, err := b.buildWorker(ctx, r)
	if refused, ok := errors.AsType[*SymbolError](err); ok {
		return nil, b.findAllRefused(ctx, r, refused)
	}
	return binary, err
}

// buildWorker builds the kind of worker that the recipe asks for.
func (b *Builder) buildWorker(ctx context.Context, r Recipe) (*Binary, error) {
	switch {
	case len(r.Targets) == 0:
		return nil, errors.New("a worker needs at least one target")
	case r.Codec != nil:
		return b.goWorker(ctx, r, func(w *workspace, _ int, _ export) (libraryCall, error) {
			codec, err := b.exportCodec(w, *r.Codec)
			return libraryCall{format: "OfUser(%s())", exports: []export{codec}}, err
		})
	case r.Candidate.Library.Kind == catalog.CPP:
		return b.cppWorker(ctx, r)
	case r.Candidate.Library.Kind == catalog.Generated:
		return b.generatedWorker(ctx, r)
	case r.Candidate.Library.Kind == catalog.Schema && slices.ContainsFunc(r.Targets, r.needsSchemaCode):
		return b.schemaWorker(ctx, r)
	}
	return b.goWorker(ctx, r, plainLink(r.Candidate.Adapter()))
}

// plainLink returns the link to an adapter whose function Library serves every target as it is.
func plainLink(adapter string) linkFunc {
	return func(*workspace, int, export) (libraryCall, error) {
		return libraryCall{adapter: adapter, format: "Library()"}, nil
	}
}

// distinct returns a new slice without the targets that repeat an earlier one.
func distinct(targets []target.Symbol) []target.Symbol {
	var kept []target.Symbol
	seen := map[string]bool{}
	for _, t := range targets {
		if id := t.ID(); !seen[id] {
			seen[id] = true
			kept = append(kept, t)
		}
	}
	return kept
}

// A linkFunc returns the library's call for the target with the given index and
// constructor. It adds to the workspace whatever that call needs.
type linkFunc func(w *workspace, index int, newValue export) (libraryCall, error)

// goWorker builds the recipe's targets, each with the library that link returns for it.
func (b *Builder) goWorker(ctx context.Context, r Recipe, link linkFunc) (*Binary, error) {
	started := time.Now()
	w, err := b.workspaceFor(ctx, r)
	if err != nil {
		return nil, explain(err, r)
	}
	if err := b.fitAdapter(ctx, w, r.Candidate); err != nil {
		return nil, explain(err, r)
	}
	if r.Switch != nil {
		if err := b.apply(w, r.Switch, r.Counting); err != nil {
			return nil, err
		}
	}
	served := make([]servedTarget, len(r.Targets))
	for i, t := range r.Targets {
		newValue, err := b.exportType(w, t, i)
		if err != nil {
			return nil, err
		}
		library, err := link(w, i, newValue)
		if err != nil {
			return nil, err
		}
		served[i] = servedTarget{id: t.ID(), newValue: newValue, library: library, protojson: t.IsProtojson(), otherJSON: r.IsOtherJSON(t)}
	}
	if err := b.exportRelated(w, r.Targets, served); err != nil {
		return nil, err
	}
	main, err := w.addMain(served)
	if err != nil {
		return nil, err
	}
	w.pgo = b.profileFor(r.Targets) != ""

	path, err := b.compile(ctx, w, main, r)
	// A library may need packages that the user has not vendored. Each round adds some.
	for err != nil && len(b.project.vendored) > 0 {
		if completed, vendorErr := b.completeVendor(ctx, w, main); vendorErr != nil || !completed {
			return nil, explain(errors.Join(vendorErr, err), r)
		}
		path, err = b.compile(ctx, w, main, r)
	}
	if err != nil && len(r.Targets) > 1 {
		err = b.withAllErrors(ctx, w, err)
	}
	if err != nil {
		return nil, explain(err, r)
	}
	binary, err := b.inspect(path, r, started)
	if err != nil {
		return nil, err
	}
	binary.linkage = &linkage{builder: b, workspace: w, main: main}
	return binary, nil
}

// workspaceFor returns a workspace with the candidate's toolchain, tag and modules.
func (b *Builder) workspaceFor(ctx context.Context, r Recipe) (*workspace, error) {
	tool := b.tool
	if name := r.Candidate.Toolchain; name != "" {
		var err error
		tool, err = gotool.Find(ctx, b.scratch, name)
		if err != nil {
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

// supports returns an error if a toolchain is too old for the user's module.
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
	case path == "": // the standard library, or a codec
	case typed != "" && slices.Contains(b.project.paths, path):
		return fmt.Errorf("%s is a module of your workspace, so no other version of it can be built here", path)
	case typed != "":
		download, err := w.tool.Download(ctx, b.scratch, path, typed)
		if err != nil {
			return err
		}
		w.pin(module.Version{Path: path, Version: download.Version})
	case b.project.has(path): // the user's go.mod decides
	case b.project.replaced[path]:
		w.requires = append(w.requires, pinned)
	default:
		w.pin(pinned)
	}
	return nil
}
