package swap

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// packagesForTests returns the import paths of the packages that only serve tests, such
// as internal/testutil: the tests of other packages import them, and nothing else does or can.
func (p *Program) packagesForTests() map[string]bool {
	forTests := map[string]bool{}
	importedByCode := map[string]bool{}
	for _, f := range p.files {
		for _, spec := range f.syntax.Imports {
			path := importPath(spec)
			switch imported := p.packages[path]; {
			case !f.isTest():
				importedByCode[path] = true
			case imported != nil && imported.Dir != f.pkg.Dir && isInternal(path, f.pkg.Module.Path):
				forTests[path] = true
			}
		}
	}
	for path := range importedByCode {
		delete(forTests, path)
	}
	return forTests
}

// imports reports whether any file of the program imports a package.
func (p *Program) imports(path string) bool {
	return slices.ContainsFunc(p.files, func(f *file) bool { return f.importOf(path) != nil })
}

// isInternal reports whether a package of a module is beneath a directory "internal" in that module.
func isInternal(path, module string) bool {
	return slices.Contains(strings.Split(strings.TrimPrefix(path, module), "/"), "internal")
}

// interfaceMethods returns the names of the methods of all interfaces that the
// program has, and that its dependencies declare at the top level.
func (p *Program) interfaceMethods() map[string]bool {
	names := map[string]bool{"Error": true}
	add := func(t types.Type) {
		if declared, ok := underlying(t).(*types.Interface); ok {
			for method := range declared.Methods() {
				names[method.Name()] = true
			}
		}
	}
	for _, pkg := range p.packages {
		if pkg.types == nil {
			continue
		}
		for _, name := range pkg.types.Scope().Names() {
			add(pkg.types.Scope().Lookup(name).Type())
		}
	}
	for _, f := range p.files {
		for n := range ast.Preorder(f.syntax) {
			if literal, ok := n.(*ast.InterfaceType); ok {
				add(f.info.TypeOf(literal))
			}
		}
	}
	return names
}
