package swap

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// This file picks out the expressions that may hold an error.

// returnedErrors returns the errors that a function's declaration or literal may return.
func returnedErrors(code codeFragment) []value {
	f := code.file
	var results *ast.FieldList
	var values []value
	ast.Inspect(code.node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return n == code.node
		case *ast.FuncType:
			if results == nil {
				results = n.Results
			}
			return false
		case *ast.ReturnStmt:
			for _, expr := range n.Results {
				values = append(values, value{file: f, expr: expr})
			}
		}
		return true
	})
	if results != nil {
		for _, field := range results.List {
			for _, name := range field.Names {
				values = append(values, value{file: f, expr: name})
			}
		}
	}
	return slices.DeleteFunc(values, func(v value) bool { return !holdsError(f.info.TypeOf(v.expr)) })
}

// errorsAmong returns those of some expressions that have the type error, or a like interface.
func (f *file) errorsAmong(exprs []ast.Expr) []value {
	var values []value
	for _, expr := range exprs {
		if typ := f.info.TypeOf(expr); typ != nil && types.IsInterface(typ) && isError(typ) {
			values = append(values, value{file: f, expr: expr})
		}
	}
	return values
}

// holdsError reports whether t is an error, a list or a channel of errors, or several results with an error.
func holdsError(t types.Type) bool {
	if t == nil {
		return false
	}
	if results, ok := t.(*types.Tuple); ok {
		return slices.ContainsFunc(slices.Collect(results.Variables()), func(v *types.Var) bool { return holdsError(v.Type()) })
	}
	element := elementType(t)
	return isError(t) || element != nil && isError(element)
}

// calledObject returns the function, variable or type that a call names, without type arguments, or nil.
func (f *file) calledObject(c *ast.CallExpr) types.Object {
	switch function := ast.Unparen(c.Fun).(type) {
	case *ast.IndexExpr:
		return f.objectOf(function.X)
	case *ast.IndexListExpr:
		return f.objectOf(function.X)
	}
	return f.objectOf(c.Fun)
}

// passedOn returns the arguments of a call that may end up in its error: errors, and functions that return one.
func (f *file) passedOn(c *ast.CallExpr) []value {
	var values []value
	for _, argument := range c.Args {
		if mayGiveError(f.info.TypeOf(argument)) {
			values = append(values, value{file: f, expr: argument})
		}
	}
	if function, ok := f.calledObject(c).(*types.Func); ok && function.FullName() == "fmt.Errorf" && len(c.Args) > 0 {
		format, isKnown := constantString(f.info, c.Args[0])
		if isKnown && !strings.Contains(format, "%w") && !strings.Contains(format, "]w") {
			return nil // only the error's text is passed on
		}
	}
	return values
}

func mayGiveError(t types.Type) bool {
	if signature, ok := underlying(t).(*types.Signature); ok {
		return holdsError(signature.Results())
	}
	return holdsError(t)
}
