package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// A declaration is a function, a method, a type, or some variables at the top level of a file.
type declaration struct {
	file  *file
	node  ast.Node
	names []*ast.Ident
	// inTestPackage is set in a package that only serves tests.
	inTestPackage bool
	// refersTo has the declarations whose code may run when this one is used. usedBy is the reverse.
	refersTo, usedBy []*declaration
}

func (d *declaration) link(to *declaration) {
	if to != nil {
		d.refersTo = append(d.refersTo, to)
		to.usedBy = append(to.usedBy, d)
	}
}

// linkDeclarations returns all declarations. Each leads to those that it names, a type also to the methods
// that may be called without being named, and a variable also to the functions that may have set it before a test starts.
func (p *Program) linkDeclarations() []*declaration {
	var all []*declaration
	byName := map[token.Pos]*declaration{}
	testPackages := p.packagesForTests()
	for _, f := range p.files {
		for _, d := range f.declarations() {
			d.inTestPackage = testPackages[f.pkg.types.Path()]
			all = append(all, d)
			for _, name := range d.names {
				byName[name.Pos()] = d
			}
		}
	}
	setups := lists.Filter(all, func(d *declaration) bool { return d.isNamed("init") || d.isNamed("TestMain") })
	interfaceMethods := p.interfaceMethods()
	// These packages call any exported method by its name.
	callsByName := slices.ContainsFunc([]string{"text/template", "html/template", "net/rpc"}, p.imports)
	for _, d := range all {
		for _, obj := range d.file.referencesIn(d.node) {
			d.link(byName[obj.Pos()])
		}
		if function, ok := d.node.(*ast.FuncDecl); ok && function.Recv != nil && (callsByName || d.mayRunUnnamed(interfaceMethods)) {
			for _, obj := range d.file.referencesIn(function.Recv) {
				if receiver := byName[obj.Pos()]; receiver != nil {
					receiver.link(d)
				}
			}
		}
		if _, isVariable := d.file.info.Defs[d.names[0]].(*types.Var); isVariable {
			for _, setup := range setups {
				if !setup.file.isTest() || setup.file.pkg.Dir == d.file.pkg.Dir {
					d.link(setup)
				}
			}
		}
	}
	return all
}

// mayRunUnnamed reports whether code may call a method without naming it: through
// an interface, or by reflection, as a framework calls the methods of a test suite.
func (d *declaration) mayRunUnnamed(interfaceMethods map[string]bool) bool {
	name := d.names[0].Name
	// These are often called through interfaces that only a function's body declares.
	isEncoding := strings.HasPrefix(name, "Marshal") || strings.HasPrefix(name, "Unmarshal")
	return interfaceMethods[name] || isEncoding || d.isTestCode()
}

func (f *file) declarations() []*declaration {
	var declarations []*declaration
	ast.Inspect(f.syntax, func(n ast.Node) bool {
		var names []*ast.Ident
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			names = []*ast.Ident{n.Name}
		case *ast.TypeSpec:
			names = []*ast.Ident{n.Name}
		case *ast.ValueSpec:
			names = n.Names
		}
		if len(names) > 0 {
			declarations = append(declarations, &declaration{file: f, node: n, names: names})
		}
		return false
	})
	return declarations
}

func (d *declaration) isNamed(name string) bool { return d.names[0].Name == name }

func (d *declaration) uses() []use {
	return lists.Filter(d.file.uses, func(u use) bool { return d.node.Pos() <= u.expr.Pos() && u.expr.End() <= d.node.End() })
}

// isTest reports whether go test runs the declaration, other than as a benchmark.
// Some frameworks register their tests in init, or in the value of a blank variable.
func (d *declaration) isTest() bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(d.names[0].Name, prefix) }
	isEntry := slices.ContainsFunc([]string{"Test", "Example", "Fuzz"}, hasPrefix) || d.isNamed("init") || d.isNamed("_")
	return d.file.isTest() && isEntry
}

// isTestCode reports whether it is in a test file or a package for tests, or is a helper that takes a value such as a *testing.T.
func (d *declaration) isTestCode() bool {
	function, isFunction := d.node.(*ast.FuncDecl)
	return d.file.isTest() || d.inTestPackage || isFunction && d.file.refersToPackage(function.Type.Params, "testing")
}

// leavesTest reports whether it is test code that may run the module's code without naming it: in a server, or as a program.
func (d *declaration) leavesTest() bool {
	return d.isTestCode() && d.file.refersToPackage(d.node, "net", "os/exec")
}

// refersToPackage reports whether some code refers to one of the packages, or to one beneath them.
func (f *file) refersToPackage(root ast.Node, paths ...string) bool {
	for _, obj := range f.referencesIn(root) {
		isWithin := func(path string) bool {
			rest, hasPrefix := strings.CutPrefix(obj.Pkg().Path(), path)
			return hasPrefix && (rest == "" || rest[0] == '/')
		}
		if obj.Pkg() != nil && slices.ContainsFunc(paths, isWithin) {
			return true
		}
	}
	return false
}
