package build

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// A need says whether a module has to require a library.
type need int

const (
	notNeeded need = iota
	neededByDependency
	neededDirectly
)

// dropOldLibraries removes from each go.mod the libraries that a switch replaces, or marks them as indirect
// if only dependencies still import them. It does nothing for a switch that is only measured.
func (b *Builder) dropOldLibraries(s *Switch) error {
	if !s.selection.ForMerging {
		return nil
	}
	for _, m := range s.modules() {
		if !isUsersModule(m) {
			continue
		}
		for _, library := range s.oldLibraries(m) {
			if err := s.loosenRequirement(m, library, b.needOf(s, m, library)); err != nil {
				return err
			}
		}
	}
	return nil
}

// oldLibraries returns the modules of the libraries that a changed file of m imported, other than the new one.
func (s *Switch) oldLibraries(m *gotool.Module) []string {
	var imported []string
	for _, change := range s.rewrite.Changes {
		if change.Module.Path == m.Path {
			imported = append(imported, importsIn(change.Old)...)
		}
	}
	var modules []string
	for _, library := range catalog.Libraries() {
		isSource := catalog.IsSource(library.Name) && library.Module != ""
		if isSource && library.Name != s.to.ID.Name && anyInModule(imported, library.Module) {
			modules = append(modules, library.Module)
		}
	}
	return modules
}

// needOf says whether m needs a library after the switch. Like go mod tidy, it
// counts the files that build constraints leave out, also in dependencies.
func (b *Builder) needOf(s *Switch, m *gotool.Module, library string) need {
	for _, path := range b.unlistedFiles(s.code.packages) {
		if moduleRoot(filepath.Dir(path)) == m.Dir && anyInModule(s.importsAfter(path), library) {
			return neededDirectly
		}
	}
	found := notNeeded
	for _, p := range s.code.packagesBuiltInto(m, library) {
		isOwn := p.Module.Path == m.Path
		imports := p.Imports
		files := lists.Filter(p.IgnoredGoFiles, func(name string) bool { return isOwn || !strings.HasSuffix(name, "_test.go") })
		if s.code.swaps(p) {
			imports = nil // they change with the files
			files = append(files, p.Files()...)
		}
		for _, name := range files {
			imports = slices.Concat(imports, s.importsAfter(filepath.Join(p.Dir, name)))
		}
		switch {
		case !anyInModule(imports, library):
		case isOwn:
			return neededDirectly
		default:
			found = neededByDependency
		}
	}
	return found
}

// packagesBuiltInto returns the packages of m and all that they import, except through a library or the standard library.
func (c *Code) packagesBuiltInto(m *gotool.Module, library string) []*gotool.Package {
	var found []*gotool.Package
	isImported := map[string]bool{}
	// Going backward visits a package after all the packages that import it.
	for _, p := range slices.Backward(c.packages) {
		if p.Module == nil || p.Module.Path == library || p.IsTestMain() {
			continue
		}
		if p.Module.Path == m.Path || isImported[p.ImportPath] {
			found = append(found, p)
			for _, path := range p.Imports {
				isImported[path] = true
			}
		}
	}
	return found
}

// importsAfter returns what a file imports after the switch.
func (s *Switch) importsAfter(path string) []string {
	if change := lists.Find(s.rewrite.Changes, func(c swap.Change) bool { return c.Path == path }); change != nil {
		return importsIn(change.New)
	}
	source, _ := os.ReadFile(path) // what cannot be read is part of no build
	return importsIn(source)
}

// importsIn returns the import paths in a Go file, as far as it can be parsed.
func importsIn(source []byte) []string {
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", string(source), parser.ImportsOnly)
	var paths []string
	for _, spec := range syntax.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		paths = append(paths, path)
	}
	return paths
}

// anyInModule reports whether any of the import paths is in the module.
func anyInModule(paths []string, module string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return path == module || strings.HasPrefix(path, module+"/") })
}

// loosenRequirement changes how a go.mod requires a library, to what is still needed.
func (s *Switch) loosenRequirement(m *gotool.Module, library string, needed need) error {
	if needed == neededDirectly {
		return nil
	}
	return s.editGoMod(m, func(mod *modfile.File) error {
		// What the tools of a module import is not known.
		if needed == notNeeded && len(mod.Tool) == 0 {
			return mod.DropRequire(library)
		}
		var requires []*modfile.Require
		for _, r := range mod.Require {
			requires = append(requires, &modfile.Require{Mod: r.Mod, Indirect: r.Indirect || r.Mod.Path == library})
		}
		mod.SetRequireSeparateIndirect(requires)
		return nil
	})
}
