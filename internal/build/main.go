package build

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A librarySource says how a worker's main function comes by its library.
type librarySource struct {
	// adapter is a folder under kit/codec, and call is a call of a function in it.
	// call is a format, whose operands are the target's export and then the others.
	adapter, call string
	exports       []export
}

// addMain adds the worker's main function, and returns its package's import path.
func (w *workspace) addMain(newValue export, library librarySource) (string, error) {
	exports := append([]export{newValue}, library.exports...)
	// Beneath the target, everything internal that the target can see is in reach.
	home := exports[0].sibling(exports[0].importPath, "marshalbench_worker", "main")
	// A package main cannot be imported, so it has to be the worker itself.
	if i := slices.IndexFunc(exports, func(e export) bool { return e.name == "main" }); i >= 0 {
		home = exports[i].site
		if err := w.dropMain(home); err != nil {
			return "", err
		}
	}

	imports := map[string]string{
		"marshalbenchWorker": kitModule + "/worker", "marshalbenchLibrary": path.Join(kitModule, "codec", library.adapter),
	}
	functions := make([]any, len(exports))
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
	w.addFile(home, "main", imports, fmt.Sprintf("func main() { marshalbenchWorker.Main(%[1]s, marshalbenchLibrary."+library.call+") }", functions...))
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
		if w.overlay[file] != "" {
			w.overlay[file], _ = withoutMain(w.overlay[file])
			continue
		}
		source, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if changed, ok := withoutMain(strings.TrimPrefix(string(source), "\ufeff")); ok {
			w.overlay[file] = fmt.Sprintf("//line %s:1:1\n%s", file, changed)
		}
	}
	return nil
}

func withoutMain(source string) (_ string, changed bool) {
	fset := token.NewFileSet()
	parsed, _ := parser.ParseFile(fset, "", source, parser.SkipObjectResolution|parser.AllErrors) // the compiler reports errors
	for _, decl := range parsed.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "main" {
			at := fset.PositionFor(f.Name.Pos(), false).Offset
			return source[:at] + "_   " + source[at+len("main"):], true
		}
	}
	return source, false
}
