package discover

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// CountCalls counts the places that decode or encode with each library and configuration,
// in no particular order. It reads the selected packages, or all if those have no such place.
//
// Only the user's code outside tests counts, so the answer does not depend on what runs. A
// helper such as writeJSON(w, v) counts once for each of its callers, and a call of a
// framework counts for the library that the framework uses.
func (m *Module) CountCalls() []result.LibraryCalls {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	s := m.newLibrarySearch()
	var all []libraryPlace
	counted := map[candidate.ID]map[token.Pos]bool{}
	for _, argument := range m.flow.arguments {
		use := s.useAt(argument)
		if counted[use.ID] == nil {
			counted[use.ID] = map[token.Pos]bool{}
		}
		for _, value := range m.flow.throughHelpers(argument.expression, counted[use.ID]) {
			all = append(all, libraryPlace{use, value})
		}
	}
	selected := lists.Filter(all, func(p libraryPlace) bool { return m.scope.Selected[p.value.pkg.Types.Path()] })
	if len(selected) == 0 {
		selected = all
	}
	return lists.Map(lists.GroupBy(selected, func(p libraryPlace) candidate.ID { return p.use.ID }), sumPlaces)
}

// CountCalls is like [Module.CountCalls], without the search for the code's types.
func CountCalls(scope Scope) []result.LibraryCalls {
	m := newModule(scope, indexPackages(scope.Program.Packages()))
	m.indexCalls()
	return m.CountCalls()
}

// A libraryPlace is a value that the code hands to a library.
type libraryPlace struct {
	// use has no counts.
	use   result.LibraryCalls
	value expression
}

func sumPlaces(places []libraryPlace) result.LibraryCalls {
	sum := result.LibraryCalls{ID: places[0].use.ID}
	for _, p := range places {
		sum.Custom = sum.Custom || p.use.Custom
		switch {
		case isInMarshaler(p.value):
			sum.InMarshalers++
		case p.use.Framework != "":
			sum.Framework = p.use.Framework
			sum.ThroughFramework++
			sum.Calls++
		default:
			sum.Calls++
		}
	}
	return sum
}

// throughHelpers returns a value, or if that is a parameter of an interface type, the values that
// callers give it. It leaves out those that are in seen, and adds the others.
func (f *flow) throughHelpers(e expression, seen map[token.Pos]bool) []expression {
	if seen[e.expr.Pos()] {
		return nil
	}
	seen[e.expr.Pos()] = true
	v := variableOf(e)
	if v == nil || v.Kind() != types.ParamVar || !types.IsInterface(v.Type()) || len(f.sources[v.Origin()]) == 0 {
		return []expression{e}
	}
	var values []expression
	for _, source := range f.sources[v.Origin()] {
		values = append(values, f.throughHelpers(source, seen)...)
	}
	return values
}

func isInMarshaler(e expression) bool {
	function := enclosingFunction(e.pkg, e.expr.Pos())
	return function != nil && function.Recv != nil && swap.IsMarshaler(function.Name.Name)
}

// enclosingFunction returns the declaration that has a position, or nil if that is no function.
func enclosingFunction(pkg *swap.Package, pos token.Pos) *ast.FuncDecl {
	for _, file := range pkg.Syntax {
		if pos < file.FileStart || pos >= file.FileEnd {
			continue
		}
		for _, declaration := range file.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if ok && function.Pos() <= pos && pos < function.End() {
				return function
			}
		}
	}
	return nil
}

// A librarySearch finds the library and the configuration behind each JSON call.
type librarySearch struct {
	module    *Module
	functions jsonFunctions
	// calls are the places outside tests that name a configuration, in the order of their lines.
	calls []swap.Call
	// frameworks caches what each framework uses, by its import path.
	frameworks map[string]result.LibraryCalls
}

func (m *Module) newLibrarySearch() *librarySearch {
	return &librarySearch{
		module:     m,
		functions:  jsonFunctionsOf(m.scope.Program),
		calls:      lists.Filter(m.scope.Program.Calls(), func(c swap.Call) bool { return !c.InTest }),
		frameworks: map[string]result.LibraryCalls{},
	}
}

func (s *librarySearch) useAt(argument jsonArgument) result.LibraryCalls {
	path := argument.function.Pkg().Path()
	if shared := s.module.scope.Program.SharedOptionsAt(path); shared != nil {
		return result.LibraryCalls{ID: shared.ID, Custom: shared.Custom}
	}
	if library := s.functions.libraryAt(path); library != "" {
		return s.configurationAt(library, argument.expression)
	}
	return s.useOfFramework(path)
}

// configurationAt returns the configuration in which a library is called at an expression. For a
// Decoder or a function in a variable, that is named earlier in the file, or else in another.
func (s *librarySearch) configurationAt(library string, e expression) result.LibraryCalls {
	calls := lists.Filter(s.calls, func(c swap.Call) bool { return c.From.Name == library })
	if len(calls) == 0 {
		return result.LibraryCalls{ID: candidate.ID{Name: library}}
	}
	position := s.module.scope.Program.Position(e.expr.Pos())
	earlier := lists.Filter(calls, func(c swap.Call) bool { return c.Path == position.Filename && c.Line <= position.Line })
	if len(earlier) == 0 {
		groups := lists.GroupBy(calls, func(c swap.Call) candidate.ID { return c.From })
		earlier = slices.MaxFunc(groups, func(a, b []swap.Call) int { return cmp.Compare(len(a), len(b)) })
	}
	nearest := earlier[len(earlier)-1]
	return result.LibraryCalls{ID: nearest.From, Custom: nearest.Custom}
}
