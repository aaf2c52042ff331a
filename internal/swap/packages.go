package swap

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// A Package is a type-checked package, for other analyses of the same program.
type Package struct {
	// Listed is what go list says about it.
	Listed *gotool.Package
	Types  *types.Package
	// Syntax and Info are set only if the package is rewritten. A test variant has
	// only its test files, so that no file belongs to two packages.
	Syntax []*ast.File
	Info   *types.Info
	// HasErrors is set if it has a syntax or type error.
	HasErrors bool
}

// Packages returns the packages that were loaded, each after its imports.
func (p *Program) Packages() []*Package {
	var packages []*Package
	for _, listed := range p.scope.Packages {
		loaded := p.packages[listed.ImportPath]
		if loaded == nil || loaded.types == nil {
			continue
		}
		pkg := &Package{Listed: listed, Types: loaded.types, HasErrors: loaded.hasErrors}
		for _, f := range loaded.files {
			pkg.Syntax = append(pkg.Syntax, f.syntax)
			pkg.Info = f.info
		}
		packages = append(packages, pkg)
	}
	return packages
}

// Position returns the file and line of pos. It ignores //line directives.
func (p *Program) Position(pos token.Pos) token.Position { return p.fset.PositionFor(pos, false) }
