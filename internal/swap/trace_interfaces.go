package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// This file has the part of the tracer that follows streams into and out of interfaces.

// traceValue follows each value of an expression to the place that it is assigned to.
func (t *tracer) traceValue(expr ast.Expr, stack []ast.Node) {
	info := t.file.info
	for nth, typ := range valueTypes(info.TypeOf(expr)) {
		if t.hasInterfaceKinds || len(t.sources.streamsIn(typ)) > 0 {
			t.traceConversion(typ, destinationType(info, expr, nth, stack), expr, stack)
		}
	}
}

// valueTypes splits the type of a call with several results. Any other type is one value.
func valueTypes(typ types.Type) []types.Type {
	tuple, ok := typ.(*types.Tuple)
	if !ok {
		return []types.Type{typ}
	}
	var all []types.Type
	for v := range tuple.Variables() {
		all = append(all, v.Type())
	}
	return all
}

// traceRange follows the elements of a range loop into the loop's last variable.
func (t *tracer) traceRange(loop *ast.RangeStmt, stack []ast.Node) {
	info := t.file.info
	variable := loop.Value
	if variable == nil {
		variable = loop.Key
	}
	t.traceConversion(elementType(info.TypeOf(loop.X)), info.TypeOf(variable), loop.X, append(stack, loop))
}

// traceTypeArguments treats each type argument as a value that is converted to
// its constraint, since the constraint may require methods.
func (t *tracer) traceTypeArguments(id *ast.Ident, stack []ast.Node) {
	instance, ok := t.file.info.Instances[id]
	if !ok {
		return
	}
	generic, ok := t.file.info.Uses[id].Type().(interface{ TypeParams() *types.TypeParamList })
	if !ok {
		return
	}
	params := generic.TypeParams()
	for i := range min(params.Len(), instance.TypeArgs.Len()) {
		t.traceConversion(instance.TypeArgs.At(i), params.At(i).Constraint(), id, stack)
	}
}

// traceConversion handles a value of type from that is assigned to type to. It
// matters only if it puts a stream into an interface, or something else into a library's interface.
func (t *tracer) traceConversion(from, to types.Type, at ast.Node, stack []ast.Node) {
	iface, ok := underlying(to).(*types.Interface)
	if !ok {
		return
	}
	if kind, isTraced := t.sources.kindOf(to); isTraced {
		if t.sources.isKind(from, kind) {
			return
		}
		t.traceImplementation(kind, from, at, stack)
	}
	for _, kind := range t.sources.streamsIn(from) {
		node := enclosingNode(kind, stack)
		t.groups.join(node, allInterfaceValues(kind))
		// A value that only contains a stream has other methods. A data type has all of its own after the swap.
		if !t.sources.isKind(from, kind) || kind.isData() {
			continue
		}
		if isPointer(from) || types.IsInterface(from) {
			t.inInterface[kind] = from
		}
		t.requireMethods(iface, node, at.Pos())
	}
}

func (t *tracer) traceTypeSwitch(typeSwitch *ast.TypeSwitchStmt) {
	for _, clause := range typeSwitch.Body.List {
		receivers := []token.Pos{clause.Pos()}
		// In "switch v := x.(type)", each clause has a v of its own.
		if variable := t.file.info.Implicits[clause]; variable != nil {
			receivers = append(receivers, variable.Pos())
		}
		for _, typeExpr := range clause.(*ast.CaseClause).List {
			t.traceAssertion(typeExpr, receivers...)
		}
	}
}

// traceAssertion handles a type that is looked for in an interface value.
// receivers are the statements and variables that get the value if it matches.
func (t *tracer) traceAssertion(typeExpr ast.Expr, receivers ...token.Pos) {
	typ := t.file.info.TypeOf(typeExpr)
	_, isTraced := t.sources.kindOf(typ)
	if iface, ok := underlying(typ).(*types.Interface); ok && !isTraced {
		t.asserted[typeExpr.Pos()] = iface
	}
	for _, kind := range t.sources.streamsIn(typ) {
		for _, pos := range receivers {
			t.groups.join(streamNode{kind: kind, pos: pos}, allInterfaceValues(kind))
		}
	}
}

// requireMethods records that the stream of node must have all the methods of iface.
func (t *tracer) requireMethods(iface *types.Interface, node streamNode, at token.Pos) {
	for method := range iface.Methods() {
		t.groups.require(requirement{node: node, at: at, method: node.kind.method(method.Name()), interfaceMethod: method})
		t.traceSignature(method, node, at)
	}
}

// requireAssertedMethods handles code such as
//
//	if dec, ok := v.(interface{ UseNumber() }); ok {
//
// where v may hold a stream. With a library that lacks the method, this would
// still compile, but silently stop matching.
func (t *tracer) requireAssertedMethods() {
	kinds := slices.SortedFunc(maps.Keys(t.inInterface), func(a, b streamKind) int {
		return strings.Compare(a.String(), b.String())
	})
	for _, at := range slices.Sorted(maps.Keys(t.asserted)) {
		for _, kind := range kinds {
			if types.Implements(t.inInterface[kind], t.asserted[at]) {
				t.requireMethods(t.asserted[at], allInterfaceValues(kind), at)
			}
		}
	}
}

// dependencyInterfaceWith returns the name of an interface in a dependency that has
// the given method with a stream in its signature, or "". The user's method of that
// name may exist to implement the interface, and then its signature cannot change.
func (p *Program) dependencyInterfaceWith(method string) string {
	for _, listed := range p.scope.Packages {
		pkg := p.packages[listed.ImportPath]
		if pkg == nil || !p.importsSource(listed) || p.sources.owning(listed.ImportPath) != nil || p.scope.Swapped(listed) {
			continue
		}
		for _, name := range pkg.types.Scope().Names() {
			typ := pkg.types.Scope().Lookup(name).Type()
			if _, isTraced := p.sources.kindOf(typ); isTraced || !types.IsInterface(typ) {
				continue
			}
			found, _, _ := types.LookupFieldOrMethod(typ, false, nil, method)
			if found != nil && len(p.sources.streamsIn(found.Type())) > 0 {
				return listed.Name + "." + name
			}
		}
	}
	return ""
}

func (p *Program) importsSource(pkg *gotool.Package) bool {
	return slices.ContainsFunc(pkg.Imports, func(path string) bool { return p.sources.owning(path) != nil })
}
