package discover

import (
	"go/ast"
	"go/token"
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

// A sourceIndex knows where the module's flow is incomplete.
type sourceIndex struct {
	module *Module
	// functionOf has the declared function or method of each parameter.
	functionOf map[*types.Var]*types.Func
	// usedAsValue has the places that name a function without calling it.
	usedAsValue map[*types.Func][]token.Pos
	// aliases has the variables through which the elements of another, or that one itself, can be set.
	aliases map[*types.Var][]*types.Var
	// inAPI is from [Module.fieldsInAPI].
	inAPI map[token.Pos]bool
}

func (m *Module) indexSources() *sourceIndex {
	x := &sourceIndex{
		module:      m,
		functionOf:  map[*types.Var]*types.Func{},
		usedAsValue: map[*types.Func][]token.Pos{},
		aliases:     map[*types.Var][]*types.Var{},
		inAPI:       m.fieldsInAPI(),
	}
	for _, pkg := range m.packages.own {
		for _, file := range pkg.Syntax {
			ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
				if id, ok := n.(*ast.Ident); ok {
					x.addIdentifier(pkg.Info, id, stack)
				}
				return true
			})
		}
	}
	for alias, sources := range m.flow.sources {
		if types.IsInterface(alias.Type()) {
			continue
		}
		for _, source := range sources {
			original := variableOf(withoutAddress(source))
			if original != nil && source.typ() != nil && !types.IsInterface(source.typ()) {
				x.aliases[original.Origin()] = append(x.aliases[original.Origin()], alias)
			}
		}
	}
	return x
}

func (x *sourceIndex) addIdentifier(info *types.Info, id *ast.Ident, stack []ast.Node) {
	if declared, ok := info.Defs[id].(*types.Func); ok {
		for parameter := range declared.Signature().Params().Variables() {
			x.functionOf[parameter] = declared
		}
	}
	if used, ok := info.Uses[id].(*types.Func); ok && !isCalled(id, stack) {
		x.usedAsValue[used.Origin()] = append(x.usedAsValue[used.Origin()], id.Pos())
	}
}

// isCalled reports whether a function's name is that in f(), x.f() or f[T](). stack has the nodes above it.
func isCalled(name *ast.Ident, stack []ast.Node) bool {
	var child ast.Node = name
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.CallExpr:
			return parent.Fun == child
		case *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr, *ast.ParenExpr:
			child = parent
		default:
			return false
		}
	}
	return false
}

// areKnown reports whether the user's code shows every value that a variable is given.
func (x *sourceIndex) areKnown(v *types.Var) bool {
	switch {
	case !x.isOwn(v) || v.Kind() == types.RecvVar:
		return false
	case v.IsField():
		return !v.Exported() || !x.inAPI[v.Pos()]
	case v.Kind() == types.PackageVar:
		return !x.isPublic(v)
	case v.Kind() != types.ParamVar:
		return true
	}
	function := x.functionOf[v]
	if function == nil || len(x.usedAsValue[function]) > 0 {
		return false
	}
	// A dependency may call an exported method through an interface.
	isExportedMethod := function.Exported() && function.Signature().Recv() != nil
	return !x.isPublic(function) && !isExportedMethod
}

func (x *sourceIndex) isOwn(obj types.Object) bool {
	return obj.Pkg() != nil && isOwn(x.module.packages.byPath[obj.Pkg().Path()])
}

// isPublic reports whether code in other modules may be able to use a declaration.
func (x *sourceIndex) isPublic(obj types.Object) bool {
	return obj.Exported() && isImportable(obj.Pkg())
}
