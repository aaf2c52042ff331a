package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// traceStreams builds the groups of streams, and their requirements.
//
// It joins every statement with all the declarations that it refers to, if they
// have a stream in their type. That may join more than necessary, which is safe:
// at worst, more code stays as it is.
func (p *Program) traceStreams() *streamGroups {
	t := &tracer{
		program:     p,
		sources:     p.sources,
		groups:      &streamGroups{parent: map[streamNode]streamNode{}, nodeByUse: map[token.Pos]streamNode{}},
		inInterface: map[streamKind]types.Type{},
		asserted:    map[token.Pos]*types.Interface{},
	}
	t.hasInterfaceKinds = slices.ContainsFunc(p.allUses(), func(u *use) bool {
		return len(p.sources.named(u.library).Presets) > 0
	})
	for _, f := range p.files {
		t.file = f
		t.useByExpr = map[ast.Node]use{}
		for _, u := range f.uses {
			t.useByExpr[u.expr] = u
		}
		ast.PreorderStack(f.syntax, nil, t.visit)
	}
	t.requireAssertedMethods()
	return t.groups
}

// A tracer walks the program's files and fills in the groups. In its methods,
// stack has the syntax nodes above the one that is visited.
type tracer struct {
	program *Program
	sources sourceSet
	groups  *streamGroups
	// inInterface has the pointer type of each stream that is put into an interface somewhere.
	inInterface map[streamKind]types.Type
	// asserted has the interface types in type assertions and type switches, by position.
	asserted map[token.Pos]*types.Interface
	// hasInterfaceKinds is set if the code uses a library in which a traced type is an interface.
	hasInterfaceKinds bool

	// file is the file being walked, and useByExpr indexes its uses.
	file      *file
	useByExpr map[ast.Node]use
}

func (t *tracer) visit(n ast.Node, stack []ast.Node) bool {
	info := t.file.info
	u, isUse := t.useByExpr[n]
	if isUse {
		t.traceUse(u, stack)
	}
	switch n := n.(type) {
	case *ast.Ident:
		t.traceObject(info.Uses[n], n, stack)
		t.traceObject(info.Defs[n], n, stack)
		t.traceTypeArguments(n, stack)
	case *ast.SelectorExpr:
		t.traceEmbeddedFields(n, stack)
	case *ast.CompositeLit:
		t.traceUnkeyedFields(n, stack)
	case *ast.RangeStmt:
		t.traceRange(n, stack)
	case *ast.TypeAssertExpr:
		t.traceAssertedValue(n.X, stack)
		if n.Type != nil { // nil in the header of a type switch
			t.traceAssertion(n.Type, enclosingPos(stack))
		}
	case *ast.TypeSwitchStmt:
		t.traceTypeSwitch(n)
		t.traceDuplicateCases(n)
	}
	if expr, ok := n.(ast.Expr); ok && info.Types[expr].IsValue() {
		t.traceValue(expr, stack)
	}
	return !isUse || !u.isCallThroughPreset()
}

// traceObject joins the enclosing statement with obj, which the syntax at refers
// to or declares, if obj has a stream in its type.
func (t *tracer) traceObject(obj types.Object, at ast.Node, stack []ast.Node) {
	if obj == nil || obj.Pkg() == nil || t.isTracedAsUse(obj) {
		return
	}
	for _, kind := range t.sources.streamsIn(obj.Type()) {
		node := streamNode{kind: kind, pos: obj.Pos()}
		t.groups.join(enclosingNode(kind, stack), node)
		if !t.program.declares(obj) {
			// A dependency is no obstacle if the stream is only a type argument to it.
			if slices.Contains(t.sources.streamsIn(genericOrigin(obj).Type()), kind) {
				t.groups.require(requirement{node: node, at: at.Pos(), dependency: obj.Pkg().Name() + "." + obj.Name()})
			}
			continue
		}
		if isMethod(obj) {
			t.groups.join(node, allMethodsNamed(kind, obj.Name()))
		}
		if obj.Pos() == at.Pos() {
			t.traceDeclaration(obj, node, stack)
		}
	}
}

// traceDeclaration records what the declaration of obj requires, and whether it is exported.
func (t *tracer) traceDeclaration(obj types.Object, node streamNode, stack []ast.Node) {
	if field, ok := obj.(*types.Var); ok && field.Embedded() {
		t.groups.require(requirement{node: node, at: obj.Pos(), embedded: true})
	}
	if isMethod(obj) {
		if name := t.program.dependencyInterfaceWith(obj.Name()); name != "" {
			t.groups.require(requirement{node: node, at: obj.Pos(), dependency: name})
		}
	}
	if slices.ContainsFunc(stack, isBlock) {
		return // no other file can see it
	}
	if at := t.program.unbuiltMention(obj.Name(), t.file); at.IsValid() && !isParameter(obj) {
		t.groups.require(requirement{node: node, at: at, unbuiltName: obj.Name()})
	}
	// Every field that holds data is exported, so only its struct tells whether that is part of the API.
	if node.kind.isData() && slices.ContainsFunc(stack, isUnexportedType) {
		return
	}
	if obj.Exported() && !t.file.isTest() && obj.Pkg().Name() != "main" {
		t.groups.exported = append(t.groups.exported, exportedStream{node: node, name: obj.Name()})
	}
}

func isUnexportedType(n ast.Node) bool {
	spec, ok := n.(*ast.TypeSpec)
	return ok && !spec.Name.IsExported()
}

func isBlock(n ast.Node) bool {
	_, ok := n.(*ast.BlockStmt)
	return ok
}

// isParameter reports whether obj, declared outside any block, is a parameter, result or receiver.
func isParameter(obj types.Object) bool {
	v, ok := obj.(*types.Var)
	return ok && v.Kind() != types.PackageVar && v.Kind() != types.FieldVar
}

// traceEmbeddedFields traces the fields that a promoted method or field is
// reached through. The source does not name them.
func (t *tracer) traceEmbeddedFields(selector *ast.SelectorExpr, stack []ast.Node) {
	selection := t.file.info.Selections[selector]
	if selection == nil {
		return
	}
	owner := selection.Recv()
	path := selection.Index()
	for _, index := range path[:len(path)-1] {
		field := structOf(owner).Field(index)
		t.traceObject(field, selector.Sel, stack)
		owner = field.Type()
	}
}

// traceUnkeyedFields traces the fields that a literal such as T{a, b} sets without naming them.
func (t *tracer) traceUnkeyedFields(literal *ast.CompositeLit, stack []ast.Node) {
	structType := structOf(t.file.info.TypeOf(literal))
	if structType == nil || len(literal.Elts) == 0 {
		return
	}
	if _, isKeyed := literal.Elts[0].(*ast.KeyValueExpr); isKeyed {
		return
	}
	for field := range structType.Fields() {
		t.traceObject(field, literal, stack)
	}
}
