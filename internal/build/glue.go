package build

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/target"
)

// The files under which errors in what the user typed are reported.
const (
	typeFile  = "marshalbench-type"
	codecFile = "marshalbench-codec"
)

// A site is a package that generated files can be added to.
type site struct {
	importPath, name string
	// dir is absolute for a package of the user's, and relative to the workspace otherwise.
	dir string
	// module is the path of the module that the package is in.
	module string
	// sources are the user's files in it.
	sources []string
}

func ownSite(name string) site {
	return site{importPath: mainModule + "/" + name, name: name, dir: "main/" + name, module: mainModule}
}

// sibling returns a new package in the directory that has the import path
// parent, which is s or a directory above it in the same module.
func (s site) sibling(parent, folder, name string) site {
	up := strings.Repeat("../", strings.Count(strings.TrimPrefix(s.importPath, parent), "/"))
	return site{importPath: path.Join(parent, folder), name: name, dir: filepath.Join(s.dir, up, folder), module: s.module}
}

func (w *workspace) addFile(s site, name string, imports map[string]string, body string) {
	var b strings.Builder
	fmt.Fprintf(&b, "package %s\n\n", s.name)
	for _, as := range slices.Sorted(maps.Keys(imports)) {
		fmt.Fprintf(&b, "import %s %q\n", as, imports[as])
	}
	w.addSource(s, name, b.String()+"\n"+body+"\n")
}

// addSource adds a whole file to a package. The build constraint gives it
// today's language, even in a module with an old go line.
func (w *workspace) addSource(s site, name, source string) {
	source = "//go:build go1.26\n\n" + source
	if file := filepath.Join(s.dir, "marshalbench_"+name+".go"); filepath.IsAbs(file) {
		w.overlay[file] = source
	} else {
		w.own[file] = source
	}
}

// An export is a generated function that hands out what the user named.
type export struct {
	site
	function string
}

func (b *Builder) exportType(w *workspace, t target.Symbol) (export, error) {
	return b.export(w, t, "MarshalbenchNew", fmt.Sprintf(
		"() interface{} {\n//line %s:1\nvar marshalbenchValue %s\nreturn &marshalbenchValue\n}", typeFile, t.Expr))
}

func (b *Builder) exportCodec(w *workspace, c target.Symbol) (export, error) {
	declaration, receiver := "", c.Expr
	if !c.Variable {
		declaration, receiver = "var marshalbenchCodec "+c.Expr, "marshalbenchCodec"
	}
	return b.export(w, c, "MarshalbenchCodec", fmt.Sprintf(
		"() (func(interface{}) ([]byte, error), func([]byte, interface{}) error) {\n//line %s:1\n%s\nreturn %s.Marshal, %[3]s.Unmarshal\n}",
		codecFile, declaration, receiver))
}

// export adds a function to the symbol's package, where unexported names are in
// scope. For a package that cannot be added to, an import does if it can.
func (b *Builder) export(w *workspace, s target.Symbol, function, definition string) (export, error) {
	imports := map[string]string{}
	maps.Copy(imports, s.Imports)
	home := ownSite(strings.ToLower(function))
	if pkg := s.Package; pkg != nil {
		_, internal := internalTo(pkg.ImportPath)
		if pkg.Standard || beneath(pkg.Dir, w.tool.ModCache) && !s.Unexported && !internal && pkg.Name != "main" {
			imports["."] = pkg.ImportPath
		} else {
			dir, err := b.overlayable(w, pkg.Module, pkg.Dir)
			if err != nil {
				return export{}, err
			}
			home = site{pkg.ImportPath, pkg.Name, dir, pkg.Module.Path, pkg.Files()}
		}
	}
	w.addFile(home, strings.ToLower(function), imports, "func "+function+definition)
	return export{home, function}, nil
}

// overlayable returns where a module's file or directory can be overlaid. One in
// the module cache cannot, so its module is replaced with a copy.
func (b *Builder) overlayable(w *workspace, m *gotool.Module, path string) (string, error) {
	if !beneath(path, w.tool.ModCache) {
		return path, nil
	}
	dir, err := b.copyModule(*m, files{})
	if err != nil {
		return "", err
	}
	w.replace(module.Version{Path: m.Path}, module.Version{Path: dir})
	return filepath.Join(dir, strings.TrimPrefix(path, m.Dir)), nil
}

// beneath reports whether a path lies inside dir.
func beneath(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
