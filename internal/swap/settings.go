package swap

import (
	"go/ast"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

// PlacesThatSet returns where the user's code, outside its tests, assigns to a field or variable
// of the given package with one of the names, or calls such a method.
func (p *Program) PlacesThatSet(packagePath string, names []string) []result.Site {
	var sites []result.Site
	for _, f := range p.files {
		if f.isTest() || !p.scope.Own(f.pkg.Package) {
			continue
		}
		for n := range ast.Preorder(f.syntax) {
			for _, expr := range f.setBy(n) {
				obj := f.objectOf(expr)
				if obj != nil && obj.Pkg() != nil && obj.Pkg().Path() == packagePath && slices.Contains(names, obj.Name()) {
					sites = append(sites, p.site(expr.End(), obj.Name()).Site)
				}
			}
		}
	}
	return sites
}

// setBy returns what a node assigns to, or the setter that it may call.
func (f *file) setBy(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.KeyValueExpr:
		return []ast.Expr{n.Key}
	case *ast.CallExpr:
		// A call of a function that is stored in a field sets nothing.
		if isMethod(f.objectOf(n.Fun)) {
			return []ast.Expr{n.Fun}
		}
	}
	return nil
}
