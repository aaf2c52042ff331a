package swap

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A presetVariable is an unexported variable that is given an API where it is declared,
// and is used only to call its methods:
//
//	var json = jsoniter.ConfigCompatibleWithStandardLibrary
//
// It stands in for an import. A call through it can be swapped on its own, and the
// variable goes when nothing uses it any more.
type presetVariable struct {
	file *file
	name *ast.Ident
	// declaration is the code to delete with it, and doc is the comment above that.
	declaration ast.Node
	doc         *ast.CommentGroup

	// value is what it is given, and calls are the methods that are selected from it.
	value *use
	calls []*use
}

// hasSettings reports whether it holds a frozen Config. Then it is swapped in one group with its calls.
func (v *presetVariable) hasSettings() bool { return v.value.origins[0].isFrozen }

// variableGiven returns the variable that a declaration of its own gives the value, or nil.
// It is a presetVariable unless [Program.findPresetVariables] finds another use.
func (f *file) variableGiven(value ast.Expr, stack []ast.Node) *presetVariable {
	v := &presetVariable{file: f}
	switch parent := last(stack).(type) {
	case *ast.ValueSpec:
		if len(parent.Names) != 1 || parent.Type != nil {
			return nil
		}
		v.name, v.declaration, v.doc = parent.Names[0], parent, parent.Doc
		if decl := stack[len(stack)-2].(*ast.GenDecl); len(decl.Specs) == 1 {
			v.declaration, v.doc = decl, decl.Doc
		}
	case *ast.AssignStmt:
		if len(parent.Lhs) != 1 || parent.Rhs[0] != value || !isStatementList(stack[len(stack)-2]) {
			return nil
		}
		v.name, _ = parent.Lhs[0].(*ast.Ident)
		v.declaration = parent
	}
	variable, isDeclared := f.info.Defs[v.name].(*types.Var)
	if !isDeclared || v.name.Name == "_" || variable.Exported() && isPackageLevel(variable) {
		return nil
	}
	return v
}

// findPresetVariables links each presetVariable with the calls through it.
func (p *Program) findPresetVariables() {
	byDeclaration := map[token.Pos]*presetVariable{}
	methods := map[ast.Node]*use{}
	for _, u := range p.allUses() {
		if u.variable != nil {
			u.variable.value = u
			byDeclaration[u.variable.name.Pos()] = u.variable
		}
		if u.form == apiMethod {
			methods[u.expr] = u
		}
	}
	if len(byDeclaration) == 0 {
		return
	}

	for _, f := range p.files {
		ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			id, ok := n.(*ast.Ident)
			if !ok || f.info.Uses[id] == nil {
				return true
			}
			switch v := byDeclaration[f.info.Uses[id].Pos()]; {
			case v == nil:
			case methods[last(stack)] != nil:
				v.calls = append(v.calls, methods[last(stack)])
			default:
				v.value.variable = nil
			}
			return true
		})
	}
	for _, v := range byDeclaration {
		for _, call := range v.calls {
			call.variable = v.value.variable
		}
	}
}

// A variableChange is what a rewrite does with a presetVariable.
type variableChange int

const (
	// variableStays means that each call is swapped on its own, if it can be.
	variableStays variableChange = iota
	// variableGoes means that all calls are swapped, and the declaration is deleted.
	variableGoes
	// variableGetsNewValue means that the calls follow the variable, and need no change.
	variableGetsNewValue
)

// planVariables decides what becomes of each presetVariable.
func (r *rewriter) planVariables() {
	var variables []*presetVariable
	for _, u := range r.program.allUses() {
		if u.form == apiValue && u.variable != nil {
			variables = append(variables, u.variable)
		}
	}
	for _, v := range variables {
		r.keepCallsWith(v)
	}
	for _, v := range variables {
		r.variableChanges[v] = r.changeOf(v)
	}
}

// keepCallsWith keeps the calls through a variable whose value the selection keeps.
func (r *rewriter) keepCallsWith(v *presetVariable) {
	if !r.isKept(*v.value) {
		return
	}
	blocked := obstacle{reason: reason{code: variableIsKept, name: v.name.Name}, site: r.program.siteOf(*v.value)}
	for _, call := range v.calls {
		r.blockedCalls[call.expr.End()] = blocked
		if node, ok := r.program.streams.nodeByUse[call.expr.End()]; ok {
			r.obstacles[r.program.streams.root(node)] = blocked
		}
	}
}

func (r *rewriter) changeOf(v *presetVariable) variableChange {
	allFollow := r.isSwapped(*v.value)
	for _, call := range v.calls {
		// Within one library, the new value has every method of the old.
		staysInLibrary := call.library == r.rules.Library && r.isFree(*call)
		allFollow = allFollow && (staysInLibrary || r.isSwapped(*call) || r.kept.leavesVariable(*call))
	}
	switch {
	case !allFollow:
		return variableStays
	case r.rules.Preset != nil || !r.bypasses(v):
		return variableGetsNewValue
	}
	return variableGoes
}

// bypasses reports whether calls through v, which may be nil, can call the new library's functions in its place.
func (r *rewriter) bypasses(v *presetVariable) bool {
	if v == nil || !v.hasSettings() {
		return v != nil
	}
	frozen := v.value.origins[0]
	needed, _ := r.rules.CarryOver(frozen.source, frozen.settings)
	return len(needed) == 0 && r.rules.Preset == nil
}

// declaredIn returns the names that a file declares after the rewrite, in any scope.
func (r *rewriter) declaredIn(f *file) map[string]bool {
	removed := map[string]int{}
	for _, u := range f.uses {
		if r.removes(u) {
			removed[u.variable.name.Name]++
		}
	}
	names := map[string]bool{}
	for name, count := range f.declared {
		if count > removed[name] {
			names[name] = true
		}
	}
	return names
}

// removes reports whether a use is the value of a variable that is deleted.
func (r *rewriter) removes(u use) bool {
	return u.form == apiValue && r.variableChanges[u.variable] == variableGoes
}

// removesObject reports whether obj is a variable that is deleted.
func (r *rewriter) removesObject(obj types.Object) bool {
	for v, change := range r.variableChanges {
		if change == variableGoes && v.name.Pos() == obj.Pos() {
			return true
		}
	}
	return false
}
