package build

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/result"
)

// recordingLibraries is a workspace in which other JSON libraries than encoding/json record their calls too.
type recordingLibraries struct {
	workspace *workspace
	// patched has the import paths of their packages.
	patched []string
	// unrecorded has the libraries that the recorder does not fit. They are left as they are.
	unrecorded []result.UnrecordedLibrary
}

// recordLibraries adds the recorder to the libraries in the tests of some packages.
func (b *Builder) recordLibraries(ctx context.Context, w *workspace, packages []string) (recordingLibraries, error) {
	libraries := recordingLibraries{workspace: w}
	if len(packages) == 0 {
		return libraries, nil
	}
	linked, err := b.list(ctx, w, append([]string{"-deps", "-test"}, packages...)...)
	if err != nil {
		return libraries, err
	}
	for _, library := range librariesAmong(linked) {
		patched, err := b.withRecordingLibrary(ctx, libraries.workspace, library)
		switch {
		case ctx.Err() != nil:
			return libraries, ctx.Err()
		case err == nil:
			libraries.workspace = patched
			libraries.patched = append(libraries.patched, importPathsOf(library)...)
		case b.buildPackages(ctx, libraries.workspace, library) == nil:
			// Otherwise the recorder is not to blame, and the tests that import the library will not build either.
			libraries.unrecorded = append(libraries.unrecorded, describeUnrecorded(library, err))
		}
	}
	return libraries, nil
}

func importPathsOf(packages []*gotool.Package) []string {
	return lists.Map(packages, func(p *gotool.Package) string { return p.ImportPath })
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
	patched := w.clone()
	for _, p := range library {
		sources, err := record.PatchLibrary(p.ImportPath, p.Dir, p.GoFiles)
		if err != nil {
			return nil, err
		}
		for name, source := range sources {
			path, err := b.overlayable(patched, p.Module, filepath.Join(p.Dir, name))
			if err != nil {
				return nil, err
			}
			patched.overlay[path] = source
		}
	}
	return patched, b.buildPackages(ctx, patched, library)
}

func (b *Builder) buildPackages(ctx context.Context, w *workspace, packages []*gotool.Package) error {
	dir, err := w.write(b.cache)
	if err != nil {
		return err
	}
	_, err = b.run(ctx, w, dir, "build", importPathsOf(packages)...)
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
