package build

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/result"
)

// recordLibraries returns a workspace in which the other JSON libraries in the tests of
// some packages record their calls too. A library that cannot is left as it is, and returned.
func (b *Builder) recordLibraries(
	ctx context.Context, w *workspace, packages []string,
) (*workspace, []result.UnrecordedLibrary, error) {
	if len(packages) == 0 {
		return w, nil, nil
	}
	linked, err := b.list(ctx, w, append([]string{"-deps", "-test"}, packages...)...)
	if err != nil {
		return nil, nil, err
	}
	var unrecorded []result.UnrecordedLibrary
	for _, library := range librariesAmong(linked) {
		patched, err := b.withRecordingLibrary(ctx, w, library)
		switch {
		case ctx.Err() != nil:
			return nil, nil, ctx.Err()
		case err == nil:
			w = patched
		case b.buildPackages(ctx, w, library) == nil:
			// Otherwise the recorder is not to blame, and the tests will not build either.
			unrecorded = append(unrecorded, describeUnrecorded(library, err))
		}
	}
	return w, unrecorded, nil
}

// librariesAmong returns the packages to patch, for each library.
func librariesAmong(linked []*gotool.Package) [][]*gotool.Package {
	libraryOf := func(p *gotool.Package) string { return record.LibraryOf(p.ImportPath) }
	// From Go 1.27 on, encoding/json itself imports json/v2. Those calls are recorded already.
	importsJSONv2 := slices.ContainsFunc(linked, func(p *gotool.Package) bool {
		return !p.Standard && slices.Contains(p.Imports, "encoding/json/v2")
	})
	patched := lists.Filter(linked, func(p *gotool.Package) bool {
		isOwn := p.Module != nil && p.Module.Main
		return libraryOf(p) != "" && p.Error == nil && !isOwn && (!p.Standard || importsJSONv2)
	})
	return lists.GroupBy(patched, libraryOf)
}

// withRecordingLibrary returns a copy of a workspace, in which one library's packages are patched and build.
func (b *Builder) withRecordingLibrary(ctx context.Context, w *workspace, library []*gotool.Package) (*workspace, error) {
	patched := *w
	patched.replaces = slices.Clone(w.replaces)
	patched.overlay = maps.Clone(w.overlay)
	patched.copies = maps.Clone(w.copies)
	for _, p := range library {
		sources, err := record.PatchLibrary(p.ImportPath, p.Dir, p.GoFiles)
		if err != nil {
			return nil, err
		}
		for name, source := range sources {
			path, err := b.overlayable(&patched, p.Module, filepath.Join(p.Dir, name))
			if err != nil {
				return nil, err
			}
			patched.overlay[path] = source
		}
	}
	return &patched, b.buildPackages(ctx, &patched, library)
}

func (b *Builder) buildPackages(ctx context.Context, w *workspace, packages []*gotool.Package) error {
	dir, err := w.write(b.cache)
	if err != nil {
		return err
	}
	paths := lists.Map(packages, func(p *gotool.Package) string { return p.ImportPath })
	_, err = b.run(ctx, w, dir, "build", paths...)
	return err
}

func describeUnrecorded(library []*gotool.Package, err error) result.UnrecordedLibrary {
	last := library[len(library)-1]
	unrecorded := result.UnrecordedLibrary{Library: record.LibraryOf(last.ImportPath), Detail: err.Error()}
	if last.Module != nil {
		unrecorded.Version = last.Module.Version
	}
	// The compiler's first message is enough. The lines before it name the package.
	for line := range strings.Lines(err.Error()) {
		if _, message, ok := strings.Cut(line, ".go:"); ok {
			unrecorded.Detail = strings.TrimSpace(strings.TrimLeft(message, "0123456789:"))
			break
		}
	}
	return unrecorded
}
