package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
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
	index := len(stack) - 1
	for index > 0 && !isStatement(stack[index]) {
		index--
	}
	flow := errorFlow{file: f, call: c}
	switch statement := stack[index].(type) {
	case *ast.ExprStmt:
		return statement.X == c
	case *ast.DeferStmt:
		return statement.Call == c
	case *ast.GoStmt:
		return statement.Call == c
	case *ast.IfStmt:
		// The call is in the condition.
	case *ast.AssignStmt:
		position := slices.Index(statement.Rhs, ast.Expr(c))
		if position < 0 || position >= len(statement.Lhs) {
			return false
		}
		if types.ExprString(statement.Lhs[position]) == "_" {
			return true
		}
		flow.err = f.objectOf(statement.Lhs[position])
		if !isStatementList(stack[index-1]) {
			index-- // it is in the header of an if or a switch
		}
	default:
		return false
	}
	if index == 0 || len(c.Args) == 0 {
		return false
	}
	flow.value, flow.isLocal = f.destinationOf(last(c.Args), stack)
	return flow.goesOnFrom(stack[:index+1])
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

// goesOnFrom reports whether the value is used after the last node of stack, which is the statement with the call.
func (e errorFlow) goesOnFrom(stack []ast.Node) bool {
	isChecked := false
	for _, statement := range statementsFrom(stack) {
		switch statement := statement.(type) {
		case *ast.IfStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
			if e.isAssignedBy(headerOf(statement)) {
				return isChecked && e.isUsedFrom(statement.Pos(), stack[1])
			}
			if e.looksAtError(statement) {
				if e.ends(statement) {
					return false
				}
				isChecked = true
				continue
			}
		default:
			if e.isAssignedBy(statement) {
				return e.isUsedFrom(statement.Pos(), stack[1])
			}
			if statement != last(stack) && e.looksAtError(statement) {
				return false // it is returned, or handed to code that decides
			}
		}
		if isChecked && e.file.refersTo(statement, e.value) {
			return true
		}
		if e.ends(statement) {
			return isChecked && !e.isLocal && !e.isReturnedBy(statement)
		}
	}
	return isChecked && e.isUsedFrom(e.endOfChecks(stack), stack[1])
}

// endOfChecks returns the end of the list of statements that has the call.
func (e errorFlow) endOfChecks(stack []ast.Node) token.Pos { return last(statementsFrom(stack)).End() }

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

// isAssignedBy reports whether a later statement, which may be nil, puts an unrelated error into the variable.
func (e errorFlow) isAssignedBy(statement ast.Node) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	if !ok || e.err == nil || assignment.Pos() < e.call.Pos() {
		return false
	}
	return e.file.objectOf(last(assignment.Lhs)) == e.err && !e.file.refersTo(last(assignment.Rhs), e.err)
}

// isReturnedBy reports whether a statement is a bare return, and the error is in a named result.
func (e errorFlow) isReturnedBy(statement ast.Node) bool {
	bare, isReturn := statement.(*ast.ReturnStmt)
	variable, isVariable := e.err.(*types.Var)
	return isReturn && len(bare.Results) == 0 && isVariable && variable.Kind() == types.ResultVar
}

func (e errorFlow) looksAtError(statement ast.Node) bool {
	hasCall := statement.Pos() <= e.call.Pos() && e.call.End() <= statement.End()
	return hasCall || e.file.refersTo(statement, e.err)
}

// ends reports whether a statement surely leaves the function or the turn of the loop.
func (e errorFlow) ends(statement ast.Node) bool {
	switch statement := statement.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.ExprStmt:
		return e.file.neverReturns(statement.X)
	case *ast.BlockStmt:
		return e.anyEnds(statement.List)
	case *ast.IfStmt:
		isTaken := e.evaluate(statement.Cond)
		return (isTaken == never || e.ends(statement.Body)) && (isTaken == always || e.ends(statement.Else))
	case *ast.SwitchStmt:
		return e.switchEnds(statement.Body, func(value ast.Expr) likelihood {
			if statement.Tag == nil {
				return e.evaluate(value)
			}
			return e.evaluate(&ast.BinaryExpr{X: statement.Tag, Op: token.EQL, Y: value})
		})
	case *ast.TypeSwitchStmt:
		return e.switchEnds(statement.Body, func(value ast.Expr) likelihood {
			if e.file.info.Types[value].IsNil() {
				return never
			}
			return perhaps
		})
	}
	return false
}

func (e errorFlow) anyEnds(statements []ast.Stmt) bool {
	return slices.ContainsFunc(statements, func(statement ast.Stmt) bool { return e.ends(statement) })
}

// switchEnds reports whether each clause of a switch ends, if it can be taken.
func (e errorFlow) switchEnds(body *ast.BlockStmt, matches func(ast.Expr) likelihood) bool {
	defaultEnds := false
	for _, statement := range body.List {
		clause := statement.(*ast.CaseClause)
		isTaken := never
		for _, value := range clause.List {
			isTaken = max(isTaken, matches(value))
		}
		switch ends := e.anyEnds(clause.Body); {
		case clause.List == nil:
			defaultEnds = ends
		case isTaken == always, isTaken == perhaps && !ends:
			return ends
		}
	}
	return defaultEnds
}

// A likelihood says whether a condition holds.
type likelihood int

const (
	never likelihood = iota
	perhaps
	always
)

func (l likelihood) not() likelihood { return always - l }

func (e errorFlow) evaluate(condition ast.Expr) likelihood {
	switch condition := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		return e.evaluate(condition.X).not()
	case *ast.CallExpr:
		if e.file.calledName(condition) == "Is" && len(condition.Args) == 2 && e.isError(condition.Args[0]) {
			return never
		}
	case *ast.BinaryExpr:
		comparesError := e.isError(condition.X) || e.isError(condition.Y)
		switch {
		case condition.Op == token.LAND:
			return min(e.evaluate(condition.X), e.evaluate(condition.Y))
		case condition.Op == token.LOR:
			return max(e.evaluate(condition.X), e.evaluate(condition.Y))
		case condition.Op == token.EQL && comparesError:
			return never
		case condition.Op == token.NEQ && comparesError:
			return always
		}
	}
	return perhaps
}

func (e errorFlow) isError(expr ast.Expr) bool {
	return expr == e.call || e.err != nil && e.file.objectOf(expr) == e.err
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

// neverReturns reports whether an expression has a call such as panic, os.Exit or log.Fatal().Msg.
func (f *file) neverReturns(expr ast.Expr) bool {
	for n := range ast.Preorder(expr) {
		c, isCall := n.(*ast.CallExpr)
		if !isCall {
			continue
		}
		name := strings.ToLower(f.calledName(c))
		isPrefix := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
		if slices.ContainsFunc([]string{"panic", "fatal", "exit", "goexit", "failnow", "die"}, isPrefix) {
			return true
		}
	}
	return false
}

// headerOf returns the statement in the header of an if or a switch, or nil.
func headerOf(statement ast.Node) ast.Stmt {
	switch statement := statement.(type) {
	case *ast.IfStmt:
		return statement.Init
	case *ast.SwitchStmt:
		return statement.Init
	}
	return nil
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
