package target

import (
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
)

// ID returns a name for the symbol that is unique across packages. It is the
// expression with an import path before each declared name:
//
//	example.com/shop/model.Span
//	map[string]*example.com/shop/model.Page[time.Time]
//	any
//
// Unlike [reflect.Type.String], it tells two packages with the same name apart,
// and two main packages too. It does not depend on the spacing of what was typed.
func (s Symbol) ID() string {
	if s.Untyped() {
		return "any"
	}
	if s.Copy != nil {
		return s.Copy.ID
	}
	expr, err := parser.ParseExpr(s.Expr)
	if err != nil {
		return s.Expr // a Resolver returns no such symbol
	}
	names, qualifiers := identifiers(expr)
	for _, name := range names {
		if s.Package != nil && (!predeclared(name.Name) || slices.Contains(s.redeclared, name.Name)) {
			name.Name = s.Package.ImportPath + "." + name.Name
		}
	}
	for _, qualifier := range qualifiers {
		qualifier.Name = s.Imports[qualifier.Name]
	}
	return exprStringWithTags(expr)
}

// exprStringWithTags is like [types.ExprString], which leaves out struct tags.
// Types that differ only in their tags have different JSON. It changes expr.
func exprStringWithTags(expr ast.Expr) string {
	var tagged []*ast.Field
	for node := range ast.Preorder(expr) {
		if field, ok := node.(*ast.Field); ok && field.Tag != nil {
			tagged = append(tagged, field)
		}
	}
	// Each tag becomes part of its field's type. Inner fields go first, since an outer one includes them.
	for _, field := range slices.Backward(tagged) {
		field.Type = ast.NewIdent(types.ExprString(field.Type) + " " + field.Tag.Value)
	}
	return types.ExprString(expr)
}
