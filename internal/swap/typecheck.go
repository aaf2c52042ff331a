package swap

import (
	"cmp"
	"errors"
	"go/ast"
	"go/types"
	"strings"
)

// check type-checks one package. If the package is to be rewritten, check also
// finds the uses of JSON libraries in its files.
func (p *Program) check(pkg *loadedPackage, imports map[string]*loadedPackage, cache *parseCache) error {
	// go list names a test variant "path [path.test]".
	path, _, _ := strings.Cut(pkg.ImportPath, " ")
	if path == "unsafe" {
		pkg.types = types.Unsafe
		return nil
	}

	isTestVariant := pkg.ForTest != ""
	isRewritten := p.scope.Swapped(pkg.Package) && p.sharedSourceAt(path) == nil
	var syntax []*ast.File
	for _, name := range pkg.Files() {
		f, err := cache.parseIn(pkg.Package, name)
		if err != nil {
			return err
		}
		syntax = append(syntax, f.syntax)
		pkg.hasErrors = pkg.hasErrors || f.isMalformed
		// A test variant repeats the package's other files, which are rewritten only once.
		if isRewritten && f.isTest() == isTestVariant {
			pkg.files = append(pkg.files, f)
		}
	}

	// Of a dependency, only the declarations are needed.
	var info *types.Info
	if len(pkg.files) > 0 {
		info = newTypesInfo()
	}
	config := types.Config{
		IgnoreFuncBodies: info == nil,
		FakeImportC:      true,
		Error:            func(error) { pkg.hasErrors = true }, // go on after errors
		Importer:         importer{importMap: pkg.ImportMap, packages: imports},
	}
	pkg.types, _ = config.Check(path, p.fset, syntax, info)

	for _, f := range pkg.files {
		f.pkg = pkg
		f.info = info
		f.findUses(p.sources)
	}
	return nil
}

func newTypesInfo() *types.Info {
	return &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Implicits:  map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
		Instances:  map[*ast.Ident]types.Instance{},
	}
}

// An importer gives the type checker the imports of one package.
type importer struct {
	// importMap maps a path in the source to the path that go list uses, where they differ.
	importMap map[string]string
	packages  map[string]*loadedPackage
}

var errNotLoaded = errors.New("not found")

// Import waits until the package has been checked.
func (i importer) Import(path string) (*types.Package, error) {
	pkg := i.packages[cmp.Or(i.importMap[path], path)]
	if pkg == nil {
		return nil, errNotLoaded
	}
	<-pkg.checked
	// go list gives no name for a package that it did not find.
	if pkg.types == nil || pkg.Name == "" {
		return nil, errNotLoaded
	}
	return pkg.types, nil
}
