package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// A value is an expression in a file.
type value struct {
	file *file
	expr ast.Expr
}

// An assignment gives a value to a variable or a field, or to an element of one.
type assignment struct {
	value
	// overwritesIn is the block, or the statement with the assignment in its header, in the rest of
	// which the variable's earlier values are gone. It is nil if they are not, as after a send.
	overwritesIn ast.Node
}

// A valueIndex tells which values the program's variables, parameters and results may have.
// Its keys are the positions of their declarations, and of the names of functions.
type valueIndex struct {
	assignments map[token.Pos][]assignment
	// calls has the calls of each function outside tests.
	calls     map[token.Pos][]value
	functions map[token.Pos]codeFragment
	methods   map[string][]codeFragment
	// parameters has the function and the index of each parameter.
	parameters map[token.Pos]parameter
}

type parameter struct {
	function *ast.Ident
	index    int
}

func (p *Program) indexValues() *valueIndex {
	x := &valueIndex{
		assignments: map[token.Pos][]assignment{}, calls: map[token.Pos][]value{},
		functions: map[token.Pos]codeFragment{}, methods: map[string][]codeFragment{},
		parameters: map[token.Pos]parameter{},
	}
	for _, f := range p.files {
		ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			x.add(f, n, stack)
			return true
		})
	}
	return x
}

func (x *valueIndex) add(f *file, n ast.Node, stack []ast.Node) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		x.addFunction(f, n)
	case *ast.CallExpr:
		if function := f.calledObject(n); function != nil && !f.isTest() {
			x.calls[function.Pos()] = append(x.calls[function.Pos()], value{file: f, expr: n})
		}
	case *ast.AssignStmt:
		for i, variable := range n.Lhs {
			x.assign(f, variable, nthValue(n.Rhs, i), last(stack))
		}
	case *ast.ValueSpec:
		for i, variable := range n.Names {
			x.assign(f, variable, nthValue(n.Values, i), nil)
		}
	case *ast.KeyValueExpr:
		x.assign(f, n.Key, n.Value, nil)
	case *ast.SendStmt:
		x.assign(f, n.Chan, n.Value, nil)
	case *ast.RangeStmt:
		x.assign(f, n.Key, n.X, nil)
		x.assign(f, n.Value, n.X, nil)
	}
}

func (x *valueIndex) addFunction(f *file, decl *ast.FuncDecl) {
	function, ok := f.info.Defs[decl.Name].(*types.Func)
	if !ok || decl.Body == nil {
		return
	}
	code := codeFragment{file: f, node: decl}
	x.functions[function.Pos()] = code
	if decl.Recv != nil && !f.isTest() {
		x.methods[function.Name()] = append(x.methods[function.Name()], code)
	}
	for i, v := range slices.Collect(function.Signature().Params().Variables()) {
		x.parameters[v.Pos()] = parameter{function: decl.Name, index: i}
	}
}

// nthValue returns the value for a variable in a list, or nil. One call may give all the values.
func nthValue(values []ast.Expr, n int) ast.Expr {
	if len(values) == 0 {
		return nil
	}
	return values[min(n, len(values)-1)]
}

func (x *valueIndex) assign(f *file, destination, expr ast.Expr, overwritesIn ast.Node) {
	if element, ok := destination.(*ast.IndexExpr); ok {
		destination = element.X
		overwritesIn = nil
	}
	variable, isVariable := f.objectOf(destination).(*types.Var)
	if !isVariable || expr == nil {
		return
	}
	// What a test puts into the module's variables says nothing about the program.
	if f.isTest() && !contains(f.syntax, variable.Pos()) {
		return
	}
	added := assignment{value: value{file: f, expr: expr}, overwritesIn: overwritesIn}
	x.assignments[variable.Pos()] = append(x.assignments[variable.Pos()], added)
}

// valuesAt returns the values that a variable may have where it is read. mayBeInitial is
// set unless one of them has surely replaced the value with which it started.
func (x *valueIndex) valuesAt(variable *types.Var, read value) (values []value, mayBeInitial bool) {
	all := x.assignments[variable.Pos()]
	at := read.expr.Pos()
	// The name of a result stands for its value at any return.
	if isShared(variable) || at == variable.Pos() {
		return lists.Map(all, func(a assignment) value { return a.value }), true
	}
	// from is the start of the last assignment that is sure to run before the read.
	from := token.NoPos
	for _, a := range all {
		if a.overwritesIn != nil && a.expr.End() <= at && contains(a.overwritesIn, at) {
			from = max(from, a.expr.Pos())
		}
	}
	// A later assignment counts if the read may run after it: in a loop's next turn, or in a closure.
	until := read.file.repeatedUntil(at, max(from, variable.Pos()))
	for _, a := range all {
		if from <= a.expr.Pos() && a.expr.End() <= until {
			values = append(values, a.value)
		}
	}
	return values, from == token.NoPos
}

// isShared reports whether any function may set a variable.
func isShared(variable *types.Var) bool {
	return variable.Kind() == types.PackageVar || variable.IsField()
}

// repeatedUntil returns the end of the code that may run before the code at pos does. Only
// the loops and closures around pos that start after from count. Without any, it returns pos.
func (f *file) repeatedUntil(pos, from token.Pos) token.Pos {
	until := pos
	ast.Inspect(f.syntax, func(n ast.Node) bool {
		if n == nil || !contains(n, pos) {
			return false
		}
		if n.Pos() > from {
			switch n.(type) {
			case *ast.ForStmt, *ast.RangeStmt:
				until = max(until, n.End())
			case *ast.FuncLit:
				until = f.syntax.FileEnd
			}
		}
		return true
	})
	return until
}

func contains(n ast.Node, pos token.Pos) bool { return n.Pos() <= pos && pos < n.End() }
