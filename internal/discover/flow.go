package discover

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// An expression is one value in the user's code.
type expression struct {
	pkg  *swap.Package
	expr ast.Expr
	// result says which value is meant, if expr has several.
	result int
}

// typ returns nil if the type checker found no type.
func (e expression) typ() types.Type {
	t := e.pkg.Info.TypeOf(e.expr)
	tuple, ok := t.(*types.Tuple)
	if !ok {
		return t
	}
	if e.result >= tuple.Len() {
		return nil
	}
	return tuple.At(e.result).Type()
}

// with returns another expression of the same package.
func (e expression) with(expr ast.Expr) expression { return expression{pkg: e.pkg, expr: expr} }

// A jsonArgument is a value that a function encodes, or decodes into.
type jsonArgument struct {
	expression
	function *types.Func
	call     *ast.CallExpr
}

// A flow finds the values that reach JSON calls. It works backward from the calls'
// arguments: where one is an interface, to everything that is put into that interface.
//
// It ignores the order of statements, and does not tell two values of a struct
// apart. So it may find a value that never gets there when the program runs.
type flow struct {
	// found is called with each value that reaches a call.
	found func(expression)
	// arguments are those of the JSON calls.
	arguments []jsonArgument
	// sources has the values that a variable, field, parameter or result is given. For a
	// container, they include its elements. It has only interfaces and functions.
	sources map[*types.Var][]expression
	// methodOf has the method that a parameter or result belongs to.
	methodOf map[*types.Var]*types.Func
	// implementations has the user's methods by name, and interfaceMethods the
	// methods of interfaces that the user calls.
	implementations  map[string][]*types.Func
	interfaceMethods map[string][]*types.Func
	followed         map[*types.Var]bool
	// untraced has the interfaces that reach a call with values from outside the user's code, which may be of any type.
	untraced []*types.Interface
}

// restarted returns a flow through the same code that has followed nothing yet.
func (f *flow) restarted(found func(expression)) *flow {
	fresh := *f
	fresh.found = found
	fresh.followed = map[*types.Var]bool{}
	fresh.untraced = nil
	return &fresh
}

// followCalls finds the values that reach the JSON calls.
func (f *flow) followCalls() {
	for _, argument := range f.arguments {
		f.follow(argument.expression)
	}
}

// follow takes a value that reaches a JSON call.
func (f *flow) follow(e expression) {
	t := e.typ()
	if t == nil {
		return
	}
	f.found(e)
	if !holdsInterface(t) {
		return
	}
	switch expr := ast.Unparen(e.expr).(type) {
	case *ast.CompositeLit:
		for _, element := range expr.Elts {
			f.follow(e.with(valueOf(element)))
		}
	case *ast.CallExpr:
		f.followCall(e, expr)
	case *ast.UnaryExpr:
		f.follow(e.with(expr.X))
	case *ast.TypeAssertExpr:
		f.follow(e.with(expr.X))
	default:
		f.followVariable(variableOf(e))
	}
}

func (f *flow) followCall(e expression, call *ast.CallExpr) {
	function := e.pkg.Info.Types[call.Fun]
	if function.IsType() || function.IsBuiltin() && types.ExprString(call.Fun) == "append" {
		for _, argument := range call.Args {
			f.follow(e.with(argument))
		}
		return
	}
	callees := f.callees(e.with(call.Fun))
	if len(callees) == 0 && !function.IsBuiltin() {
		f.addUntraced(e.typ())
	}
	for _, callee := range callees {
		if e.result < callee.signature.Results().Len() {
			f.followVariable(callee.signature.Results().At(e.result))
		}
	}
}

// followVariable takes a variable whose values reach a JSON call. It may be nil.
func (f *flow) followVariable(v *types.Var) {
	if v == nil || f.followed[v.Origin()] {
		return
	}
	v = v.Origin()
	f.followed[v] = true
	for _, source := range f.sources[v] {
		f.follow(source)
	}
	counterparts := f.counterpartsOf(v)
	for _, other := range counterparts {
		f.followVariable(other)
	}
	isInSignature := v.Kind() == types.ParamVar || v.Kind() == types.ResultVar
	if isInSignature && len(f.sources[v]) == 0 && len(counterparts) == 0 {
		f.addUntraced(v.Type())
	}
}

// addUntraced takes the type of a value that reaches a JSON call, and whose origin the code does not show.
func (f *flow) addUntraced(t types.Type) {
	element := innermostElement(t)
	iface, ok := element.Underlying().(*types.Interface)
	if ok && !isType[*types.TypeParam](element) {
		f.untraced = append(f.untraced, iface)
	}
}

// counterpartsOf takes a parameter of a method to the interfaces that the method
// implements, and a result of an interface's method to its implementations.
func (f *flow) counterpartsOf(v *types.Var) []*types.Var {
	method := f.methodOf[v]
	if method == nil {
		return nil
	}
	var found []*types.Var
	for _, abstract := range f.interfaceMethods[method.Name()] {
		if implements(method, abstract) {
			found = append(found, counterpart(v, method.Signature().Params(), abstract.Signature().Params()))
		}
	}
	for _, concrete := range f.implementations[method.Name()] {
		if implements(concrete, method) {
			found = append(found, counterpart(v, method.Signature().Results(), concrete.Signature().Results()))
		}
	}
	return slices.DeleteFunc(found, func(other *types.Var) bool { return other == nil })
}

// implements reports whether a call of abstract, an interface's method, can run concrete.
func implements(concrete, abstract *types.Func) bool {
	iface, ok := abstract.Signature().Recv().Type().Underlying().(*types.Interface)
	return ok && types.Implements(types.NewPointer(pointee(concrete.Signature().Recv().Type())), iface)
}

// counterpart returns the variable that has the place in others that v has in own, or nil.
func counterpart(v *types.Var, own, others *types.Tuple) *types.Var {
	for i := range min(own.Len(), others.Len()) {
		if own.At(i) == v {
			return others.At(i)
		}
	}
	return nil
}

// variableOf returns the variable or field that an expression is, or is an element of, or nil.
func variableOf(e expression) *types.Var {
	variable, _ := objectOf(e).(*types.Var)
	return variable
}

// withoutAddress returns x for &x, and any other expression as it is.
func withoutAddress(e expression) expression {
	address, ok := ast.Unparen(e.expr).(*ast.UnaryExpr)
	if ok && address.Op == token.AND {
		return e.with(address.X)
	}
	return e
}

// objectOf returns what x refers to in x, pkg.x, value.x, *x, x[i] and x[i:j], or nil.
func objectOf(e expression) types.Object {
	switch expr := ast.Unparen(e.expr).(type) {
	case *ast.Ident:
		return e.pkg.Info.ObjectOf(expr)
	case *ast.SelectorExpr:
		return e.pkg.Info.ObjectOf(expr.Sel)
	case *ast.StarExpr:
		return objectOf(e.with(expr.X))
	case *ast.IndexExpr:
		return objectOf(e.with(expr.X))
	case *ast.IndexListExpr:
		return objectOf(e.with(expr.X))
	case *ast.SliceExpr:
		return objectOf(e.with(expr.X))
	}
	return nil
}

// valueOf returns an element of a composite literal without its key.
func valueOf(element ast.Expr) ast.Expr {
	pair, ok := element.(*ast.KeyValueExpr)
	if ok {
		return pair.Value
	}
	return element
}
