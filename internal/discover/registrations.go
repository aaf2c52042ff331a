package discover

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// A registration is a call that gives a library a codec or an extension.
type registration struct {
	pkg      *swap.Package
	call     *ast.CallExpr
	function *types.Func
	library  string
}

// findRegistrations returns those outside tests: in the selected packages, in those that
// they import, and in any package main that imports one of them.
func (m *Module) findRegistrations() []registration {
	functions := jsonFunctionsOf(m.scope.Program)
	sources := catalog.Sources()
	var found []registration
	for _, pkg := range m.packages.own {
		for _, file := range pkg.Syntax {
			for node := range ast.Preorder(file) {
				function := calledFunction(pkg, node)
				if function == nil {
					continue
				}
				registers := func(s catalog.Source) bool {
					return s.Registers(function.Name()) && s.Library == functions.libraryAt(function.Pkg().Path())
				}
				source := lists.Find(sources, registers)
				if source != nil && m.runsWithSelected(pkg) {
					found = append(found, registration{pkg, node.(*ast.CallExpr), function, source.Library})
				}
			}
		}
	}
	return found
}

// registeredType returns the type that a call names, as in RegisterTypeEncoder("model.Sample", …), or nil.
// The name has no import path, so it is looked up in the calling package and in its imports.
func (r registration) registeredType() *types.Named {
	if len(r.call.Args) == 0 {
		return nil
	}
	value := r.pkg.Info.Types[r.call.Args[0]].Value
	if value == nil || value.Kind() != constant.String {
		return nil
	}
	packageName, typeName, _ := strings.Cut(strings.TrimPrefix(constant.StringVal(value), "*"), ".")
	for _, pkg := range append([]*types.Package{r.pkg.Types}, r.pkg.Types.Imports()...) {
		declared, ok := pkg.Scope().Lookup(typeName).(*types.TypeName)
		if ok && pkg.Name() == packageName {
			named, _ := declared.Type().(*types.Named)
			return named
		}
	}
	return nil
}

// addRegisteredTypes adds the types that have a registered codec, since a switch changes all that is done with them.
func (m *Module) addRegisteredTypes() {
	for _, r := range m.registrations {
		t := r.registeredType()
		if t != nil && m.hasJSONForm(t) && !m.generics.isGeneric(t) {
			m.addWithFields(t, m.placeAt(r.pkg, r.call.Pos()))
		}
	}
}

// Registrations returns the calls that register a codec or an extension with a library, in the order of the code.
func (m *Module) Registrations() []result.Registration {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return lists.Map(m.registrations, m.describeRegistration)
}

// RegistrationsFor returns those with a library whose codec or extension may take part in t.
func (m *Module) RegistrationsFor(t *Type, library string) []result.Registration {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	takesPart := func(r registration) bool {
		registered := r.registeredType()
		var within contents
		within.add(t.typ)
		return r.library == library && (registered == nil || within.has(registered))
	}
	return lists.Map(lists.Filter(m.registrations, takesPart), m.describeRegistration)
}

func (m *Module) describeRegistration(r registration) result.Registration {
	place := m.placeAt(r.pkg, r.call.Pos())
	isForProcess := r.function.Signature().Recv() == nil
	described := result.Registration{
		Library: r.library, File: place.File, Line: place.Line,
		InWorkers: isForProcess && isInInit(r.pkg, r.call) && m.isInWorkers(r.pkg),
	}
	t := r.registeredType()
	if t != nil {
		described.Type = m.name(t)
	}
	return described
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
