package build

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
)

var errMovesDependency = errors.New("the other side's library would change the version of a dependency")

// withBothLibraries returns a side's workspace with a test file added to the package. That file imports
// the modules that only the other side has, and calls nothing. The workspace is nil if there are no
// such modules. It is an error if they would change the version of one that this side has.
//
// A library may fill the heap as the program starts: sonic takes half a megabyte. That is nothing to
// a service. But it is most of a benchmark's heap, and would make each garbage collection slower on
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

	w := side.clone()
	ownModules := map[string]*gotool.Module{}
	for _, dependency := range own {
		if m := dependency.Module; m != nil {
			ownModules[m.Path] = m
		}
	}
	var imports strings.Builder
	for _, dependency := range other {
		m := dependency.Module
		if m == nil || m.Main {
			continue
		}
		switch ownModule := ownModules[m.Path]; {
		case ownModule == nil && isImportable(dependency):
			w.requires = append(w.requires, module.Version{Path: m.Path, Version: m.Version})
			fmt.Fprintf(&imports, "import _ %q\n", dependency.ImportPath)
		case ownModule != nil && ownModule.Version != m.Version:
			// The added modules may ask for the other side's version.
			w.replace(module.Version{Path: m.Path}, sourceOf(ownModule))
		}
	}
	if imports.Len() == 0 {
		return nil, nil
	}
	w.requires = lists.Distinct(w.requires)
	w.overlay[filepath.Join(p.Dir, "marshalbench_libraries_test.go")] = "package " + p.name + "_test\n\n" + imports.String()

	linked, err := t.builder.list(ctx, w, "-deps", "-test", p.ImportPath)
	if err != nil {
		return nil, err
	}
	if !hasSameSources(linked, own) {
		return nil, errMovesDependency
	}
	return w, nil
}

// sourceOf returns where a module's code comes from, as the right side of a replace directive.
func sourceOf(m *gotool.Module) module.Version {
	switch {
	case m.Replace == nil:
		return module.Version{Path: m.Path, Version: m.Version}
	case m.Replace.Version == "": // a directory, as for a vendored module
		return module.Version{Path: m.Dir}
	}
	return module.Version{Path: m.Replace.Path, Version: m.Replace.Version}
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
