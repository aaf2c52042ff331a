package discover

import (
	"go/ast"
	"go/types"
	"slices"
)

// A valueSearch adds to a node the values that flow into an expression or a field, and
// [containment.unknown] if the code may not show them all.
type valueSearch struct {
	*containment
	node     *valueNode
	flow     *flow
	generics *generics
}

func (c *containment) newValueSearch(node *valueNode, newFlow func(found func(expression)) *flow, g *generics) *valueSearch {
	s := &valueSearch{containment: c, node: node, generics: g}
	s.flow = newFlow(s.add)
	return s
}

func (s *valueSearch) followArgument(argument jsonArgument) {
	t := argument.typ()
	if t == nil {
		s.node.holds(s.unknown)
		return
	}
	// Decoding replaces the elements of a list or a map, whatever they were.
	if argument.decodes() && !types.IsInterface(pointee(t)) && !s.generics.isGeneric(t) {
		s.node.holds(s.nodeOf(t))
		return
	}
	s.flow.follow(argument.expression)
	s.checkVariables()
}

func (s *valueSearch) followField(field *types.Var) {
	s.flow.followVariable(field)
	s.checkVariables()
}

// add takes a value that the flow has found.
func (s *valueSearch) add(value expression) {
	t := value.typ()
	instances := s.generics.instances(t)
	for _, instance := range instances {
		s.node.holds(s.nodeOf(instance))
	}
	owner, isGeneric := s.generics.ownerOf(t)
	hasOtherInstances := isGeneric && (len(instances) == 0 || owner == nil || s.sources.isPublic(owner))
	// The flow takes the function in "for v := range function" for a value of v.
	isIterator := isType[*types.Signature](t.Underlying())
	if hasOtherInstances || isIterator || holdsAny(t) && !s.canFollow(value) {
		s.node.holds(s.unknown)
	}
}

// holdsAny reports whether t is an empty interface, or a container of one.
func holdsAny(t types.Type) bool {
	element := innermostElement(t)
	return types.IsInterface(element) && !hasMethodsToImplement(element) && !isType[*types.TypeParam](element)
}

// canFollow reports whether the flow finds all that an expression takes its value from.
func (s *valueSearch) canFollow(value expression) bool {
	switch expr := ast.Unparen(value.expr).(type) {
	case *ast.CompositeLit, *ast.UnaryExpr, *ast.TypeAssertExpr:
		return true
	case *ast.CallExpr:
		called := value.pkg.Info.Types[expr.Fun]
		if called.IsType() || called.IsBuiltin() {
			return types.ExprString(expr.Fun) != "recover"
		}
		function, ok := objectOf(value.with(expr.Fun)).(*types.Func)
		return ok && s.sources.isOwn(function) && !isInterfaceMethod(function)
	}
	return variableOf(value) != nil
}

// checkVariables looks for a variable on the way that may get values which the flow does not see.
func (s *valueSearch) checkVariables() {
	for v := range s.flow.followed {
		isChangedElsewhere := slices.ContainsFunc(s.sources.aliases[v], func(alias *types.Var) bool { return !s.flow.followed[alias] })
		if holdsAny(v.Type()) && (isChangedElsewhere || !s.sources.areKnown(v)) {
			s.node.holds(s.unknown)
			return
		}
	}
}
