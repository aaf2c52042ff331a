package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A typeGroup is the uses of one of a library's error types that share variables, fields or
// functions. As with a group of streams, they compile only if all are swapped or none.
type typeGroup struct {
	typeName *types.TypeName
	uses     []fileUse
	// checked are the errors in which the group's code looks for the type.
	checked []value
	// mentions are the ends of the names that have the type, such as those of variables.
	mentions []token.Pos
	// dependency names a declaration in a dependency that has the type, if the group refers to one.
	dependency string
}

// A typeNode is a statement or a declaration that handles a type.
type typeNode struct {
	typeName *types.TypeName
	pos      token.Pos
}

// A typeTracer links each statement with the declarations that it refers to.
type typeTracer struct {
	program *Program
	// traced has the types that have groups, and useByExpr has their uses.
	traced    map[*types.TypeName]bool
	useByExpr map[ast.Node]use
	links     map[typeNode][]typeNode
	// parts has what each node adds to its group.
	parts     map[typeNode]*typeGroup
	usesNodes []typeNode
}

func (p *Program) findTypeGroups() []typeGroup {
	t := &typeTracer{
		program: p, traced: map[*types.TypeName]bool{}, useByExpr: map[ast.Node]use{},
		links: map[typeNode][]typeNode{}, parts: map[typeNode]*typeGroup{},
	}
	for _, f := range p.files {
		for _, u := range f.uses {
			if typeName := errorTypeOf(u); typeName != nil {
				t.traced[typeName] = true
				t.useByExpr[u.expr] = u
			}
		}
	}
	if len(t.traced) == 0 {
		return nil
	}
	for _, f := range p.files {
		ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool { return t.visit(f, n, stack) })
	}
	return t.groups()
}

// errorTypeOf returns the error type that a use names, or nil.
func errorTypeOf(u use) *types.TypeName {
	if !isErrorType(u.object) {
		return nil
	}
	named, isNamed := types.Unalias(u.object.Type()).(*types.Named)
	if !isNamed {
		return nil
	}
	return named.Obj()
}

func (t *typeTracer) visit(f *file, n ast.Node, stack []ast.Node) bool {
	if u, isUse := t.useByExpr[n]; isUse {
		node := typeNode{typeName: errorTypeOf(u), pos: enclosingPos(stack)}
		part := t.part(node)
		part.uses = append(part.uses, fileUse{use: u, file: f})
		part.checked = append(part.checked, f.errorsCheckedAt(n, stack)...)
		t.usesNodes = append(t.usesNodes, node)
		return false
	}
	id, isName := n.(*ast.Ident)
	if !isName || f.info.ObjectOf(id) == nil {
		return true
	}
	obj := f.info.ObjectOf(id)
	for _, typeName := range t.tracedIn(obj.Type()) {
		statement := typeNode{typeName: typeName, pos: enclosingPos(stack)}
		part := t.part(statement)
		part.checked = append(part.checked, f.errorsCheckedAt(n, stack)...)
		part.mentions = append(part.mentions, id.End())
		if t.program.declares(obj) {
			declared := typeNode{typeName: typeName, pos: obj.Pos()}
			t.links[statement] = append(t.links[statement], declared)
			t.links[declared] = append(t.links[declared], statement)
		} else if slices.Contains(t.tracedIn(genericOrigin(obj).Type()), typeName) {
			part.dependency = qualifiedName(obj)
		}
	}
	return true
}

func (t *typeTracer) part(node typeNode) *typeGroup {
	if t.parts[node] == nil {
		t.parts[node] = new(typeGroup)
	}
	return t.parts[node]
}

// tracedIn returns the traced types that occur in typ. It does not look into other named types.
func (t *typeTracer) tracedIn(typ types.Type) []*types.TypeName {
	switch typ := types.Unalias(typ).(type) {
	case *types.Named:
		if t.traced[typ.Obj()] {
			return []*types.TypeName{typ.Obj()}
		}
	case *types.Signature:
		return append(t.tracedIn(typ.Params()), t.tracedIn(typ.Results())...)
	case *types.Tuple:
		var found []*types.TypeName
		for v := range typ.Variables() {
			found = append(found, t.tracedIn(v.Type())...)
		}
		return found
	case container:
		return t.tracedIn(typ.Elem())
	}
	return nil
}

// groups joins the parts of linked nodes, in the order of their first uses.
func (t *typeTracer) groups() []typeGroup {
	var groups []typeGroup
	isJoined := map[typeNode]bool{}
	for _, first := range t.usesNodes {
		if isJoined[first] {
			continue
		}
		group := typeGroup{typeName: first.typeName}
		for _, node := range reachable([]typeNode{first}, func(n typeNode) []typeNode { return t.links[n] }) {
			isJoined[node] = true
			part := t.part(node)
			group.uses = append(group.uses, part.uses...)
			group.checked = append(group.checked, part.checked...)
			group.mentions = append(group.mentions, part.mentions...)
			if part.dependency != "" {
				group.dependency = part.dependency
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// errorsCheckedAt returns the errors in which code looks for the type that n names or has: the
// operand of a type assertion or a type switch, or the errors in a call such as errors.As(err, &n).
func (f *file) errorsCheckedAt(n ast.Node, stack []ast.Node) []value {
	for i, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.SelectorExpr:
			if parent.X == n {
				return nil // the code reads a field of what it has found
			}
		case *ast.TypeAssertExpr:
			return []value{{file: f, expr: parent.X}}
		case *ast.CallExpr:
			if arguments := f.errorsAmong(parent.Args); len(arguments) > 0 {
				return arguments
			}
		case *ast.CaseClause:
			if statement, ok := stack[i-2].(*ast.TypeSwitchStmt); ok {
				return []value{{file: f, expr: switchedOperand(statement)}}
			}
			return nil
		case ast.Stmt:
			return nil
		}
		n = parent
	}
	return nil
}

// switchedOperand returns the x of "switch x.(type)", or nil if the statement is malformed.
func switchedOperand(statement *ast.TypeSwitchStmt) ast.Expr {
	for n := range ast.Preorder(statement.Assign) {
		if assertion, ok := n.(*ast.TypeAssertExpr); ok {
			return assertion.X
		}
	}
	return nil
}

// qualifiedName returns a name such as dep.Read, or websocket.Conn.ReadJSON for a method.
func qualifiedName(obj types.Object) string {
	name := obj.Name()
	if function, ok := obj.(*types.Func); ok {
		name = functionName(function)
	}
	return obj.Pkg().Name() + "." + name
}
