package discover

import (
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// A packageIndex has the packages of the program.
type packageIndex struct {
	// own are the user's packages without their tests, sorted by import path.
	own []*swap.Package
	// tests have the user's test files.
	tests []*swap.Package
	// byPath also has the dependencies, and ownByDir only the user's packages. Neither has tests.
	byPath   map[string]*swap.Package
	ownByDir map[string]*swap.Package
	// dependencies caches what each package imports, directly or not.
	dependencies map[*swap.Package]map[string]bool
}

func indexPackages(all []*swap.Package) *packageIndex {
	x := &packageIndex{
		byPath:       map[string]*swap.Package{},
		ownByDir:     map[string]*swap.Package{},
		dependencies: map[*swap.Package]map[string]bool{},
	}
	for _, pkg := range all {
		if pkg.Listed.ForTest != "" {
			x.tests = append(x.tests, pkg)
			continue
		}
		x.byPath[pkg.Types.Path()] = pkg
		if isOwn(pkg) {
			x.own = append(x.own, pkg)
			x.ownByDir[pkg.Listed.Dir] = pkg
		}
	}
	slices.SortFunc(x.own, func(a, b *swap.Package) int { return strings.Compare(a.Types.Path(), b.Types.Path()) })
	return x
}

// isOwn reports whether pkg, which may be nil, is the user's.
func isOwn(pkg *swap.Package) bool { return pkg != nil && pkg.Info != nil }

// mayImport reports whether a file that is added to importer could import pkg.
func (x *packageIndex) mayImport(importer, pkg *swap.Package) bool {
	if pkg.Listed.Name == "main" || !isVisibleTo(importer.Types.Path(), pkg.Types.Path()) {
		return false
	}
	makesCycle := x.imports(pkg, importer)
	return !makesCycle
}

// imports reports whether importer imports pkg, directly or not.
func (x *packageIndex) imports(importer, pkg *swap.Package) bool {
	if x.dependencies[importer] == nil {
		x.dependencies[importer] = map[string]bool{}
		x.addImports(x.dependencies[importer], importer)
	}
	return x.dependencies[importer][pkg.Types.Path()]
}

func (x *packageIndex) addImports(paths map[string]bool, pkg *swap.Package) {
	for _, path := range pkg.Listed.Imports {
		if !paths[path] && x.byPath[path] != nil {
			paths[path] = true
			x.addImports(paths, x.byPath[path])
		}
	}
}

// isImportable reports whether other modules can import a package.
func isImportable(pkg *types.Package) bool {
	return pkg.Name() != "main" && isVisibleTo("", pkg.Path())
}

// isVisibleTo applies the go command's rule for internal packages to two import paths.
func isVisibleTo(importer, path string) bool {
	end := strings.LastIndex("/"+path+"/", "/internal/")
	return end < 0 || end > 0 && strings.HasPrefix(importer+"/", path[:end])
}
