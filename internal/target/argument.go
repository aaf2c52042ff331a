package target

import (
	"go/token"
	"strings"
)

// Within returns the spec of a type that has s's as its element, such as with "[]".
func (s Spec) Within(prefix string) Spec { return Spec{Package: s.Package, Expr: prefix + s.Expr} }

// Quoted returns the spec as it is typed in a shell.
func (s Spec) Quoted() string {
	arg := s.Package + ":" + s.Expr
	if s.Package == "" {
		arg = s.Expr
	} else if token.IsIdentifier(s.Expr) {
		arg = s.Package + "." + s.Expr
	}
	if strings.ContainsAny(arg, "[]*{} ") {
		return "'" + arg + "'"
	}
	return arg
}
