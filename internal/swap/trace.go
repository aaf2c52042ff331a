package swap

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// traceStreams joins whatever has a stream in its type and meets in one statement
// or declaration. That may join too much, which only leaves more on encoding/json.
func (p *Program) traceStreams() *streams {
	s := &streams{parent: map[holder]holder{}, of: map[token.Pos]holder{}}
	t := tracer{streams: s, program: p, boxed: map[stream]types.Type{}, asserted: map[token.Pos]*types.Interface{}}
	for _, f := range p.files {
		t.file, t.uses = f, map[ast.Node]use{}
		for _, u := range f.uses {
			t.uses[u.expr] = u
		}
		ast.PreorderStack(f.syntax, nil, t.visit)
	}
	// An assertion to a method that the library lacks would compile, and quietly stop matching.
	for _, at := range slices.Sorted(maps.Keys(t.asserted)) {
		for _, kind := range []stream{decoder, encoder} {
			if typ := t.boxed[kind]; typ != nil && types.Implements(typ, t.asserted[at]) {
				s.needs = append(s.needs, methodsOf(t.asserted[at], holder{kind: kind}, at)...)
			}
		}
	}
	return s
}

type tracer struct {
	*streams
	program *Program
	// boxed has the streams that are put into an interface, and asserted the interfaces that are looked for.
	boxed    map[stream]types.Type
	asserted map[token.Pos]*types.Interface

	file *file
	uses map[ast.Node]use
}

func (t tracer) visit(n ast.Node, stack []ast.Node) bool {
	info := t.file.info
	if u, ok := t.uses[n]; ok {
		t.use(u, stack)
	}
	switch n := n.(type) {
	case *ast.Ident:
		t.object(info.Uses[n], n, stack)
		t.object(info.Defs[n], n, stack)
		t.instance(n, stack)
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
	case *ast.RangeStmt:
		t.conversion(elemOf(info.TypeOf(n.X)), info.TypeOf(cmp.Or(n.Value, n.Key)), n.X, append(stack, n))
	case *ast.TypeAssertExpr:
		if n.Type != nil {
			t.assertion(n.Type, unitOf(stack))
		}
	case *ast.TypeSwitchStmt:
		for _, clause := range n.Body.List {
			holders := []token.Pos{clause.Pos()}
			if variable := info.Implicits[clause]; variable != nil {
				holders = append(holders, variable.Pos())
			}
			for _, typ := range clause.(*ast.CaseClause).List {
				t.assertion(typ, holders...)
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
	if at := t.program.unbuiltMention(obj.Name(), t.file); at.IsValid() && !local && !isParameter(obj) {
		t.needs = append(t.needs, need{holder: h, at: at, unbuilt: obj.Name()})
	}
	if obj.Exported() && !local && !t.file.isTest() && obj.Pkg().Name() != "main" {
		t.exposed = append(t.exposed, exposure{h, obj.Name()})
	}
}

func isParameter(obj types.Object) bool {
	v, ok := obj.(*types.Var)
	return ok && v.Kind() != types.PackageVar && v.Kind() != types.FieldVar
}

// value follows each value of an expression to the place that it is assigned to.
func (t tracer) value(expr ast.Expr, stack []ast.Node) {
	info := t.file.info
	values := []types.Type{info.TypeOf(expr)}
	if tuple, ok := values[0].(*types.Tuple); ok {
		values = nil
		for v := range tuple.Variables() {
			values = append(values, v.Type())
		}
	}
	for nth, typ := range values {
		if len(streamsIn(typ)) > 0 {
			t.conversion(typ, destination(info, expr, nth, stack), expr, stack)
		}
	}
}

// instance treats a type argument as a value that is put into its constraint.
func (t tracer) instance(id *ast.Ident, stack []ast.Node) {
	instance, ok := t.file.info.Instances[id]
	if !ok {
		return
	}
	if generic, ok := t.file.info.Uses[id].Type().(interface{ TypeParams() *types.TypeParamList }); ok {
		for i := range min(generic.TypeParams().Len(), instance.TypeArgs.Len()) {
			t.conversion(instance.TypeArgs.At(i), generic.TypeParams().At(i).Constraint(), id, stack)
		}
	}
}

// conversion looks for a stream that is put into an interface.
func (t tracer) conversion(from, to types.Type, at ast.Node, stack []ast.Node) {
	box, ok := underlying(to).(*types.Interface)
	if !ok {
		return
	}
	for _, kind := range streamsIn(from) {
		h := holder{kind: kind, pos: unitOf(stack)}
		t.join(h, holder{kind: kind})
		if streamOf(from) != kind {
			continue
		}
		if _, pointer := types.Unalias(from).(*types.Pointer); pointer {
			t.boxed[kind] = from
		}
		t.needs = append(t.needs, methodsOf(box, h, at.Pos())...)
	}
}

// assertion notes a type that is looked for in an interface value.
func (t tracer) assertion(typ ast.Expr, holders ...token.Pos) {
	if box, ok := underlying(t.file.info.TypeOf(typ)).(*types.Interface); ok {
		t.asserted[typ.Pos()] = box
	}
	for _, kind := range streamsIn(t.file.info.TypeOf(typ)) {
		for _, pos := range holders {
			t.join(holder{kind: kind, pos: pos}, holder{kind: kind})
		}
	}
}

// methodsOf returns what an interface needs of a stream that is in it.
func methodsOf(box *types.Interface, h holder, at token.Pos) []need {
	var needs []need
	for method := range box.Methods() {
		needs = append(needs, need{holder: h, at: at, method: string(h.kind) + "." + method.Name()})
	}
	return needs
}
