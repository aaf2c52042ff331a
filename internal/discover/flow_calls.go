package discover

import (
	"go/ast"
	"go/types"
	"slices"
)

// A callee is a function that a call may run.
type callee struct {
	// function is nil for a function literal.
	function  *types.Func
	signature *types.Signature
}

// callees returns the functions that an expression is, or that it is a variable for.
func (f *flow) callees(e expression) []callee {
	var found []callee
	seen := map[*types.Var]bool{}
	for pending := []expression{e}; len(pending) > 0; pending = pending[1:] {
		next := pending[0]
		signature, ok := next.typ().(*types.Signature)
		if ok && is[*ast.FuncLit](ast.Unparen(next.expr)) {
			found = append(found, callee{signature: signature})
		}
		switch obj := objectOf(next).(type) {
		case *types.Func:
			found = append(found, callee{function: obj.Origin(), signature: obj.Origin().Signature()})
		case *types.Var:
			if !seen[obj.Origin()] {
				seen[obj.Origin()] = true
				pending = append(pending, f.sources[obj.Origin()]...)
			}
		}
	}
	return found
}

// indexCall notes the values that a call gives to parameters, or to JSON.
func (f *flow) indexCall(e expression, functions jsonFunctions) {
	call := e.expr.(*ast.CallExpr)
	arguments := call.Args
	selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if ok && len(arguments) > 0 {
		selection := e.pkg.Info.Selections[selector]
		if selection != nil && selection.Kind() == types.MethodExpr {
			arguments = arguments[1:] // the first is the receiver
		}
	}
	for _, callee := range f.callees(e.with(call.Fun)) {
		parameters := callee.signature.Params()
		isJSON := callee.function != nil && functions.has(callee.function)
		for i, argument := range arguments {
			if parameters.Len() == 0 {
				break
			}
			parameter := parameters.At(min(i, parameters.Len()-1)) // the last may be variadic
			if isJSON && takesAnyValue(parameter) {
				f.arguments = append(f.arguments, jsonArgument{e.with(argument), callee.function, call})
			} else {
				f.assign(parameter, e.with(argument))
			}
		}
		method := callee.function
		if isInterfaceMethod(method) && !slices.Contains(f.interfaceMethods[method.Name()], method) {
			f.addMethod(f.interfaceMethods, method, callee.signature.Results())
		}
	}
}

// addMethod adds a method to an index by name. variables are those of its parameters or
// results that get their values from the other side of an interface.
func (f *flow) addMethod(byName map[string][]*types.Func, method *types.Func, variables *types.Tuple) {
	byName[method.Name()] = append(byName[method.Name()], method)
	for v := range variables.Variables() {
		f.methodOf[v] = method
	}
}

// isInterfaceMethod accepts nil.
func isInterfaceMethod(function *types.Func) bool {
	return function != nil && function.Signature().Recv() != nil && types.IsInterface(function.Signature().Recv().Type())
}
