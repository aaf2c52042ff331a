package swap

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// otherLibrarySites lists the code that uses a JSON library which it cannot be
// switched from. newLibrary is the library that the program is being switched to.
func (p *Program) otherLibrarySites(newLibrary string) []Site {
	libraries := KnownJSONLibraries()
	var sites []Site
	for _, f := range p.files {
		if f.isShared {
			continue // its package is listed as a whole, if at all
		}
		for _, spec := range f.syntax.Imports {
			path := importPath(spec)
			library := libraries.NameOf(path)
			if library == "" || p.sources.owning(path) != nil {
				continue
			}
			why := reason{code: usesOtherLibrary, library: library}
			if library == newLibrary {
				why.code = usesSameLibrary
			}
			references := f.referencesTo(path)
			for _, id := range references {
				sites = append(sites, p.site(id.Pos(), f.importName(spec)+"."+id.Name).because(why))
			}
			if len(references) == 0 {
				sites = append(sites, p.site(spec.Pos(), path).because(why))
			}
		}
	}
	return sites
}

// JSONLibraries maps the import path at the root of a library to the library's name.
type JSONLibraries map[string]string

// KnownJSONLibraries returns the JSON libraries of the catalog, without encoding/json.
func KnownJSONLibraries() JSONLibraries {
	libraries := JSONLibraries{"encoding/json/v2": "jsonv2", "encoding/json/jsontext": "jsonv2"}
	for _, library := range catalog.Libraries() {
		if library.HasJSONModule() {
			libraries[library.Module] = library.Name
		}
	}
	return libraries
}

// JSONLibraries is like [KnownJSONLibraries], and also has the shared packages that stand for json/v2.
func (p *Program) JSONLibraries() JSONLibraries {
	libraries := KnownJSONLibraries()
	for _, source := range p.sources {
		if source.Library == SharedSource {
			libraries[source.Package] = jsonV2Library
		}
	}
	return libraries
}

// NameOf returns the library that a package belongs to, or "".
func (l JSONLibraries) NameOf(path string) string {
	for root, name := range l {
		rest, hasRoot := strings.CutPrefix(path, root)
		if !hasRoot {
			continue
		}
		// A module may have packages for other formats too, as segmentio's does.
		isForJSON := strings.Contains(path, "json") || name == "sonic"
		if rest == "" || rest[0] == '/' && isForJSON {
			return name
		}
	}
	return ""
}

// referencesTo returns the places where the file refers to a function or variable
// of the package with the given path. Variables count because presets are variables.
func (f *file) referencesTo(path string) []*ast.Ident {
	var references []*ast.Ident
	for id, obj := range f.referencesIn(f.syntax) {
		switch obj.(type) {
		case *types.Func, *types.Var:
			if obj.Pkg() != nil && obj.Pkg().Path() == path && isPackageLevel(obj) {
				references = append(references, id)
			}
		}
	}
	return references
}
