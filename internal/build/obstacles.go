package build

import (
	"go/ast"
	"go/parser"
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A GeneratorFailure is a reason why a generator's own command fails on a target. The worker
// was built all the same, from a twin and with corrections to the generated code.
type GeneratorFailure struct {
	Obstacle result.Obstacle
	// Written is a piece of generated code that does not compile, and Corrected what the
	// worker has in its place. Both are empty if the command would write no code.
	Written, Corrected string
}

// GeneratorFailures returns none unless the binary has generated code for the target.
func (b *Binary) GeneratorFailures(t target.Symbol) []GeneratorFailure {
	g := b.generations[t.ID()]
	if len(g.methods) == 0 {
		return nil
	}
	var failures []GeneratorFailure
	if t.Package != nil && t.Package.Name == "main" {
		failures = append(failures, GeneratorFailure{Obstacle: result.PackageMain})
	}
	if cannotHaveMethods(t) {
		failures = append(failures, GeneratorFailure{Obstacle: result.NoMethods})
	}

	// The targets of a package share generated code, so only the corrections in what this one needs count.
	code := b.GeneratedCode(t)
	for _, corrected := range slices.Sorted(maps.Keys(g.corrections)) {
		if strings.Contains(code, corrected) {
			failures = append(failures, GeneratorFailure{result.GenericName, g.corrections[corrected], corrected})
			break
		}
	}
	if g.clashes {
		const written, corrected = `import json "encoding/json"`, `import otherName "encoding/json"`
		failures = append(failures, GeneratorFailure{result.ImportClash, written, corrected})
	}
	return failures
}

// cannotHaveMethods reports whether a target is declared in a function, or is an instance of a generic type.
func cannotHaveMethods(t target.Symbol) bool {
	expr, _ := parser.ParseExpr(strings.TrimLeft(t.Expr, "*")) // it was parsed when the target was resolved
	switch expr.(type) {
	case *ast.IndexExpr, *ast.IndexListExpr:
		return true
	}
	return t.Copy != nil
}

// packagesThatDeclare tells by import path which of the targets' packages declare a name.
func packagesThatDeclare(name string, targets []target.Symbol) map[string]bool {
	declares := map[string]bool{}
	for _, t := range targets {
		if t.Package == nil {
			continue
		}
		if _, known := declares[t.Package.ImportPath]; !known {
			declares[t.Package.ImportPath] = target.Declares(t.Package, name)
		}
	}
	return declares
}
