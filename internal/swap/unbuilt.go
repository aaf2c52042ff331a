package swap

import (
	"go/ast"
	"go/token"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// An unbuiltFile is a file that build constraints leave out. It cannot be
// type-checked, compiled or tested, so it is never changed. But it must still
// compile with the changed files on the platforms where it is built.
type unbuiltFile struct {
	*file
	// firstMention maps each identifier in the file to its first position.
	firstMention map[string]token.Pos
}

// loadUnbuilt parses the unbuilt files. It skips those that cannot be read, since
// the build does not need them either.
func (p *Program) loadUnbuilt() {
	for _, path := range p.scope.Unbuilt {
		if p.fileByPath[path] != nil {
			continue
		}
		f, err := p.parse(path)
		if err != nil {
			continue
		}
		firstMention := map[string]token.Pos{}
		for n := range ast.Preorder(f.syntax) {
			if id, ok := n.(*ast.Ident); ok && !firstMention[id.Name].IsValid() {
				firstMention[id.Name] = id.Pos()
			}
		}
		p.unbuilt = append(p.unbuilt, unbuiltFile{file: f, firstMention: firstMention})
	}
}

// unbuiltMention returns a place where an unbuilt file may use a name that the
// file declaring declares, or token.NoPos. Without types, it can only check that
// the file has the name and could see the declaration.
func (p *Program) unbuiltMention(name string, declaring *file) token.Pos {
	for _, f := range p.unbuilt {
		inSamePackage := f.packageID() == declaring.packageID()
		isImported := token.IsExported(name) && f.importOf(declaring.pkg.types.Path()) != nil
		if at := f.firstMention[name]; at.IsValid() && (inSamePackage || isImported) {
			return at
		}
	}
	return token.NoPos
}

// unbuiltImports lists the imports in unbuilt files of the libraries that the rewrite switches from.
func (r *rewriter) unbuiltImports() []Site {
	var sites []Site
	for _, f := range r.program.unbuilt {
		for _, spec := range f.syntax.Imports {
			source := r.program.sources.owning(importPath(spec))
			if source == nil || !r.selects(source.Library) || source.Library == r.rules.Library && r.rules.HasConfig("") {
				continue
			}
			site := r.program.site(spec.Pos(), importPath(spec))
			site.From = candidate.ID{Name: source.Library}
			sites = append(sites, site.because(reason{code: fileIsUnbuilt}))
		}
	}
	return sites
}
