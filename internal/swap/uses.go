package swap

import (
	"go/ast"
	"go/types"
)

// A use is a place where a file refers to a function, type or stream method of encoding/json.
type use struct {
	// name is a name such as "Marshal", or "Decoder.Token" for a method.
	name string
	// expr is json.Marshal, plain Marshal under a dot import, or dec.Token.
	expr ast.Expr
	// parent is the node directly above expr.
	parent ast.Node
	// importSpec is the import through which the name is reached. It is nil for a method.
	importSpec *ast.ImportSpec
	// isFunction is set for a package-level function.
	isFunction bool
}

func (u use) isMethod() bool { return u.importSpec == nil }

// call returns the call if the use is called directly, and nil if it is not.
func (u use) call() *ast.CallExpr {
	if call, ok := u.parent.(*ast.CallExpr); ok && call.Fun == u.expr {
		return call
	}
	return nil
}

// findUses fills in f.uses and f.declared.
func (f *file) findUses() {
	f.declared = map[string]bool{}
	// A file may import encoding/json several times, under different names.
	jsonImports := map[string]*ast.ImportSpec{}
	for _, spec := range f.syntax.Imports {
		if importPath(spec) == encodingJSON {
			jsonImports[f.importName(spec)] = spec
		}
	}
	dotImport := jsonImports["."]

	ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.ImportSpec:
			return false
		case *ast.SelectorExpr:
			qualifier, ok := n.X.(*ast.Ident)
			if ok && jsonImports[qualifier.Name] != nil && f.refersToImport(qualifier) {
				f.addUse(n.Sel.Name, n, stack, jsonImports[qualifier.Name])
				return false
			}
			if method := streamMethodName(f.info.Uses[n.Sel]); method != "" {
				f.addUse(method, n, stack, nil)
			}
		case *ast.Ident:
			if f.declaresName(n) {
				f.declared[n.Name] = true
			}
			obj := f.info.Uses[n]
			if dotImport != nil && inEncodingJSON(obj) && isPackageLevel(obj) {
				f.addUse(n.Name, n, stack, dotImport)
			}
		}
		return true
	})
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

func (f *file) addUse(name string, expr ast.Expr, stack []ast.Node, spec *ast.ImportSpec) {
	u := use{name: name, expr: expr, parent: stack[len(stack)-1], importSpec: spec}
	for _, imported := range f.pkg.types.Imports() {
		if imported.Path() == encodingJSON {
			_, u.isFunction = imported.Scope().Lookup(name).(*types.Func)
		}
	}
	f.uses = append(f.uses, u)
}
