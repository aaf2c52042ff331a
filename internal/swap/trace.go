package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// traceStreams builds the groups of streams, and their requirements.
//
// It joins every statement with all the declarations that it refers to, if they
// have a stream in their type. That may join more than necessary, which is safe:
// at worst, more code stays on encoding/json.
func (p *Program) traceStreams() *streamGroups {
	t := &tracer{
		program:     p,
		groups:      &streamGroups{parent: map[streamNode]streamNode{}, nodeByUse: map[token.Pos]streamNode{}},
		inInterface: map[streamKind]types.Type{},
		asserted:    map[token.Pos]*types.Interface{},
	}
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
	groups  *streamGroups
	// inInterface has the pointer type of each stream that is put into an interface somewhere.
	inInterface map[streamKind]types.Type
	// asserted has the interface types in type assertions and type switches, by position.
	asserted map[token.Pos]*types.Interface

	// file is the file being walked, and useByExpr indexes its uses.
	file      *file
	useByExpr map[ast.Node]use
}

func (t *tracer) visit(n ast.Node, stack []ast.Node) bool {
	info := t.file.info
	if u, ok := t.useByExpr[n]; ok {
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
		if n.Type != nil { // nil in the header of a type switch
			t.traceAssertion(n.Type, enclosingPos(stack))
		}
	case *ast.TypeSwitchStmt:
		t.traceTypeSwitch(n)
	}
	if expr, ok := n.(ast.Expr); ok && info.Types[expr].IsValue() {
		t.traceValue(expr, stack)
	}
	return true
}

// traceUse records what a use of a stream's type, constructor or method requires.
func (t *tracer) traceUse(u use, stack []ast.Node) {
	typeName, _, _ := strings.Cut(strings.TrimPrefix(u.name, "New"), ".")
	kind := streamKind(typeName)
	if kind != decoder && kind != encoder {
		return
	}
	r := requirement{node: enclosingNode(kind, stack), at: u.expr.Pos()}
	switch {
	case u.isMethod():
		selector := u.expr.(*ast.SelectorExpr)
		r.at = selector.Sel.Pos()
		r.method = u.name
		r.calledDirectly = u.call() != nil && t.selectsOnStreamPointer(selector)
	case u.name == typeName:
		_, throughPointer := u.parent.(*ast.StarExpr)
		r.byValue = !throughPointer
	}
	t.groups.nodeByUse[u.expr.End()] = r.node
	t.groups.require(r)
}

// selectsOnStreamPointer reports whether the x of x.Method is itself a pointer to
// the stream, so that x.Method(v) can be written as function(x, v).
func (t *tracer) selectsOnStreamPointer(selector *ast.SelectorExpr) bool {
	selection := t.file.info.Selections[selector]
	if selection == nil || selection.Kind() != types.MethodVal {
		return false
	}
	isPromoted := len(selection.Index()) > 1
	return !isPromoted && isPointer(t.file.info.TypeOf(selector.X))
}

// traceObject joins the enclosing statement with obj, which the syntax at refers
// to or declares, if obj has a stream in its type.
func (t *tracer) traceObject(obj types.Object, at ast.Node, stack []ast.Node) {
	if obj == nil || obj.Pkg() == nil || inEncodingJSON(obj) {
		return
	}
	for _, kind := range streamsIn(obj.Type()) {
		node := streamNode{kind: kind, pos: obj.Pos()}
		t.groups.join(enclosingNode(kind, stack), node)
		if !t.program.declares(obj) {
			// A dependency is no obstacle if the stream is only a type argument to it.
			if slices.Contains(streamsIn(genericOrigin(obj).Type()), kind) {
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
	if obj.Exported() && !t.file.isTest() && obj.Pkg().Name() != "main" {
		t.groups.exported = append(t.groups.exported, exportedStream{node: node, name: obj.Name()})
	}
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

// dependencyInterfaceWith returns the name of an interface in a dependency that has
// the given method with a stream in its signature, or "". The user's method of that
// name may exist to implement the interface, and then its signature cannot change.
func (p *Program) dependencyInterfaceWith(method string) string {
	for _, listed := range p.scope.Packages {
		pkg := p.packages[listed.ImportPath]
		if pkg == nil || p.scope.Swapped(listed) || !slices.Contains(listed.Imports, encodingJSON) {
			continue
		}
		for _, name := range pkg.types.Scope().Names() {
			typ := pkg.types.Scope().Lookup(name).Type()
			if !types.IsInterface(typ) {
				continue
			}
			found, _, _ := types.LookupFieldOrMethod(typ, false, nil, method)
			if found != nil && len(streamsIn(found.Type())) > 0 {
				return listed.Name + "." + name
			}
		}
	}
	return ""
}
