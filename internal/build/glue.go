package build

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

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

// addFile adds a file to a package. The build constraint gives it today's
// language, even in a module with an old go line.
func (w *workspace) addFile(s site, name string, imports map[string]string, body string) {
	var b strings.Builder
	fmt.Fprintf(&b, "//go:build go1.26\n\npackage %s\n\n", s.name)
	for _, as := range slices.Sorted(maps.Keys(imports)) {
		fmt.Fprintf(&b, "import %s %q\n", as, imports[as])
	}
	b.WriteString("\n" + body + "\n")
	if file := filepath.Join(s.dir, "marshalbench_"+name+".go"); filepath.IsAbs(file) {
		w.overlay[file] = b.String()
	} else {
		w.own[file] = b.String()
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
		cached := pkg.Standard || strings.HasPrefix(pkg.Dir, w.tool.ModCache+string(filepath.Separator))
		if pkg.Standard || cached && !s.Unexported && !internal && pkg.Name != "main" {
			imports["."] = pkg.ImportPath
		} else {
			home = site{pkg.ImportPath, pkg.Name, pkg.Dir, pkg.Module.Path, pkg.Files()}
		}
		if cached && imports["."] == "" {
			dir, err := b.copyModule(*pkg.Module, files{})
			if err != nil {
				return export{}, err
			}
			w.replace(module.Version{Path: pkg.Module.Path}, module.Version{Path: dir})
			home.dir = filepath.Join(dir, strings.TrimPrefix(pkg.Dir, pkg.Module.Dir))
		}
	}
	w.addFile(home, strings.ToLower(function), imports, "func "+function+definition)
	return export{home, function}, nil
}

// addMain adds the worker's main function, and returns its package's import path.
// It takes the target's export, and the codec's if there is no adapter.
func (w *workspace) addMain(adapter string, exports ...export) (string, error) {
	// Beneath the target, everything internal that the target can see is in reach.
	home := exports[0].sibling(exports[0].importPath, "marshalbench_worker", "main")
	// A package main cannot be imported, so it has to be the worker itself.
	if i := slices.IndexFunc(exports, func(e export) bool { return e.name == "main" }); i >= 0 {
		home = exports[i].site
		if err := w.dropMain(home); err != nil {
			return "", err
		}
	}

	imports := map[string]string{"marshalbenchWorker": kitModule + "/worker"}
	functions := make([]string, len(exports))
	for i, e := range exports {
		functions[i] = e.function
		if e.importPath == home.importPath {
			continue
		}
		if e.name == "main" {
			return "", fmt.Errorf("%s and %s are both package main, and neither can import the other; move the codec to another package",
				home.importPath, e.importPath)
		}
		as := fmt.Sprint("marshalbenchPackage", i)
		imports[as], functions[i] = w.bridge(e, home.importPath), as+"."+e.function
	}
	library := "Library()"
	if imports["marshalbenchLibrary"] = path.Join(kitModule, "codec", adapter); adapter == "" {
		library = "Single(" + functions[1] + "())"
	}
	w.addFile(home, "main", imports,
		fmt.Sprintf("func main() { marshalbenchWorker.Main(%s, marshalbenchLibrary.%s) }", functions[0], library))
	return home.importPath, nil
}

// bridge returns a package from which importer may take the export, after
// handing it out of each internal directory that stands in the way.
func (w *workspace) bridge(e export, importer string) string {
	for {
		parent, internal := internalTo(e.importPath)
		if !internal || within(importer, parent) || !within(parent, e.module) {
			return e.importPath
		}
		outer := e.sibling(parent, strings.ToLower(e.function), "bridge")
		w.addFile(outer, "bridge", map[string]string{"inner": e.importPath}, fmt.Sprintf("var %s = inner.%[1]s", e.function))
		e.site = outer
	}
}

// internalTo returns the import path beneath which an internal package may be imported.
func internalTo(importPath string) (parent string, internal bool) {
	i := strings.LastIndex(importPath+"/", "/internal/")
	return importPath[:max(i, 0)], i >= 0
}

// dropMain renames the user's main function to _. Serving from an init function
// would need no such change, but would run before some of the user's own, and
// with the main thread locked.
func (w *workspace) dropMain(s site) error {
	for _, name := range s.sources {
		file := filepath.Join(s.dir, name)
		source, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		source = []byte(strings.TrimPrefix(string(source), "\ufeff"))
		fset := token.NewFileSet()
		parsed, _ := parser.ParseFile(fset, file, source, parser.SkipObjectResolution|parser.AllErrors) // the compiler reports errors
		for _, decl := range parsed.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "main" {
				copy(source[fset.PositionFor(f.Name.Pos(), false).Offset:], "_   ")
				w.overlay[file] = fmt.Sprintf("//line %s:1:1\n%s", file, source)
			}
		}
	}
	return nil
}
