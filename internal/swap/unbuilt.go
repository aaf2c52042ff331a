package swap

import (
	"go/ast"
	"go/token"
	"slices"
)

// An unbuiltFile is one that build constraints leave out. What cannot be type-checked,
// compiled or tested is not changed, but it has to fit the changed files still.
type unbuiltFile struct {
	*file
	// mentions has the first place at which each name stands.
	mentions map[string]token.Pos
}

// loadUnbuilt passes over a file that cannot be read, as this build does.
func (p *Program) loadUnbuilt() {
	for _, path := range p.scope.Unbuilt {
		if p.own[path] != nil {
			continue
		}
		f, err := p.parse(path)
		if err != nil {
			continue
		}
		mentions := map[string]token.Pos{}
		for n := range ast.Preorder(f.syntax) {
			if id, ok := n.(*ast.Ident); ok && !mentions[id.Name].IsValid() {
				mentions[id.Name] = id.Pos()
			}
		}
		p.unbuilt = append(p.unbuilt, unbuiltFile{f, mentions})
	}
}

// unbuiltMention returns where such a file may use a name that another declares, if any does.
// Without types, it can only go by the name and by whether the file can see it.
func (p *Program) unbuiltMention(name string, declaring *file) token.Pos {
	for _, f := range p.unbuilt {
		visible := f.packageID() == declaring.packageID() || token.IsExported(name) && f.importOf(declaring.pkg.types.Path()) != nil
		if at := f.mentions[name]; at.IsValid() && visible {
			return at
		}
	}
	return token.NoPos
}

// unbuiltImports lists the imports of encoding/json in such files.
func (p *Program) unbuiltImports() []Site {
	var sites []Site
	for _, f := range p.unbuilt {
		if spec := f.importOf(standard); spec != nil {
			sites = append(sites, p.site(spec.Pos(), standard, "build constraints leave this file out; --tags can bring it in"))
		}
	}
	return sites
}

func (f unbuiltFile) importOf(path string) *ast.ImportSpec {
	if i := slices.IndexFunc(f.syntax.Imports, func(spec *ast.ImportSpec) bool { return pathOf(spec) == path }); i >= 0 {
		return f.syntax.Imports[i]
	}
	return nil
}

func (f unbuiltFile) topLevelNames() []string {
	var names []string
	ast.Inspect(f.syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if n.Recv == nil {
				names = append(names, n.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		}
		return false
	})
	return names
}
