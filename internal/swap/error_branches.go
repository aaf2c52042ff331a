package swap

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// This file has the part of [errorFlow] that tells which branches an error takes, and whether they end.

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
		ends := e.anyEnds(clause.Body)
		switch {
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
