package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// unitOf returns where the innermost statement, declaration or field of a stack
// starts. Parameters and return statements count as their function.
func unitOf(stack []ast.Node) token.Pos {
	returns := false
	for i, n := range slices.Backward(stack) {
		switch n.(type) {
		case *ast.ReturnStmt:
			returns = true
		case *ast.FuncLit:
			returns = false
		case *ast.FuncDecl:
			return n.Pos()
		case *ast.Field:
			// A field of a type without a name counts as what has that type.
			if _, named := stack[i-3].(*ast.TypeSpec); named && !isFunc(stack[i-2]) && !returns {
				return n.Pos()
			}
		case ast.Stmt, ast.Spec:
			if !returns {
				return n.Pos()
			}
		}
	}
	return stack[0].Pos()
}

func isFunc(n ast.Node) bool {
	_, ok := n.(*ast.FuncType)
	return ok
}

func isKeyed(element ast.Expr) bool {
	_, ok := element.(*ast.KeyValueExpr)
	return ok
}

// destination returns the type of the place that a value is assigned to, or nil.
// nth picks one of the values of a call that has several.
func destination(info *types.Info, expr ast.Expr, nth int, stack []ast.Node) types.Type {
	among := func(list []ast.Expr) int {
		if i := slices.Index(list, expr); i >= 0 {
			return i + nth
		}
		return -1
	}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.CallExpr:
		i := among(parent.Args)
		if i >= 0 && info.Types[parent.Fun].IsType() {
			return info.TypeOf(parent.Fun)
		}
		if function, ok := underlying(info.TypeOf(parent.Fun)).(*types.Signature); ok && i >= 0 {
			if last := function.Params().Len() - 1; function.Variadic() && i >= last && !parent.Ellipsis.IsValid() {
				return elemOf(function.Params().At(last).Type())
			}
			return typeAt(function.Params(), i)
		}
	case *ast.AssignStmt:
		if i := among(parent.Rhs); i >= 0 && i < len(parent.Lhs) {
			return info.TypeOf(parent.Lhs[i])
		}
	case *ast.ValueSpec:
		return info.TypeOf(parent.Type)
	case *ast.SendStmt:
		return elemOf(info.TypeOf(parent.Chan))
	case *ast.ReturnStmt:
		return typeAt(resultsOf(info, stack), among(parent.Results))
	case *ast.KeyValueExpr:
		if literal := info.TypeOf(stack[len(stack)-2].(ast.Expr)); structOf(literal) == nil {
			return elemOf(literal)
		}
		return info.TypeOf(parent.Key)
	case *ast.CompositeLit:
		if fields, i := structOf(info.TypeOf(parent)), slices.Index(parent.Elts, expr); fields != nil && i >= 0 && i < fields.NumFields() {
			return fields.Field(i).Type()
		}
		return elemOf(info.TypeOf(parent))
	}
	return nil
}

func resultsOf(info *types.Info, stack []ast.Node) *types.Tuple {
	for _, n := range slices.Backward(stack) {
		var typ types.Type
		switch n := n.(type) {
		case *ast.FuncLit:
			typ = info.TypeOf(n)
		case *ast.FuncDecl:
			typ = info.TypeOf(n.Name)
		}
		if function, ok := typ.(*types.Signature); ok {
			return function.Results()
		}
	}
	return nil
}

func typeAt(tuple *types.Tuple, i int) types.Type {
	if i < 0 || i >= tuple.Len() {
		return nil
	}
	return tuple.At(i).Type()
}

// underlying passes nil on, which is the type of what did not type-check.
func underlying(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return t.Underlying()
}

func elemOf(t types.Type) types.Type {
	if container, ok := underlying(t).(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return nil
}

// structOf returns the struct that t is or points at, or nil.
func structOf(t types.Type) *types.Struct {
	if pointer, ok := underlying(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := underlying(t).(*types.Struct)
	return fields
}

// origin returns a field or method as it is declared, without type arguments.
func origin(obj types.Object) types.Object {
	switch obj := obj.(type) {
	case *types.Func:
		return obj.Origin()
	case *types.Var:
		return obj.Origin()
	}
	return obj
}

// fileOf returns the file that declares obj, or nil if that is not rewritten.
func (p *Program) fileOf(obj types.Object) *file {
	if tokens := p.fset.File(obj.Pos()); tokens != nil {
		return p.own[tokens.Name()]
	}
	return nil
}

func (p *Program) owns(obj types.Object) bool { return p.fileOf(obj) != nil }

// foreignInterface returns the name of an interface in a dependency that a method
// with a stream in its signature may be there for, or "".
func (p *Program) foreignInterface(method *types.Func) string {
	for _, pkg := range p.scope.Packages {
		l := p.packages[pkg.ImportPath]
		if l == nil || p.scope.Swapped(pkg) || !slices.Contains(pkg.Imports, standard) {
			continue
		}
		for _, name := range l.types.Scope().Names() {
			if typ := l.types.Scope().Lookup(name).Type(); types.IsInterface(typ) {
				if other, _, _ := types.LookupFieldOrMethod(typ, false, nil, method.Name()); other != nil && len(streamsIn(other.Type())) > 0 {
					return pkg.Name + "." + name
				}
			}
		}
	}
	return ""
}
