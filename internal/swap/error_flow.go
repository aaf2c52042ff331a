package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// goesOnAfterError reports whether code uses the value that a call of Unmarshal or Decode has
// filled, even if the call has failed. It does if it throws the error away, or if it only logs it:
//
//	if err := json.Unmarshal(data, &v); err != nil {
//		log.Print(err)
//	}
//	use(v)
//
// stack has the nodes above the call.
func goesOnAfterError(f *file, c *ast.CallExpr, stack []ast.Node) bool {
	for len(stack) > 1 && !isStatement(last(stack)) {
		stack = stack[:len(stack)-1]
	}
	if len(stack) == 1 || len(c.Args) == 0 {
		return false // it is outside any function, or does not compile
	}
	statement := last(stack)
	receiver := receiverOfResult(statement, c)
	if isWholeStatement(statement, c) || receiver != nil && receiver.Name == "_" {
		return true
	}
	if !isStatementList(stack[len(stack)-2]) && !isBranching(statement) {
		stack = stack[:len(stack)-1] // it is in the header of another statement
	}
	if receiver == nil && !isBranching(last(stack)) {
		return false // the error is returned, stored or handed on
	}

	flow := errorFlow{file: f, call: c}
	if receiver != nil {
		flow.err = f.objectOf(receiver)
	}
	flow.value, flow.isLocal = f.destinationOf(last(c.Args), stack)
	return flow.goesOnAfter(statementsFrom(stack), stack[1])
}

// isWholeStatement reports whether a statement only makes a call, now or later.
func isWholeStatement(statement ast.Node, c *ast.CallExpr) bool {
	switch statement := statement.(type) {
	case *ast.ExprStmt:
		return statement.X == c
	case *ast.DeferStmt:
		return statement.Call == c
	case *ast.GoStmt:
		return statement.Call == c
	}
	return false
}

// receiverOfResult returns the name to which a statement assigns the one result of a call, or nil.
func receiverOfResult(statement ast.Node, c *ast.CallExpr) *ast.Ident {
	assignment, ok := statement.(*ast.AssignStmt)
	if !ok {
		return nil
	}
	position := slices.Index(assignment.Rhs, ast.Expr(c))
	if position < 0 || len(assignment.Lhs) != len(assignment.Rhs) {
		return nil
	}
	name, _ := assignment.Lhs[position].(*ast.Ident)
	return name
}

// An errorFlow follows the code after a call, on the assumption that the call has
// returned an error which is not a sentinel.
type errorFlow struct {
	file *file
	call *ast.CallExpr
	// err is the variable that has the error. It is nil if the call is in a condition.
	err types.Object
	// value is the variable that the call fills. isLocal is set if no other function can see what is in it.
	value   types.Object
	isLocal bool
}

// goesOnAfter reports whether the value is used in spite of the error. The statements are in a
// declaration, and the first has the call.
func (e errorFlow) goesOnAfter(statements []ast.Node, declaration ast.Node) bool {
	// isChecked is set once a statement has looked at the error, and has let the code go on.
	isChecked := false
	for i, statement := range statements {
		looksAtError := i == 0 || e.file.refersTo(statement, e.err)
		switch {
		case e.isOverwrittenBy(statement):
			return e.isUsedFrom(statement.Pos(), declaration)
		case looksAtError && isBranching(statement):
			if e.ends(statement) {
				return false
			}
			isChecked = true
		case looksAtError && i > 0:
			return false // it is returned, or handed to code that decides
		case isChecked && e.file.refersTo(statement, e.value):
			return true
		case e.ends(statement):
			return isChecked && !e.isLocal && !e.isReportedBy(statement)
		}
	}
	return isChecked && e.isUsedFrom(last(statements).End(), declaration)
}

// statementsFrom returns the last node of stack, and the statements that follow it in its block and
// in the blocks around that one. They end with the function, or with the body of a loop.
func statementsFrom(stack []ast.Node) []ast.Node {
	statements := []ast.Node{last(stack)}
	for i := len(stack) - 1; i > 0; i-- {
		var list []ast.Stmt
		switch parent := stack[i-1].(type) {
		case *ast.FuncDecl, *ast.FuncLit, *ast.ForStmt, *ast.RangeStmt:
			return statements
		case *ast.BlockStmt:
			list = parent.List
		case *ast.CaseClause:
			list = parent.Body
		case *ast.CommClause:
			list = parent.Body
		}
		for _, statement := range list {
			if statement.Pos() >= stack[i].End() && !isClause(statement) {
				statements = append(statements, statement)
			}
		}
	}
	return statements
}

// isUsedFrom reports whether the value may be read from a position on, in a declaration or outside it.
func (e errorFlow) isUsedFrom(pos token.Pos, declaration ast.Node) bool {
	for id, obj := range e.file.referencesIn(declaration) {
		if obj == e.value && id.Pos() >= pos {
			return true
		}
	}
	return !e.isLocal
}

// isOverwrittenBy reports whether a later statement, or its header, puts an unrelated error into the variable.
func (e errorFlow) isOverwrittenBy(statement ast.Node) bool {
	if branch, ok := statement.(*ast.IfStmt); ok {
		statement = branch.Init
	}
	assignment, ok := statement.(*ast.AssignStmt)
	if !ok || e.err == nil || assignment.Pos() < e.call.Pos() {
		return false
	}
	isWrapped := e.file.refersTo(last(assignment.Rhs), e.err)
	return e.file.objectOf(last(assignment.Lhs)) == e.err && !isWrapped
}

// isReportedBy reports whether a statement returns the error in a named result, or returns another error.
func (e errorFlow) isReportedBy(statement ast.Node) bool {
	returned, isReturn := statement.(*ast.ReturnStmt)
	if !isReturn {
		return false
	}
	if len(returned.Results) > 0 {
		lastType := e.file.info.TypeOf(last(returned.Results))
		return lastType != nil && isError(lastType)
	}
	variable, isVariable := e.err.(*types.Var)
	return isVariable && variable.Kind() == types.ResultVar
}

// destinationOf returns the variable that the argument of a decoding call leads into, or nil.
// isLocal is set if the innermost function of stack declares it, as neither a parameter nor a result.
func (f *file) destinationOf(argument ast.Expr, stack []ast.Node) (variable types.Object, isLocal bool) {
	for _, obj := range f.referencesIn(argument) {
		found, isVariable := obj.(*types.Var)
		if !isVariable {
			continue
		}
		isLocal = found.Kind() == types.LocalVar
		for _, n := range stack {
			if literal, ok := n.(*ast.FuncLit); ok && found.Pos() < literal.Pos() {
				isLocal = false
			}
		}
		return found, isLocal
	}
	return nil, true // as in new(any)
}

// isBranching reports whether a node is an if or a switch.
func isBranching(n ast.Node) bool {
	switch n.(type) {
	case *ast.IfStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
		return true
	}
	return false
}

func isStatement(n ast.Node) bool {
	_, ok := n.(ast.Stmt)
	return ok
}

func isClause(n ast.Node) bool {
	switch n.(type) {
	case *ast.CaseClause, *ast.CommClause:
		return true
	}
	return false
}

func isStatementList(n ast.Node) bool { return isBlock(n) || isClause(n) }

func last[T any](items []T) T { return items[len(items)-1] }
