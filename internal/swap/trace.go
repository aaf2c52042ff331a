package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// traceStreams joins whatever has a stream in its type and meets in one statement
// or declaration. That may join too much, which only leaves more on encoding/json.
func (p *Program) traceStreams() *streams {
	s := &streams{parent: map[holder]holder{}, of: map[token.Pos]holder{}}
	for _, f := range p.files {
		t := tracer{streams: s, program: p, file: f, uses: map[ast.Node]use{}}
		for _, u := range f.uses {
			t.uses[u.expr] = u
		}
		ast.PreorderStack(f.syntax, nil, t.visit)
	}
	return s
}

type tracer struct {
	*streams
	program *Program
	file    *file
	uses    map[ast.Node]use
}

func (t tracer) visit(n ast.Node, stack []ast.Node) bool {
	info := t.file.info
	here := func(kind stream) holder { return holder{kind: kind, pos: unitOf(stack)} }
	if u, ok := t.uses[n]; ok {
		t.use(u, stack)
	}
	switch n := n.(type) {
	case *ast.Ident:
		t.object(info.Uses[n], n, stack)
		t.object(info.Defs[n], n, stack)
	case *ast.SelectorExpr:
		// A promoted method or field goes through fields that are not named.
		if selection := info.Selections[n]; selection != nil {
			owner := selection.Recv()
			for _, index := range selection.Index()[:len(selection.Index())-1] {
				field := structOf(owner).Field(index)
				t.object(field, n.Sel, stack)
				owner = field.Type()
			}
		}
	case *ast.CompositeLit:
		if fields := structOf(info.TypeOf(n)); fields != nil && len(n.Elts) > 0 && !isKeyed(n.Elts[0]) {
			for field := range fields.Fields() {
				t.object(field, n, stack)
			}
		}
	case *ast.TypeAssertExpr:
		for _, kind := range streamsIn(info.TypeOf(n.Type)) {
			t.join(here(kind), holder{kind: kind})
		}
	case *ast.TypeSwitchStmt:
		for _, clause := range n.Body.List {
			for _, typ := range clause.(*ast.CaseClause).List {
				for _, kind := range streamsIn(info.TypeOf(typ)) {
					t.join(holder{kind: kind, pos: clause.Pos()}, holder{kind: kind})
					if variable := info.Implicits[clause]; variable != nil {
						t.join(holder{kind: kind, pos: variable.Pos()}, holder{kind: kind})
					}
				}
			}
		}
	}
	if expr, ok := n.(ast.Expr); ok && info.Types[expr].IsValue() {
		t.value(expr, stack)
	}
	return true
}

func (t tracer) use(u use, stack []ast.Node) {
	kind, method, _ := strings.Cut(strings.TrimPrefix(u.name, "New"), ".")
	if stream(kind) != decoder && stream(kind) != encoder {
		return
	}
	n := need{holder: holder{kind: stream(kind), pos: unitOf(stack)}, at: u.expr.Pos()}
	t.of[u.expr.End()] = n.holder
	if method != "" {
		selector := u.expr.(*ast.SelectorExpr)
		selection := t.file.info.Selections[selector]
		_, onPointer := types.Unalias(t.file.info.TypeOf(selector.X)).(*types.Pointer)
		n.at, n.method = selector.Sel.Pos(), u.name
		n.called = u.call() != nil && onPointer && selection != nil && selection.Kind() == types.MethodVal && len(selection.Index()) == 1
	} else if _, pointer := u.parent.(*ast.StarExpr); u.name == kind && !pointer {
		n.byValue = true
	}
	t.needs = append(t.needs, n)
}

// object joins a statement with something that it names.
func (t tracer) object(obj types.Object, at ast.Node, stack []ast.Node) {
	if obj == nil || obj.Pkg() == nil || inStandard(obj) {
		return
	}
	for _, kind := range streamsIn(obj.Type()) {
		h := holder{kind: kind, pos: obj.Pos()}
		t.join(holder{kind: kind, pos: unitOf(stack)}, h)
		if !t.program.owns(obj) {
			if slices.Contains(streamsIn(origin(obj).Type()), kind) {
				t.needs = append(t.needs, need{holder: h, at: at.Pos(), dependency: obj.Pkg().Name() + "." + obj.Name()})
			}
			continue
		}
		if method, ok := obj.(*types.Func); ok && method.Signature().Recv() != nil {
			t.join(h, holder{kind: kind, method: obj.Name()})
		}
		if obj.Pos() == at.Pos() {
			t.declaration(obj, h, stack)
		}
	}
}

func (t tracer) declaration(obj types.Object, h holder, stack []ast.Node) {
	if field, ok := obj.(*types.Var); ok && field.Embedded() {
		t.needs = append(t.needs, need{holder: h, at: obj.Pos(), embedded: true})
	}
	if method, ok := obj.(*types.Func); ok && method.Signature().Recv() != nil {
		if name := t.program.foreignInterface(method); name != "" {
			t.needs = append(t.needs, need{holder: h, at: obj.Pos(), dependency: name})
		}
	}
	local := slices.ContainsFunc(stack, func(n ast.Node) bool { _, ok := n.(*ast.BlockStmt); return ok })
	if obj.Exported() && !local && !t.file.isTest() && obj.Pkg().Name() != "main" {
		t.exposed = append(t.exposed, exposure{h, obj.Name()})
	}
}

// value looks for a stream that is put into an interface.
func (t tracer) value(expr ast.Expr, stack []ast.Node) {
	typ := t.file.info.TypeOf(expr)
	for _, kind := range streamsIn(typ) {
		to, ok := underlying(destination(t.file.info, expr, stack)).(*types.Interface)
		if !ok {
			continue
		}
		h := holder{kind: kind, pos: unitOf(stack)}
		t.join(h, holder{kind: kind})
		for method := range to.Methods() {
			if streamOf(typ) == kind {
				t.needs = append(t.needs, need{holder: h, at: expr.Pos(), method: string(kind) + "." + method.Name()})
			}
		}
	}
}
