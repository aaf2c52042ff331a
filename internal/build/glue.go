package build

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Generated code that holds what the user typed gets one of these file names from
// a //line directive, so that a compiler's error in it can be recognized. typeFile is
// followed by the index of the target, and generatedFile by that of the declaration,
// or in the code for a schema by that of the target.
const (
	typeFile      = "marshalbench-type-"
	generatedFile = "marshalbench-generated-"
	codecFile     = "marshalbench-codec"
	relatedFile   = "marshalbench-related"
)

// A gluePackage is a package that generated files can be added to.
type gluePackage struct {
	importPath, name string
	// dir is absolute for a package of the user's, and relative to the workspace otherwise.
	dir string
	// module is the path of the module that the package is in.
	module string
	// sources are the user's files in it.
	sources []string
}

// ownGluePackage returns the package for glue that needs no place in the user's code.
func ownGluePackage() gluePackage {
	const name = "marshalbenchglue"
	return gluePackage{importPath: mainModule + "/" + name, name: name, dir: "main/" + name, module: mainModule}
}

// newPackage returns a new package in a folder of the directory that has the
// import path parent. That is p itself, or a directory above it in the same module.
func (p gluePackage) newPackage(parent, folder, name string) gluePackage {
	levels := strings.Count(strings.TrimPrefix(p.importPath, parent), "/")
	return gluePackage{
		importPath: path.Join(parent, folder),
		name:       name,
		dir:        filepath.Join(p.dir, strings.Repeat("../", levels), folder),
		module:     p.module,
	}
}

// addFile adds a file to a package. imports has the import paths by the names that body uses.
func (w *workspace) addFile(p gluePackage, name string, imports map[string]string, body string) {
	w.addSource(p, name, fmt.Sprintf("package %s\n\n%s\n%s\n", p.name, importLines(imports), body))
}

// importLines returns the declarations for import paths by name.
func importLines(imports map[string]string) string {
	var b strings.Builder
	for _, as := range slices.Sorted(maps.Keys(imports)) {
		fmt.Fprintf(&b, "import %s %q\n", as, imports[as])
	}
	return b.String()
}

// addSource adds a whole file to a package. The build constraint gives it
// today's language, even in a module with an old go line.
func (w *workspace) addSource(p gluePackage, name, source string) {
	source = "//go:build go1.26\n\n" + source
	file := filepath.Join(p.dir, "marshalbench_"+name+".go")
	if filepath.IsAbs(file) {
		w.overlay[file] = source
	} else {
		w.own[file] = source
	}
}

// An export is a generated function that hands out a target or a codec. It stands
// in their package, so that the worker's main function can use unexported names.
type export struct {
	gluePackage
	function string
}

// exportType adds the constructor of the target with the given index.
func (b *Builder) exportType(w *workspace, t target.Symbol, index int) (export, error) {
	return b.exportConstructor(w, t, fmt.Sprint(index), fmt.Sprint(typeFile, index))
}

// exportConstructor adds the constructor of a type. suffix tells it from the
// others, and file is the name that the compiler's errors in it have.
func (b *Builder) exportConstructor(w *workspace, t target.Symbol, suffix, file string) (export, error) {
	const definition = `() interface{} {
//line %s:1
%s
return &marshalbenchValue
}`
	function := fmt.Sprintf(definition, file, t.Declare("marshalbenchValue"))
	constructor, err := b.export(w, t, "MarshalbenchNew"+suffix, function)
	if err == nil && t.Copy != nil {
		source := fmt.Sprintf("//line %s:1\n%s%s", file, importLines(t.Copy.Imports), t.Copy.Source)
		w.addFile(constructor.gluePackage, "copy"+suffix, nil, source)
	}
	return constructor, err
}

// exportRelated gives each served target the constructors of its related types.
// A type has one constructor, however many targets it is related to.
func (b *Builder) exportRelated(w *workspace, targets []target.Symbol, served []servedTarget) error {
	constructors := map[string]export{}
	for _, t := range served {
		constructors[t.id] = t.newValue
	}
	for i, t := range targets {
		for _, related := range t.Related {
			id := related.ID()
			if _, exists := constructors[id]; !exists {
				constructor, err := b.exportConstructor(w, related.Symbol, fmt.Sprint("Related", len(constructors)), relatedFile)
				if err != nil {
					return err
				}
				constructors[id] = constructor
			}
			served[i].related = append(served[i].related, relatedType{id, constructors[id], related.Implements})
		}
	}
	return nil
}

// exportCodec adds a function that returns a pointer to a user's codec, and its two required methods.
func (b *Builder) exportCodec(w *workspace, c target.Symbol) (export, error) {
	const definition = `() (interface{}, func(interface{}) ([]byte, error), func([]byte, interface{}) error) {
//line %s:1
%s
return &%s, %[3]s.Marshal, %[3]s.Unmarshal
}`
	declaration := ""
	receiver := c.Expr
	if !c.Variable {
		declaration = "var marshalbenchCodec " + c.Expr
		receiver = "marshalbenchCodec"
	}
	return b.export(w, c, "MarshalbenchCodec", fmt.Sprintf(definition, codecFile, declaration, receiver))
}

// export adds a function in which the symbol's expression compiles. definition is
// the function from its parameters on.
func (b *Builder) export(w *workspace, s target.Symbol, function, definition string) (export, error) {
	home, err := b.declare(w, s, strings.ToLower(function), "func "+function+definition)
	return export{home, function}, err
}

// declare adds a file with declarations in which the symbol's expression compiles, and returns its package.
func (b *Builder) declare(w *workspace, s target.Symbol, file, declarations string) (gluePackage, error) {
	imports := map[string]string{}
	maps.Copy(imports, s.Imports)
	home := ownGluePackage()
	switch pkg := s.Package; {
	case pkg == nil:
	case w.prefersImport(s):
		imports["."] = pkg.ImportPath
	default:
		var err error
		home, err = b.gluePackageIn(w, pkg)
		if err != nil {
			return gluePackage{}, err
		}
	}
	w.addFile(home, file, imports, declarations)
	return home, nil
}

// gluePackageIn returns a package of a module as one that files can be added to.
func (b *Builder) gluePackageIn(w *workspace, pkg *gotool.Package) (gluePackage, error) {
	dir, err := b.overlayable(w, pkg.Module, pkg.Dir)
	return gluePackage{importPath: pkg.ImportPath, name: pkg.Name, dir: dir, module: pkg.Module.Path, sources: pkg.Files()}, err
}

// prefersImport reports whether a symbol is reached by importing its package, and
// not by adding a file to it. Nothing can be added to the standard library, and
// adding to a package in the module cache takes a copy of its module.
func (w *workspace) prefersImport(s target.Symbol) bool {
	pkg := s.Package
	_, internal := InternalTo(pkg.ImportPath)
	importable := !s.Unexported && !internal && pkg.Name != "main"
	return pkg.Standard || importable && fspath.Contains(w.tool.ModCache, pkg.Dir)
}

// overlayable returns where a module's file or directory can be overlaid. One in
// the module cache cannot, so its module is replaced with a copy.
func (b *Builder) overlayable(w *workspace, m *gotool.Module, path string) (string, error) {
	if !fspath.Contains(w.tool.ModCache, path) {
		return path, nil
	}
	if w.copies[m.Path] == "" {
		dir, err := b.copyModule(*m, files{})
		if err != nil {
			return "", err
		}
		w.replace(module.Version{Path: m.Path}, module.Version{Path: dir})
		w.copies[m.Path] = dir
	}
	return filepath.Join(w.copies[m.Path], strings.TrimPrefix(path, m.Dir)), nil
}
