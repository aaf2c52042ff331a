package build

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// withBothLibraries returns a side's workspace with a test file added to the package. That file imports
// the modules that only the other side has, and calls nothing. The workspace is nil if there are no
// such modules, or if they would change the version of one that this side has.
//
// A library may fill the heap as the program starts: sonic takes half a megabyte. That is nothing to
// a service. But it is most of a benchmark's heap, and would make each garbage collection dearer on
// one side only, even in a benchmark that does no JSON.
func (t *Tests) withBothLibraries(ctx context.Context, p TestPackage, swapped bool) (*workspace, error) {
	side := t.side(swapped).workspace
	own, err := t.builder.list(ctx, side, "-deps", "-test", p.ImportPath)
	if err != nil {
		return nil, err
	}
	other, err := t.builder.list(ctx, t.side(!swapped).workspace, "-deps", "-test", p.ImportPath)
	if err != nil {
		return nil, err
	}

	w := *side
	w.requires = slices.Clone(w.requires)
	w.replaces = slices.Clone(w.replaces)
	w.overlay = maps.Clone(w.overlay)
	ownVersions := versionsOf(own)
	var imports strings.Builder
	for _, dependency := range other {
		m := dependency.Module
		if m == nil || m.Main {
			continue
		}
		version, has := ownVersions[m.Path]
		switch {
		case !has && isImportable(dependency):
			w.requires = append(w.requires, module.Version{Path: m.Path, Version: m.Version})
			fmt.Fprintf(&imports, "import _ %q\n", dependency.ImportPath)
		case has && version != m.Version:
			// The added modules may ask for the other side's version.
			w.replace(module.Version{Path: m.Path}, module.Version{Path: m.Path, Version: version})
		}
	}
	if imports.Len() == 0 {
		return nil, nil
	}
	w.requires = lists.Distinct(w.requires)
	w.overlay[filepath.Join(p.Dir, "marshalbench_libraries_test.go")] = "package " + p.name + "_test\n\n" + imports.String()

	linked, err := t.builder.list(ctx, &w, "-deps", "-test", p.ImportPath)
	if err != nil || !hasSameSources(linked, own) {
		return nil, err
	}
	return &w, nil
}

func isImportable(p *gotool.Package) bool {
	return p.ForTest == "" && !slices.Contains(strings.Split(p.ImportPath, "/"), "internal")
}

// hasSameSources reports whether all the wanted packages are among the others, and come from the same directories.
func hasSameSources(packages, wanted []*gotool.Package) bool {
	dirs := map[string]bool{}
	for _, p := range packages {
		dirs[p.Dir] = true
	}
	return !slices.ContainsFunc(wanted, func(p *gotool.Package) bool { return !dirs[p.Dir] })
}
