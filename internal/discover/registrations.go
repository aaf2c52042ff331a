package discover

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// Registrations returns the calls outside tests that register a codec or an extension with a library,
// in the selected packages, in those that they import, and in any package main that imports one of them.
func (m *Module) Registrations() []result.Registration {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	functions := knownJSONFunctions()
	sources := catalog.Sources()
	var found []result.Registration
	for _, pkg := range m.packages.own {
		if !m.runsWithSelected(pkg) {
			continue
		}
		for _, file := range pkg.Syntax {
			for node := range ast.Preorder(file) {
				function := calledFunction(pkg, node)
				if function == nil {
					continue
				}
				library := functions.libraryAt(function.Pkg().Path())
				registers := func(s catalog.Source) bool { return s.Library == library && s.Registers(function.Name()) }
				if !slices.ContainsFunc(sources, registers) {
					continue
				}
				place := m.placeAt(pkg, node.Pos())
				found = append(found, result.Registration{
					Library: library, File: place.File, Line: place.Line,
					InWorkers: isInInit(pkg, node) && function.Signature().Recv() == nil && m.isInWorkers(pkg),
				})
			}
		}
	}
	return found
}

// calledFunction returns the function of some package that a node calls by name, or nil.
func calledFunction(pkg *swap.Package, node ast.Node) *types.Func {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	function, ok := objectOf(expression{pkg: pkg, expr: call.Fun}).(*types.Func)
	if !ok || function.Pkg() == nil {
		return nil
	}
	return function
}

func isInInit(pkg *swap.Package, node ast.Node) bool {
	function := enclosingFunction(pkg, node.Pos())
	return function != nil && function.Recv == nil && function.Name.Name == "init"
}

// runsWithSelected reports whether a package is in one program with a selected one.
func (m *Module) runsWithSelected(pkg *swap.Package) bool {
	return slices.ContainsFunc(m.packages.own, func(other *swap.Package) bool {
		isRelated := other == pkg || m.packages.imports(other, pkg) || pkg.Listed.Name == "main" && m.packages.imports(pkg, other)
		return m.scope.Selected[other.Types.Path()] && isRelated
	})
}

// isInWorkers reports whether a package is built into the workers of the types that can be imported.
// A package main is built only into those of its own types, so it counts only if it has all the types.
func (m *Module) isInWorkers(pkg *swap.Package) bool {
	isInAny := false
	for _, t := range m.types {
		if t.Skip != "" || t.Symbol.Package == nil {
			continue
		}
		home := m.packages.byPath[t.Symbol.Package.ImportPath]
		isBuiltIn := home == pkg || home != nil && m.packages.imports(home, pkg)
		if !isBuiltIn && pkg.Listed.Name == "main" {
			return false
		}
		isInAny = isInAny || isBuiltIn
	}
	return isInAny
}
