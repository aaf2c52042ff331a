package discover

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

// name returns the unique name of a type, which has import paths.
func (m *Module) name(t types.Type) string { return m.nameWith(t, (*types.Package).Path) }

// shortName returns the name to show, which has package names.
func (m *Module) shortName(t types.Type) string { return m.nameWith(t, (*types.Package).Name) }

func (m *Module) nameWith(t types.Type, qualifier types.Qualifier) string {
	var p printer
	p.embedded = func(field *types.Var) string { return p.print(field.Type()) }
	p.special = func(t types.Type) (string, bool) {
		d := m.declarations.of(t)
		arguments := p.arguments(m.generics.argumentsOf(t))
		switch t := t.(type) {
		case *types.Named:
			if d != nil {
				return qualifier(d.pkg.Types) + "." + d.name + arguments, true
			}
			if t.Obj().Pkg() != nil {
				return qualifier(t.Obj().Pkg()) + "." + t.Obj().Name() + arguments, true
			}
		case *types.Struct:
			// The type checker makes structs within instances of generic types. They are spelt out.
			if d != nil && (d.typ == t || arguments != "") {
				return qualifier(d.pkg.Types) + "." + d.name + arguments, true
			}
		}
		return "", false
	}
	return p.print(t)
}

// assignNames gives each declaration of one package a name of its own, and numbers the local ones.
func assignNames(declared []*declaration) {
	namedCount := map[string]int{}
	localCount := 0
	for _, d := range declared {
		if d.definition == nil {
			continue
		}
		namedCount[d.label]++
		if d.function != "" {
			localCount++
			d.localNumber = localCount
		}
	}
	uses := map[string]int{}
	for _, d := range declared {
		label := cmp.Or(d.label, "struct")
		isUnambiguous := d.definition != nil && namedCount[label] == 1 && d.pkg.Types.Scope().Lookup(label) == nil
		switch {
		case d.parent != nil:
			d.name = d.parent.name + "." + label
		case d.function == "" || isUnambiguous:
			d.name = label
		default:
			d.name = d.function + "." + label
		}
		uses[d.name]++
		if uses[d.name] > 1 {
			d.name = fmt.Sprintf("%s#%d", d.name, uses[d.name])
		}
	}
}

// functionName returns the name of the function that a stack of syntax nodes leads
// into, or "". A method has its type's name first, and a function literal at package
// level has the name of its variable.
func functionName(stack []ast.Node) string {
	function, ok := stack[1].(*ast.FuncDecl)
	if !ok {
		literal := slices.IndexFunc(stack, is[*ast.FuncLit])
		if literal < 0 {
			return ""
		}
		return cmp.Or(variableName(stack[literal], stack[:literal]), "func")
	}
	if function.Recv != nil && len(function.Recv.List) > 0 {
		for n := range ast.Preorder(function.Recv.List[0].Type) {
			if is[*ast.Ident](n) {
				return n.(*ast.Ident).Name + "." + function.Name.Name
			}
		}
	}
	return function.Name.Name
}

// variableName returns the name of the variable, parameter or alias that node is the
// type or the value of, or "". stack has the nodes above it.
func variableName(node ast.Node, stack []ast.Node) string {
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.ValueSpec:
			return nameAt(parent.Names, indexOf(parent.Values, node))
		case *ast.AssignStmt:
			return nameAt(parent.Lhs, indexOf(parent.Rhs, node))
		case *ast.Field:
			return nameAt(parent.Names, 0)
		case *ast.TypeSpec:
			return parent.Name.Name
		case *ast.CallExpr:
			function := types.ExprString(parent.Fun)
			if function != "new" && function != "make" {
				return ""
			}
		case ast.Stmt:
			return ""
		}
		node = parent
	}
	return ""
}

// indexOf returns the index of node among the values, or else 0.
func indexOf(values []ast.Expr, node ast.Node) int {
	return max(0, slices.IndexFunc(values, func(value ast.Expr) bool { return value == node }))
}

// nameAt returns the identifier at an index, or "" if there is none or it is blank.
func nameAt[E ast.Expr](list []E, index int) string {
	if index >= len(list) {
		return ""
	}
	id, ok := ast.Expr(list[index]).(*ast.Ident)
	if !ok || id.Name == "_" {
		return ""
	}
	return id.Name
}

// fieldNames returns the names of the fields that a stack of syntax nodes leads through.
func fieldNames(stack []ast.Node) []string {
	var names []string
	for _, n := range stack {
		field, ok := n.(*ast.Field)
		if ok && len(field.Names) > 0 {
			names = append(names, field.Names[0].Name)
		}
	}
	return names
}

func is[T ast.Node](n ast.Node) bool {
	_, ok := n.(T)
	return ok
}
