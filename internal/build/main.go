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
	"strconv"
	"strings"
)

// A servedTarget is one entry in the list of targets in a worker's main function.
type servedTarget struct {
	id       string
	newValue export
	library  libraryCall
	related  []relatedType
	// protojson is as in [target.Message], and otherJSON as from [Recipe.IsOtherJSON].
	protojson, otherJSON bool
}

// A relatedType is a [target.Related] in a worker's main function.
type relatedType struct {
	id         string
	newValue   export
	implements bool
}

// A libraryCall is the call by which a worker gets its library for one target.
type libraryCall struct {
	// adapter is the package of the function, as a folder under kit/codec. It is
	// empty for package codec itself.
	adapter string
	// receiver, if set, is a call in that package. It is made once for all targets, and
	// format calls a method of its result.
	receiver string
	// format is the call without its package, with a %s for each of the exports.
	format  string
	exports []export
}

// unavailableCall returns the call for a target that the library cannot serve.
func unavailableCall(reason string) libraryCall {
	return libraryCall{format: "Unavailable(" + strings.ReplaceAll(strconv.Quote(reason), "%", "%%") + ")"}
}

// addMain adds the worker's main function, and returns its package's import path.
func (w *workspace) addMain(targets []servedTarget) (string, error) {
	home, err := mainPackage(targets)
	if err != nil {
		return "", err
	}
	if err := w.dropMain(home); err != nil {
		return "", err
	}

	file := &mainFile{workspace: w, home: home, names: map[string]string{}}
	worker := file.importName(kitModule + "/worker")
	codec := file.importName(kitModule + "/codec")
	var body strings.Builder
	fmt.Fprintf(&body, "func main() {\n%s.Run(\n", worker)
	for _, t := range targets {
		fmt.Fprintf(&body, "%s.Target{ID: %q, New: %s, Library: func() %s.Library { return %s }%s%s},\n",
			worker, t.id, file.reference(t.newValue), codec, file.call(t.library),
			file.relatedField(worker, t.related), file.messageFields(t))
	}
	body.WriteString(")\n}")
	if file.receiver != "" {
		fmt.Fprintf(&body, "\n\nvar %s = %s", receiverName, file.receiver)
	}

	imports := map[string]string{}
	for importPath, name := range file.names {
		imports[name] = importPath
	}
	w.addFile(home, "main", imports, body.String())
	return home.importPath, nil
}

// mainPackage returns the package that gets the worker's main function. A package
// main of the user's cannot be imported, so it has to be the worker itself.
// Without one, a new package goes beneath the first target, where it can import
// all the internal packages that this target can.
func mainPackage(targets []servedTarget) (gluePackage, error) {
	var mains []gluePackage
	for _, t := range targets {
		for _, e := range append([]export{t.newValue}, t.library.exports...) {
			known := slices.ContainsFunc(mains, func(p gluePackage) bool { return p.importPath == e.importPath })
			if e.name == "main" && !known {
				mains = append(mains, e.gluePackage)
			}
		}
	}
	switch len(mains) {
	case 0:
		first := targets[0].newValue
		return first.newPackage(first.importPath, "marshalbench_worker", "main"), nil
	case 1:
		return mains[0], nil
	}
	return gluePackage{}, fmt.Errorf("%s and %s are both package main, and neither can import the other; "+
		"move the codec or one of the types to another package", mains[0].importPath, mains[1].importPath)
}

// A mainFile collects the imports of a worker's main function while it is written.
type mainFile struct {
	workspace *workspace
	home      gluePackage
	// names has the name of each imported package by its import path.
	names map[string]string
	// receiver is the value of the variable receiverName, or "" if no call needs it.
	receiver string
}

const receiverName = "marshalbenchReceiver"

// importName imports a package, under a name that the user's package main will not have declared.
func (f *mainFile) importName(importPath string) string {
	if f.names[importPath] == "" {
		f.names[importPath] = fmt.Sprint("marshalbenchPackage", len(f.names))
	}
	return f.names[importPath]
}

// reference returns the expression for an exported function.
func (f *mainFile) reference(e export) string {
	if e.importPath == f.home.importPath {
		return e.function
	}
	return f.importName(f.workspace.bridge(e, f.home.importPath)) + "." + e.function
}

// relatedField returns a target's field Related after a comma, or "" if it has no related types.
// worker is the name of that package.
func (f *mainFile) relatedField(worker string, related []relatedType) string {
	if len(related) == 0 {
		return ""
	}
	var elements strings.Builder
	for _, r := range related {
		fmt.Fprintf(&elements, "{ID: %q, New: %s, Implements: %t},\n", r.id, f.reference(r.newValue), r.implements)
	}
	return fmt.Sprintf(", Related: []%s.Related{\n%s}", worker, elements.String())
}

// messageFields returns the further fields, each after a comma, that a target has if it is a generated message.
func (f *mainFile) messageFields(t servedTarget) string {
	var fields string
	if t.protojson {
		fields += ", Reference: " + f.importName(kitModule+"/message") + ".Reference{}"
	}
	if t.otherJSON {
		fields += ", OtherFormat: true"
	}
	return fields
}

// call returns the expression for a library.
func (f *mainFile) call(c libraryCall) string {
	operands := make([]any, len(c.exports))
	for i, e := range c.exports {
		operands[i] = f.reference(e)
	}
	qualifier := f.importName(path.Join(kitModule, "codec", c.adapter))
	if c.receiver != "" {
		f.receiver = qualifier + "." + c.receiver
		qualifier = receiverName
	}
	return qualifier + "." + fmt.Sprintf(c.format, operands...)
}

// bridge returns a package from which importer may take the export. For each
// internal directory that stands in the way, it adds a package just outside, with
// a variable that holds the function. That adds nothing to a call of it.
func (w *workspace) bridge(e export, importer string) string {
	for {
		parent, internal := InternalTo(e.importPath)
		if !internal || within(importer, parent) || !within(parent, e.module) {
			return e.importPath
		}
		outer := e.newPackage(parent, "marshalbench_bridge", "bridge")
		imports := map[string]string{"inner": e.importPath}
		w.addFile(outer, strings.ToLower(e.function), imports, fmt.Sprintf("var %s = inner.%[1]s", e.function))
		e.gluePackage = outer
	}
}

// InternalTo returns the import path beneath which an internal package may be imported.
func InternalTo(importPath string) (parent string, internal bool) {
	i := strings.LastIndex(importPath+"/", "/internal/")
	return importPath[:max(i, 0)], i >= 0
}

// dropMain renames the user's main function to _, if the package has one. Serving
// from an init function would need no such change, but would run before some of
// the user's own init functions, and with the main thread locked.
func (w *workspace) dropMain(p gluePackage) error {
	for _, name := range p.sources {
		file := filepath.Join(p.dir, name)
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

// withoutMain renames the function main in a file, and keeps all positions as they are.
func withoutMain(source string) (_ string, changed bool) {
	fset := token.NewFileSet()
	// Syntax errors are left for the compiler to report.
	parsed, _ := parser.ParseFile(fset, "", source, parser.SkipObjectResolution|parser.AllErrors)
	for _, decl := range parsed.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "main" {
			at := fset.PositionFor(f.Name.Pos(), false).Offset
			return source[:at] + "_   " + source[at+len("main"):], true
		}
	}
	return source, false
}
