package discover

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Relations are the types that JSON meets in a target, and that only the code shows.
type Relations struct {
	Types []target.Related
	// Interfaces names the interfaces with methods that are within the target, and Incomplete
	// those of them that probes have no value for, or that have an implementation which is not among the Types.
	Interfaces, Incomplete []string
	// Unprobed names what the marshalers hand to JSON, and is not among the Types.
	Unprobed []string
}

// Relate finds the implementations of the interfaces within a target. With variants, it
// also finds the types that the marshalers within it hand to a JSON library.
func Relate(scope Scope, symbol target.Symbol, variants bool) Relations {
	packages := indexPackages(scope.Program.Packages())
	root := packages.typeOf(symbol)
	if root == nil {
		return Relations{} // the compiler will say what is wrong
	}
	// Most types have nothing to look for, and need no index of the module.
	var within contents
	within.add(root)
	mayHaveVariants := func(c *contents) bool { return variants && slices.ContainsFunc(c.named, packages.hasOwnMarshalers) }
	if len(within.interfaces) == 0 && !mayHaveVariants(&within) {
		return Relations{}
	}

	m := newModule(scope, packages)
	search := m.newRelatedSearch(root, symbol)
	search.addImplementations()
	if mayHaveVariants(&search.within) {
		m.indexCalls()
		search.addVariants()
	}
	return search.relations()
}

// Implementations is like [Relate] without variants, which an audit has among its own types.
func (m *Module) Implementations(t *Type) Relations {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	search := m.newRelatedSearch(t.typ, t.Symbol)
	search.addImplementations()
	return search.relations()
}

// typeOf returns the type that a symbol stands for, or nil if it has an error.
func (x *packageIndex) typeOf(symbol target.Symbol) types.Type {
	// The expression is evaluated in a stand-in for its package, which has its imports too.
	home := types.NewPackage("target", "target")
	for name, path := range symbol.Imports {
		if imported := x.byPath[path]; imported != nil {
			home.Scope().Insert(types.NewPkgName(token.NoPos, home, name, imported.Types))
		}
	}
	if symbol.Package != nil && x.byPath[symbol.Package.ImportPath] != nil {
		declared := x.byPath[symbol.Package.ImportPath].Types.Scope()
		for _, name := range declared.Names() {
			home.Scope().Insert(declared.Lookup(name))
		}
	}
	evaluated, err := types.Eval(token.NewFileSet(), home, token.NoPos, symbol.Expr)
	if err != nil || !evaluated.IsType() {
		return nil
	}
	return evaluated.Type
}

// hasOwnMarshalers reports whether the user declares a type, and marshalers for it.
func (x *packageIndex) hasOwnMarshalers(t *types.Named) bool {
	json, text := declaredMarshalers(t)
	return (json || text) && isOwn(x.byPath[t.Obj().Pkg().Path()])
}

// A relatedSearch collects the [Relations] of one target.
type relatedSearch struct {
	module *Module
	root   types.Type
	symbol target.Symbol
	// within has the contents of the target and of the related types so far.
	within contents
	// searched counts the first interfaces in within, whose implementations have been added.
	searched int

	related              []*target.Related
	byName               map[string]*target.Related
	incomplete, unprobed []string
}

func (m *Module) newRelatedSearch(root types.Type, symbol target.Symbol) *relatedSearch {
	s := &relatedSearch{module: m, root: root, symbol: symbol, byName: map[string]*target.Related{}}
	s.within.add(root)
	return s
}

func (s *relatedSearch) relations() Relations {
	return Relations{
		Types:      lists.Map(s.related, func(r *target.Related) target.Related { return *r }),
		Interfaces: lists.Map(s.within.interfaces, s.module.shortName),
		Incomplete: s.incomplete,
		Unprobed:   lists.Distinct(s.unprobed),
	}
}

// relate returns the entry for a type, or nil if no worker can have it. use is as in [Module.add].
func (s *relatedSearch) relate(t types.Type, use result.Place) *target.Related {
	name := s.module.name(t)
	related, known := s.byName[name]
	if known {
		return related
	}
	s.byName[name] = nil
	described := s.module.types[name]
	if described == nil {
		described = s.module.newType(t, use)
	}
	if described.Skip != "" {
		return nil
	}
	related = &target.Related{Symbol: described.Symbol}
	if home := described.Symbol.Package; home != nil {
		pkg := s.module.packages.byPath[home.ImportPath]
		related.Apart = !s.isBuiltFrom(pkg)
		if related.Apart && (home.Name == "main" || pkg.HasErrors) {
			return nil
		}
	}
	s.byName[name] = related
	s.related = append(s.related, related)
	s.within.add(t)
	return related
}

// isBuiltFrom reports whether a worker for the target has a package in any case.
func (s *relatedSearch) isBuiltFrom(pkg *swap.Package) bool {
	packages := s.module.packages
	return slices.ContainsFunc(s.symbol.Roots(), func(path string) bool {
		root := packages.byPath[path]
		return root == pkg || root != nil && packages.imports(root, pkg)
	})
}
