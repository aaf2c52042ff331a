package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
)

// A file is a Go file. Only one that is rewritten has more than its syntax.
type file struct {
	path   string
	source []byte
	syntax *ast.File
	tokens *token.File

	pkg  *loaded
	info *types.Info
	uses []use
	// declared has the names that are declared anywhere in it, which may hide an import.
	declared map[string]bool
}

// A use is a place where a file names something in encoding/json.
type use struct {
	// name is Marshal, or Decoder.Token for a method.
	name string
	// expr is json.Marshal, Marshal under a dot import, or dec.Token.
	expr ast.Expr
	// parent is the node that holds expr.
	parent ast.Node
	// via is the import that it needs, which a method does not.
	via      *ast.ImportSpec
	function bool
}

// call returns the call if the use is called on the spot, or else nil.
func (u use) call() *ast.CallExpr {
	if call, ok := u.parent.(*ast.CallExpr); ok && call.Fun == u.expr {
		return call
	}
	return nil
}

// A packageID tells a package from its external tests, which share its directory.
type packageID struct{ dir, name string }

func (f *file) packageID() packageID { return packageID{filepath.Dir(f.path), f.syntax.Name.Name} }

func (f *file) isTest() bool { return strings.HasSuffix(f.path, "_test.go") }

func (f *file) offset(pos token.Pos) int { return f.tokens.Offset(pos) }

func (f *file) findUses() {
	f.declared = map[string]bool{}
	imports := map[string]*ast.ImportSpec{}
	for _, spec := range f.syntax.Imports {
		if pathOf(spec) == standard {
			imports[f.nameOf(spec)] = spec
		}
	}
	visit := func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.ImportSpec:
			return false
		case *ast.SelectorExpr:
			if x, ok := n.X.(*ast.Ident); ok && imports[x.Name] != nil && f.isImport(x) {
				f.addUse(n.Sel.Name, n, stack, imports[x.Name])
				return false
			}
			if method := streamMethod(f.info.Uses[n.Sel]); method != "" {
				f.addUse(method, n, stack, nil)
			}
		case *ast.Ident:
			if obj, defines := f.info.Defs[n]; defines && n != f.syntax.Name && (obj == nil || obj.Parent() != nil) {
				f.declared[n.Name] = true
			}
			if obj := f.info.Uses[n]; imports["."] != nil && inStandard(obj) && obj.Parent() == obj.Pkg().Scope() {
				f.addUse(n.Name, n, stack, imports["."])
			}
		}
		return true
	}
	ast.PreorderStack(f.syntax, nil, visit)
}

// isImport takes a name that the type checker gave up on for the import.
func (f *file) isImport(id *ast.Ident) bool {
	_, ok := f.info.Uses[id].(*types.PkgName)
	return ok || f.info.Uses[id] == nil
}

func (f *file) addUse(name string, expr ast.Expr, stack []ast.Node, via *ast.ImportSpec) {
	u := use{name: name, expr: expr, parent: stack[len(stack)-1], via: via}
	for _, imported := range f.pkg.types.Imports() {
		if imported.Path() == standard {
			_, u.function = imported.Scope().Lookup(name).(*types.Func)
		}
	}
	f.uses = append(f.uses, u)
}

// nameOf returns the name under which an import is known in the file.
func (f *file) nameOf(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	if obj := f.info.Implicits[spec]; obj != nil {
		return obj.Name()
	}
	return packageName(pathOf(spec))
}

func pathOf(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the compiler reports a bad one
	return path
}

// packageName returns the name that a reader would take an import to have.
func packageName(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

func inStandard(obj types.Object) bool {
	return obj != nil && obj.Pkg() != nil && obj.Pkg().Path() == standard
}

// streamMethod returns a name such as Decoder.Token, or "" for any other object.
func streamMethod(obj types.Object) string {
	if method, ok := obj.(*types.Func); ok && inStandard(obj) && method.Signature().Recv() != nil {
		if kind := streamOf(method.Signature().Recv().Type()); kind != "" {
			return string(kind) + "." + method.Name()
		}
	}
	return ""
}

// site ignores //line comments: the patch is for the file as it is.
func (p *Program) site(pos token.Pos, name, reason string) Site {
	position := p.fset.PositionFor(pos, false)
	return Site{result.Site{File: p.scope.Name(position.Filename), Line: position.Line, Name: name, Reason: reason}, position.Filename}
}

// A Site is a place in the user's code, with the path of its file.
type Site struct {
	result.Site
	Path string
}
