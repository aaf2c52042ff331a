package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// This file has the part of the tracer for what encoding/json does not have:
// API values, and traced types that are interfaces.

// isCallThroughPreset reports whether a use is a method of a variable that holds a preset.
// Such a call can be swapped on its own, so it is not joined with the variable.
func (u use) isCallThroughPreset() bool {
	return u.form == apiMethod && u.variable != nil && !u.variable.hasSettings()
}

// isTracedAsUse reports whether obj is in a source, and [tracer.traceUse] covers it. Another
// function that takes a traced value, as jsoniter.NewIterator does, counts as a dependency.
func (t *tracer) isTracedAsUse(obj types.Object) bool {
	if t.sources.declaring(obj) == nil {
		return false
	}
	_, isFunction := obj.(*types.Func)
	return !isFunction || isMethod(obj) || streamKind{name: strings.TrimPrefix(obj.Name(), "New")}.isStream()
}

// traceAPIMethod records that an API needs a method. A stream that the method makes is swapped together with the API.
func (t *tracer) traceAPIMethod(u use, stack []ast.Node) {
	kind := streamKind{library: u.library, name: apiType}
	selector := u.expr.(*ast.SelectorExpr)
	node := enclosingNode(kind, stack)
	if stream, ok := t.groups.nodeByUse[u.expr.End()]; ok {
		t.groups.join(stream, node)
	}
	t.groups.nodeByUse[u.expr.End()] = node
	t.groups.require(requirement{node: node, at: selector.Sel.Pos(), method: kind.method(u.name)})
	if !t.sources.isKind(t.methodOwner(selector), kind) {
		t.groups.require(requirement{node: node, at: selector.Sel.Pos(), needsInterface: true})
	}
}

// methodOwner returns the type of x in x.Method, or of the embedded field that has the method.
func (t *tracer) methodOwner(selector *ast.SelectorExpr) types.Type {
	selection := t.file.info.Selections[selector]
	if selection == nil {
		return nil
	}
	owner := selection.Recv()
	path := selection.Index()
	for _, index := range path[:len(path)-1] {
		owner = structOf(owner).Field(index).Type()
	}
	return owner
}

// extendsInterface reports whether the interface type that is named beneath stack is
// embedded in another, or is the definition of another.
func extendsInterface(stack []ast.Node) bool {
	switch parent := last(stack).(type) {
	case *ast.TypeSpec:
		return !parent.Assign.IsValid()
	case *ast.Field:
		_, inInterface := stack[len(stack)-3].(*ast.InterfaceType)
		return inInterface
	}
	return false
}

// traceAssertedValue handles the x of x.(T), which must remain the interface that it is.
func (t *tracer) traceAssertedValue(x ast.Expr, stack []ast.Node) {
	if kind, isTraced := t.sources.kindOf(t.file.info.TypeOf(x)); isTraced {
		t.groups.require(requirement{node: enclosingNode(kind, stack), at: x.Pos(), needsInterface: true})
	}
}

// traceImplementation handles a value of another type that is assigned to a library's interface.
func (t *tracer) traceImplementation(kind streamKind, from types.Type, at ast.Node, stack []ast.Node) {
	if from == nil || from == types.Typ[types.UntypedNil] {
		return
	}
	node := enclosingNode(kind, stack)
	t.groups.require(requirement{node: node, at: at.Pos(), needsInterface: true})
	if kind.isAPI() {
		for _, stream := range kind.streams() {
			t.groups.join(node, allMethodsNamed(stream, stream.constructor()))
		}
	}
}

// traceSignature joins an API with the streams in a method of an interface that it implements.
func (t *tracer) traceSignature(method *types.Func, api streamNode, at token.Pos) {
	for _, kind := range t.sources.streamsIn(method.Type()) {
		t.groups.join(api, streamNode{kind: kind, pos: method.Pos()})
		if !t.program.declares(method) {
			t.groups.require(requirement{node: api, at: at, dependency: method.Pkg().Name() + "." + method.Name()})
		}
	}
}

// traceDuplicateCases finds the cases of a type switch that name the same type of two
// libraries. They would become one type, and a case must not repeat.
func (t *tracer) traceDuplicateCases(typeSwitch *ast.TypeSwitchStmt) {
	var cases []use
	for _, clause := range typeSwitch.Body.List {
		for _, typeExpr := range clause.(*ast.CaseClause).List {
			for n := range ast.Preorder(typeExpr) {
				if u, ok := t.useByExpr[n]; ok {
					cases = append(cases, u)
				}
			}
		}
	}
	for _, u := range cases {
		for _, other := range cases {
			if u.name != other.name || u.library == other.library {
				continue
			}
			node := t.groups.nodeFor(u)
			if kind, isTraced := t.kindOfUse(u); isTraced {
				node = allInterfaceValues(kind)
			}
			t.groups.require(requirement{node: node, at: u.expr.Pos(), duplicateCase: true})
		}
	}
}
