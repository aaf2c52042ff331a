package target

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// A Symbol is a type expression or the name of a codec, with what is needed to compile it.
type Symbol struct {
	// Name is the expression as it is written outside its package: model.Span.
	Name string
	// Expr is the expression as it is written inside its package: Span.
	Expr string
	// Package declares the names in Expr. It is nil if Expr needs none.
	Package *gotool.Package
	// Imports maps the package names in Expr to import paths.
	Imports map[string]string
	// Unexported is set if Expr can be compiled only inside Package.
	Unexported bool
	// Variable is set for a codec that is a variable and not a type.
	Variable bool
	// Copy is set for a type that Expr cannot spell, such as one that a function declares.
	Copy *Copy
	// Message is nil unless the type is known to be a generated protobuf message.
	Message *Message
	// Related are the other types that the target's probes need. They are not part of its ID.
	Related []Related

	// redeclared has the predeclared names in Expr, such as error, that Package declares anew.
	redeclared []string
}

// A Copy declares a type again at the level of its package. The symbol's Expr is then
// one of the names that Source declares, and the symbol is Unexported.
type Copy struct {
	// ID is what [Symbol.ID] returns.
	ID string
	// Source has the declarations. Their names are unique to the symbol.
	Source string
	// Imports maps the package names in Source to import paths.
	Imports map[string]string
	// Preset has the elements of a struct literal that sets each embedded pointer to an
	// unexported struct. encoding/json cannot set one, so a function that declares such a
	// type does, as in struct{ *alias }{(*alias)(v)}.
	Preset string
	// Tags has the tag of each field in Source that the user declares, in the order of Source.
	Tags []CopiedTag
}

// A CopiedTag links the tag of a copied field to the original, so that an edit can be made to both.
type CopiedTag struct {
	// Start and End are offsets in [Copy.Source], around the tag and the space before it. They are equal if there is no tag.
	Start, End int
	// Path is the file that declares the field, and Offset is where the field's name is in it.
	Path   string
	Offset int
}

// Declare returns the declaration of a variable of the type, as it is before a decoding.
func (s Symbol) Declare(variable string) string {
	if s.Copy != nil && s.Copy.Preset != "" {
		return fmt.Sprintf("var %s = %s{%s}", variable, s.Expr, s.Copy.Preset)
	}
	return fmt.Sprintf("var %s %s", variable, s.Expr)
}

// Roots returns the import paths of the packages that the symbol names.
func (s Symbol) Roots() []string {
	roots := slices.Sorted(maps.Values(s.Imports))
	if s.Copy != nil {
		roots = append(roots, slices.Sorted(maps.Values(s.Copy.Imports))...)
	}
	if s.Package != nil {
		roots = append(roots, s.Package.ImportPath)
	}
	return roots
}

// Untyped reports whether the symbol is the empty interface.
func (s Symbol) Untyped() bool { return s.Name == "any" || s.Name == "interface{}" }

// A Resolver looks names up in the user's module.
type Resolver struct {
	// Dir is where relative packages start.
	Dir string
	// InModule is false when there is no go.mod or go.work to go by.
	InModule bool
	// List runs go list -e.
	List func(ctx context.Context, patterns ...string) ([]*gotool.Package, error)
}

// Type resolves a target. It finds wrong names early, to offer the right ones;
// the compiler has the last word on everything else.
func (r Resolver) Type(ctx context.Context, spec Spec) (Symbol, error) {
	expr, err := parser.ParseExpr(spec.Expr)
	if err != nil {
		return Symbol{}, err
	}
	names, qualifiers := identifiers(expr)
	symbol := Symbol{Expr: spec.Expr, Imports: map[string]string{}}

	pkg, err := r.find(ctx, spec)
	if err != nil {
		// A bare []any or map[string]time.Time needs no package.
		needsPackage := slices.ContainsFunc(names, func(n *ast.Ident) bool { return !predeclared(n.Name) })
		if spec.Package != "" || needsPackage {
			return Symbol{}, err
		}
		pkg = &gotool.Package{}
	}
	declared := scopeOf(pkg.Dir, pkg.Files())
	for _, name := range names {
		kind, ok := declared.lookup(name.Name)
		switch {
		case kind == token.TYPE || kind == token.CONST && name != expr: // a constant can be an array's length
			symbol.Package = pkg
			symbol.Unexported = symbol.Unexported || !name.IsExported()
			if predeclared(name.Name) {
				symbol.redeclared = append(symbol.redeclared, name.Name)
			}
			name.Name = pkg.Name + "." + name.Name
		case ok:
			return Symbol{}, fmt.Errorf("%s.%s is a %s, not a type", pkg.Name, name.Name, kind)
		case !predeclared(name.Name):
			return Symbol{}, undeclared(pkg, "type", name.Name, declared.names(token.TYPE))
		}
	}
	for _, qualifier := range qualifiers {
		symbol.Imports[qualifier.Name], err = r.importOf(ctx, pkg, qualifier.Name, spec)
		if err != nil {
			return Symbol{}, err
		}
	}
	if len(qualifiers) > 0 && pkg.Module != nil && pkg.Module.Main {
		symbol.Package = pkg // the imports may be internal to it
	}
	symbol.Name = types.ExprString(expr)
	symbol.Message, err = r.findMessage(ctx, pkg, strings.TrimPrefix(spec.Expr, "*"))
	if err != nil {
		return Symbol{}, err
	}
	return symbol, checkReachable(symbol)
}

// Codec resolves a user's own candidate.
func (r Resolver) Codec(ctx context.Context, spec Spec) (Symbol, error) {
	pkg, err := r.find(ctx, spec)
	if err != nil {
		return Symbol{}, err
	}
	declared := scopeOf(pkg.Dir, pkg.Files())
	kind, ok := declared.lookup(spec.Expr)
	if !ok {
		return Symbol{}, undeclared(pkg, "variable or type", spec.Expr, declared.names(token.TYPE, token.VAR))
	}
	symbol := Symbol{
		Name: pkg.Name + "." + spec.Expr, Expr: spec.Expr, Package: pkg,
		Unexported: !token.IsExported(spec.Expr), Variable: kind == token.VAR,
	}
	if kind != token.VAR && kind != token.TYPE {
		return Symbol{}, fmt.Errorf("%s is a %s; a codec is a variable or type with the methods Marshal and Unmarshal",
			symbol.Name, kind)
	}
	return symbol, checkReachable(symbol)
}

// checkReachable refuses a symbol that no worker could name, since no file can be added to its package.
func checkReachable(s Symbol) error {
	if s.Unexported && s.Package.Standard {
		return errors.New(s.Name + " is not exported by the standard library")
	}
	return nil
}

// identifiers returns the names that expr looks up in its package, and the
// packages that it refers to.
func identifiers(expr ast.Expr) (names, qualifiers []*ast.Ident) {
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			names = append(names, n)
		case *ast.Field:
			ast.Inspect(n.Type, visit)
			return false
		case *ast.SelectorExpr:
			if pkg, ok := n.X.(*ast.Ident); ok {
				qualifiers = append(qualifiers, pkg)
			}
			return false
		}
		return true
	}
	ast.Inspect(expr, visit)
	return names, qualifiers
}

func predeclared(name string) bool { return types.Universe.Lookup(name) != nil }
