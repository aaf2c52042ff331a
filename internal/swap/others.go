package swap

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// otherLibraries lists the calls that have left encoding/json already.
func (p *Program) otherLibraries(to catalog.RewriteRules) []Site {
	libraries := map[string]string{"encoding/json/v2": "jsonv2", "encoding/json/jsontext": "jsonv2"}
	for _, l := range catalog.Libraries() {
		if l.Module != "" && !l.Binary {
			libraries[l.Module] = l.Name
		}
	}
	roots := slices.Collect(maps.Keys(libraries))
	libraryOf := func(path string) string {
		i := slices.IndexFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
		// Of segmentio's module, only one package is about JSON.
		if i < 0 || !strings.Contains(path, "json") && path != roots[i] {
			return ""
		}
		return libraries[roots[i]]
	}

	var sites []Site
	for _, f := range p.files {
		for _, spec := range f.syntax.Imports {
			library := libraryOf(pathOf(spec))
			if library == "" {
				continue
			}
			reason := "it already uses " + library
			if library == to.Library {
				reason += ", as it is set up there"
			}
			calls := f.callsInto(pathOf(spec))
			for _, id := range calls {
				sites = append(sites, p.site(id.Pos(), f.nameOf(spec)+"."+id.Name, reason))
			}
			if len(calls) == 0 {
				sites = append(sites, p.site(spec.Pos(), pathOf(spec), reason))
			}
		}
	}
	return sites
}

// callsInto returns where a file names a package's functions and variables, such as a preset.
func (f *file) callsInto(path string) []*ast.Ident {
	var found []*ast.Ident
	for n := range ast.Preorder(f.syntax) {
		id, _ := n.(*ast.Ident)
		switch obj := f.info.Uses[id]; obj.(type) {
		case *types.Func, *types.Var:
			if obj.Pkg() != nil && obj.Pkg().Path() == path && obj.Parent() == obj.Pkg().Scope() {
				found = append(found, id)
			}
		}
	}
	return found
}
