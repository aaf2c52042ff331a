package discover

import (
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// symbolOf returns the symbol by which a worker gets a type, or the reason that there is none.
func (m *Module) symbolOf(t *Type) (target.Symbol, result.SkipCode) {
	if m.generics.isGeneric(t.typ) {
		return target.Symbol{}, result.NoTypeArguments
	}
	// A first draft, which is for no package, shows what the source needs of the package that it stands in.
	draft := m.writeSource(t, nil)
	if draft.impossible {
		return target.Symbol{}, result.CannotBeNamed
	}
	symbol := target.Symbol{Name: m.shortName(t.typ), Expr: draft.expr}
	if len(draft.packages) == 0 && !draft.needsCopy() && symbol.ID() == t.Name {
		return symbol, ""
	}
	for _, home := range m.possibleHomes(t, draft) {
		// Only a copy in the user's code can be switched from jsoniter's types along with that code.
		if !m.compilesIn(home, draft) || !isOwn(home) && mentionsJsoniterType(t.typ) {
			continue
		}
		symbol, ok := m.symbolIn(home, t)
		if ok {
			return symbol, ""
		}
	}
	return target.Symbol{}, result.CannotBeNamed
}

// possibleHomes returns the packages that the source of a type might stand in, the most natural first.
func (m *Module) possibleHomes(t *Type, draft *source) []*swap.Package {
	if len(draft.private) > 0 {
		return draft.private[:1]
	}
	var homes []*swap.Package
	usedIn := m.packages.byPath[t.Place.Package]
	if m.declarations.of(t.typ) != nil {
		homes = append(homes, usedIn)
	}
	homes = append(homes, draft.packages...)
	if isOwn(usedIn) {
		homes = append(homes, usedIn)
	}
	return append(homes, m.packages.own...)
}

// compilesIn reports whether a package can refer to everything that the draft does.
func (m *Module) compilesIn(home *swap.Package, draft *source) bool {
	if slices.ContainsFunc(draft.private, func(pkg *swap.Package) bool { return pkg != home }) {
		return false
	}
	for _, pkg := range draft.packages {
		// A dependency does not get to import anything new.
		if pkg != home && (!isOwn(home) || !m.packages.mayImport(home, pkg)) {
			return false
		}
	}
	if home.Listed.Standard && (len(draft.private) > 0 || !isVisibleTo("", home.Types.Path())) {
		return false // no file can be added to the standard library
	}
	return !slices.ContainsFunc(draft.predeclared, func(name string) bool {
		redeclared := home.Types.Scope().Lookup(name)
		return redeclared != nil && !types.Identical(redeclared.Type(), types.Universe.Lookup(name).Type())
	})
}

// symbolIn returns the symbol of a type in a package in which its source compiles.
func (m *Module) symbolIn(home *swap.Package, t *Type) (symbol target.Symbol, ok bool) {
	s := m.writeSource(t, home)
	symbol = target.Symbol{
		Name:       m.shortName(t.typ),
		Expr:       s.expr,
		Package:    home.Listed,
		Imports:    s.imports,
		Unexported: len(s.private) > 0,
	}
	if !s.needsCopy() && symbol.ID() == t.Name && !mentionsJsoniterType(t.typ) {
		return symbol, true
	}
	if s.impossible || home.Listed.Standard {
		return target.Symbol{}, false
	}
	symbol.Expr, symbol.Copy = s.asCopy(t)
	symbol.Imports = nil
	symbol.Unexported = true
	for _, name := range s.keptNames {
		m.keptNames[home.Types.Path()+"."+name] = true
	}
	return symbol, true
}

// mentionsJsoniterType reports whether the source of a type, such as map[string]jsoniter.RawMessage, names one.
func mentionsJsoniterType(t types.Type) bool {
	return slices.ContainsFunc(mentioned(t), isJsoniterType)
}

// isJsoniterType reports whether t has a meaning for jsoniter that it has for no other library.
func isJsoniterType(t types.Type) bool {
	return isNamed(t, "github.com/json-iterator/go.RawMessage", "github.com/json-iterator/go.Number")
}
