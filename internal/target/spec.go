// Package target turns what a user typed into the Go type to measure, and into
// the codecs of their own to measure it with.
//
// [Parse] splits an argument such as ./model.Span into a [Spec], without looking at
// any file. A [Resolver] then finds the package and the names in it, and returns a
// [Symbol], which is what package build needs to compile the expression.
package target

import (
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
)

const forms = "write PKG.Name (./model.Span), PKG:EXPR (./model:[]*Span), a type in this directory's package, or any"

// A Spec is a type or a codec as the user named it.
type Spec struct {
	// Package is an import path or a directory. It is empty for a bare expression.
	Package string
	Expr    string
}

// Parse reads a TYPE argument.
func Parse(arg string) (Spec, error) {
	spec := split(arg)
	_, err := parser.ParseExpr(spec.Expr)
	// A path such as example.com/api parses as a division. In a type, only a struct tag has a slash.
	isPath := strings.Contains(spec.Expr, "/") && !strings.Contains(spec.Expr, "struct")
	if err != nil || isPath {
		return Spec{}, fmt.Errorf("%q does not name a type: %s", arg, forms)
	}
	if strings.Contains(spec.Package, "...") || strings.HasPrefix(spec.Package, "-") {
		return Spec{}, fmt.Errorf("%q does not name one package: %s", arg, forms)
	}
	return spec, nil
}

// ParseCodec reads the value of --codec.
func ParseCodec(arg string) (Spec, error) {
	spec, err := Parse(arg)
	if err != nil || !token.IsIdentifier(spec.Expr) {
		return Spec{}, fmt.Errorf("--codec %q does not name a variable or type: write PKG.Name, such as ./codec.Fast", arg)
	}
	return spec, nil
}

// split divides an argument into its package and its expression.
func split(arg string) Spec {
	// Only an expression can have these, so a package ends before the first.
	head := arg
	if i := strings.IndexAny(arg, "[{*"); i >= 0 {
		head = arg[:i]
	}
	volume := len(filepath.VolumeName(head))
	if i := strings.IndexByte(head[volume:], ':'); i >= 0 {
		return Spec{Package: arg[:volume+i], Expr: arg[volume+i+1:]}
	}
	if i := strings.LastIndexByte(head, '.'); i >= 0 {
		return Spec{Package: arg[:i], Expr: arg[i+1:]}
	}
	return Spec{Expr: arg}
}

// Dir returns the package's directory if the spec names it by one, or else "".
func (s Spec) Dir(from string) string {
	switch {
	case filepath.IsAbs(s.Package):
		return filepath.Clean(s.Package)
	case s.Package == "" || build.IsLocalImport(filepath.ToSlash(s.Package)):
		return filepath.Join(from, s.Package)
	}
	return ""
}

// Within returns the spec with a prefix before its expression: with "[]", a slice of the type.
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
