package swap

import (
	"go/ast"
	"go/types"
	"slices"
)

// destinationType returns the type of the variable, parameter, result, field or
// element that the value of expr is assigned to, or nil if there is none. stack
// has the nodes above expr. If expr is a call with several results, nth picks one.
func destinationType(info *types.Info, expr ast.Expr, nth int, stack []ast.Node) types.Type {
	// indexIn returns the value's place among the values of a list, or -1.
	indexIn := func(list []ast.Expr) int {
		if i := slices.Index(list, expr); i >= 0 {
			return i + nth
		}
		return -1
	}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.CallExpr:
		if i := indexIn(parent.Args); i >= 0 {
			return parameterType(info, parent, i)
		}
	case *ast.AssignStmt:
		if i := indexIn(parent.Rhs); i >= 0 && i < len(parent.Lhs) {
			return info.TypeOf(parent.Lhs[i])
		}
	case *ast.ValueSpec:
		return info.TypeOf(parent.Type)
	case *ast.SendStmt:
		return elementType(info.TypeOf(parent.Chan))
	case *ast.ReturnStmt:
		return typeAt(enclosingResults(info, stack), indexIn(parent.Results))
	case *ast.KeyValueExpr:
		literalType := info.TypeOf(stack[len(stack)-2].(ast.Expr))
		if structOf(literalType) != nil {
			return info.TypeOf(parent.Key)
		}
		return elementType(literalType)
	case *ast.CompositeLit:
		structType := structOf(info.TypeOf(parent))
		i := slices.Index(parent.Elts, expr)
		if structType != nil && i >= 0 && i < structType.NumFields() {
			return structType.Field(i).Type()
		}
		return elementType(info.TypeOf(parent))
	}
	return nil
}

// parameterType returns the type that argument i of a call or conversion becomes, or nil.
func parameterType(info *types.Info, call *ast.CallExpr, i int) types.Type {
	if info.Types[call.Fun].IsType() {
		return info.TypeOf(call.Fun)
	}
	signature, ok := underlying(info.TypeOf(call.Fun)).(*types.Signature)
	if !ok {
		return nil
	}
	last := signature.Params().Len() - 1
	if signature.Variadic() && i >= last && !call.Ellipsis.IsValid() {
		return elementType(signature.Params().At(last).Type())
	}
	return typeAt(signature.Params(), i)
}

// enclosingResults returns the results of the innermost function in stack.
func enclosingResults(info *types.Info, stack []ast.Node) *types.Tuple {
	for _, n := range slices.Backward(stack) {
		var typ types.Type
		switch n := n.(type) {
		case *ast.FuncLit:
			typ = info.TypeOf(n)
		case *ast.FuncDecl:
			typ = info.TypeOf(n.Name)
		}
		if signature, ok := typ.(*types.Signature); ok {
			return signature.Results()
		}
	}
	return nil
}
