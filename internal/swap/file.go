package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"path/filepath"
	"strconv"
	"strings"
)

// A file is a parsed Go file.
type file struct {
	path   string
	source []byte
	syntax *ast.File
	tokens *token.File
	// isMalformed is set if it has a syntax error. Parts of it may then be missing from syntax.
	isMalformed bool
	// isShared is set if it is in a [sharedPackage] that an earlier patch has added.
	isShared bool

	// The remaining fields are set only for a file that is rewritten.

	pkg  *loadedPackage
	info *types.Info
	uses []use
	// declared counts the declarations of each name in the file, in any scope. Each of
	// them might shadow an import or a helper of the same name.
	declared map[string]int
}

// A packageID identifies the package of a file. The directory is not enough,
// because a package shares it with its external tests.
type packageID struct{ dir, name string }

func (f *file) packageID() packageID {
	return packageID{dir: filepath.Dir(f.path), name: f.syntax.Name.Name}
}

func (f *file) isTest() bool { return strings.HasSuffix(f.path, "_test.go") }

// offset returns the index of pos in f.source.
func (f *file) offset(pos token.Pos) int { return f.tokens.Offset(pos) }

// importName returns the name by which the file refers to an import.
func (f *file) importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	if f.info != nil && f.info.Implicits[spec] != nil {
		return f.info.Implicits[spec].Name()
	}
	return lastElement(importPath(spec))
}

// importOf returns the file's first import of path, or nil.
func (f *file) importOf(path string) *ast.ImportSpec {
	for _, spec := range f.syntax.Imports {
		if importPath(spec) == path {
			return spec
		}
	}
	return nil
}

// importedObject returns a member of an imported package, or nil. It finds one even in code that has type errors.
func (f *file) importedObject(spec *ast.ImportSpec, name string) types.Object {
	if imported := f.info.PkgNameOf(spec); imported != nil {
		return imported.Imported().Scope().Lookup(name)
	}
	return nil
}

func (f *file) importDecls() []*ast.GenDecl {
	var decls []*ast.GenDecl
	for _, d := range f.syntax.Decls {
		if decl, ok := d.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
			decls = append(decls, decl)
		}
	}
	return decls
}

// endOfImports returns the end of the last import declaration, or of the package
// clause if there is none.
func (f *file) endOfImports() token.Pos {
	if decls := f.importDecls(); len(decls) > 0 {
		return decls[len(decls)-1].End()
	}
	return f.syntax.Name.End()
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the compiler reports a malformed path
	return path
}

// lastElement returns the end of an import path, which readers take for the package's name.
func lastElement(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

// referencesIn yields each identifier under root that refers to an object, with that object.
func (f *file) referencesIn(root ast.Node) iter.Seq2[*ast.Ident, types.Object] {
	return func(yield func(*ast.Ident, types.Object) bool) {
		for n := range ast.Preorder(root) {
			id, ok := n.(*ast.Ident)
			if !ok || f.info.Uses[id] == nil {
				continue
			}
			if !yield(id, f.info.Uses[id]) {
				return
			}
		}
	}
}

// refersTo reports whether the code under root refers to obj.
func (f *file) refersTo(root ast.Node, obj types.Object) bool {
	for _, referred := range f.referencesIn(root) {
		if referred == obj {
			return true
		}
	}
	return false
}

// objectOf returns what a name or a selector declares or refers to. It is nil for any other expression.
func (f *file) objectOf(expr ast.Expr) types.Object {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return f.info.ObjectOf(expr)
	case *ast.SelectorExpr:
		return f.info.ObjectOf(expr.Sel)
	}
	return nil
}

// calledName returns the name of the function or method that is called, or "".
func (f *file) calledName(c *ast.CallExpr) string {
	if function := f.objectOf(c.Fun); function != nil {
		return function.Name()
	}
	return ""
}

// refersToImport reports whether id means an import, and not a variable that
// shadows it. A name that the type checker could not resolve counts as the import.
func (f *file) refersToImport(id *ast.Ident) bool {
	obj := f.info.Uses[id]
	_, isImport := obj.(*types.PkgName)
	return isImport || obj == nil
}

// declaresName reports whether id puts a name into a scope. Fields, methods and
// the package clause do not.
func (f *file) declaresName(id *ast.Ident) bool {
	obj, isDefinition := f.info.Defs[id]
	if !isDefinition || id == f.syntax.Name {
		return false
	}
	// The variable in the header of a type switch has no object.
	return obj == nil || obj.Parent() != nil
}

// packageLevelNames returns the names that the file declares at package level.
func (f *file) packageLevelNames() []string {
	var names []string
	ast.Inspect(f.syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if n.Recv == nil {
				names = append(names, n.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		}
		return false
	})
	return names
}
