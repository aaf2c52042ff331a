package discover

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// indexFlow notes where each variable of the packages gets its values from.
func indexFlow(packages []*swap.Package, functions jsonFunctions, found func(expression)) *flow {
	f := &flow{
		found:            found,
		sources:          map[*types.Var][]expression{},
		methodOf:         map[*types.Var]*types.Func{},
		implementations:  map[string][]*types.Func{},
		interfaceMethods: map[string][]*types.Func{},
		followed:         map[*types.Var]bool{},
	}
	var calls []expression
	for _, pkg := range packages {
		for _, file := range pkg.Syntax {
			ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
				if is[*ast.CallExpr](n) {
					calls = append(calls, expression{pkg: pkg, expr: n.(ast.Expr)})
				}
				f.indexNode(pkg, n, stack)
				return true
			})
		}
	}
	// The calls come last, since a function may be called through a variable.
	for _, call := range calls {
		f.indexCall(call, functions)
	}
	return f
}

func (f *flow) indexNode(pkg *swap.Package, n ast.Node, stack []ast.Node) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		method, ok := pkg.Info.Defs[n.Name].(*types.Func)
		if ok && method.Signature().Recv() != nil {
			f.addMethod(f.implementations, method, method.Signature().Params())
		}
	case *ast.AssignStmt:
		f.assignAll(pkg, variablesOf(pkg, n.Lhs), n.Rhs)
	case *ast.ValueSpec:
		f.assignAll(pkg, variablesOf(pkg, n.Names), n.Values)
	case *ast.RangeStmt:
		f.assignAll(pkg, variablesOf(pkg, []ast.Expr{n.Value}), []ast.Expr{n.X})
	case *ast.SendStmt:
		f.assignAll(pkg, variablesOf(pkg, []ast.Expr{n.Chan}), []ast.Expr{n.Value})
	case *ast.ReturnStmt:
		f.assignAll(pkg, enclosingResults(pkg, stack), n.Results)
	case *ast.CompositeLit:
		f.indexLiteral(pkg, n)
	case *ast.TypeSwitchStmt:
		f.indexTypeSwitch(pkg, n)
	}
}

// assign notes that a variable, which may be nil, is given a value.
func (f *flow) assign(v *types.Var, value expression) {
	if v == nil {
		return
	}
	_, isFunction := v.Type().Underlying().(*types.Signature)
	if isFunction || holdsInterface(v.Type()) {
		f.sources[v.Origin()] = append(f.sources[v.Origin()], value)
	}
}

func (f *flow) assignAll(pkg *swap.Package, variables []*types.Var, values []ast.Expr) {
	for i, v := range variables {
		switch len(values) {
		case len(variables):
			f.assign(v, expression{pkg: pkg, expr: values[i]})
		case 1:
			f.assign(v, expression{pkg: pkg, expr: values[0], result: i})
		}
	}
}

func variablesOf[E ast.Expr](pkg *swap.Package, list []E) []*types.Var {
	variables := make([]*types.Var, len(list))
	for i, expr := range list {
		variables[i] = variableOf(expression{pkg: pkg, expr: expr})
	}
	return variables
}

// enclosingResults returns the results of the innermost function on a stack of syntax nodes.
func enclosingResults(pkg *swap.Package, stack []ast.Node) []*types.Var {
	for _, n := range slices.Backward(stack) {
		var function ast.Expr
		switch n := n.(type) {
		case *ast.FuncDecl:
			function = n.Name
		case *ast.FuncLit:
			function = n
		default:
			continue
		}
		signature, ok := pkg.Info.TypeOf(function).(*types.Signature)
		if !ok {
			break
		}
		return slices.Collect(signature.Results().Variables())
	}
	return nil
}

// indexLiteral notes the values that a struct literal gives to fields.
func (f *flow) indexLiteral(pkg *swap.Package, literal *ast.CompositeLit) {
	t := pkg.Info.TypeOf(literal)
	if t == nil || structOf(t) == nil {
		return
	}
	for i, element := range literal.Elts {
		value := expression{pkg: pkg, expr: valueOf(element)}
		pair, isKeyed := element.(*ast.KeyValueExpr)
		if isKeyed {
			f.assign(variableOf(value.with(pair.Key)), value)
		} else if i < structOf(t).NumFields() {
			f.assign(structOf(t).Field(i), value)
		}
	}
}

// indexTypeSwitch handles "switch v := x.(type)", in which each clause has a v of its own.
func (f *flow) indexTypeSwitch(pkg *swap.Package, typeSwitch *ast.TypeSwitchStmt) {
	assignment, ok := typeSwitch.Assign.(*ast.AssignStmt)
	if !ok || len(assignment.Rhs) != 1 {
		return
	}
	assertion, ok := assignment.Rhs[0].(*ast.TypeAssertExpr)
	if !ok {
		return
	}
	for _, clause := range typeSwitch.Body.List {
		variable, _ := pkg.Info.Implicits[clause].(*types.Var)
		f.assign(variable, expression{pkg: pkg, expr: assertion.X})
	}
}
