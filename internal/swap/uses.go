package swap

import (
	"cmp"
	"go/ast"
	"go/types"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// A use is a place where a file refers to something in a library that code can be switched from.
type use struct {
	// library is the name of the library, as in [Selection.From].
	library string
	form    useForm
	// name is a shared name (see [catalog.Source]) such as "Marshal", or "Decoder.Token" for a method of a stream.
	name string
	// ownName is the library's name for it, if that differs.
	ownName string
	// object is what it refers to. It is nil if the library has no such name.
	object types.Object
	// expr is json.Marshal, plain Marshal under a dot import, dec.Token, or sonic.ConfigStd.Marshal.
	expr ast.Expr
	// parent is the node directly above expr.
	parent ast.Node
	// importSpec is the import through which the name is reached. It is nil for a method of a value.
	importSpec *ast.ImportSpec
	// isFunction is set for a package-level function, and for a method of an API.
	isFunction bool
	// origins are the configurations that a function or an API may have here.
	origins []*origin
	// variable is set for the value of a [presetVariable], and for the calls through it.
	variable *presetVariable
}

// A useForm is the way in which code uses a library.
type useForm int

const (
	// packageMember is a name in the package, or a method selected directly from a preset.
	packageMember useForm = iota
	// streamMethod is a method of a Decoder or an Encoder.
	streamMethod
	// apiValue is a preset that is used as a value, or a call of Froze. Its name is "API".
	apiValue
	// apiMethod is a method of any API value other than a preset itself.
	apiMethod
)

func (u use) isStreamMethod() bool { return u.form == streamMethod }

// label returns the name that the user sees, such as json.Marshal.
func (u use) label() string { return displayName(u.library, cmp.Or(u.ownName, u.name)) }

// isInterfaceType reports whether the use names an interface type, as sonic.Decoder is.
func (u use) isInterfaceType() bool {
	_, isType := u.object.(*types.TypeName)
	return isType && types.IsInterface(u.object.Type())
}

// call returns the call if the use is called directly, and nil if it is not.
func (u use) call() *ast.CallExpr {
	if call, ok := u.parent.(*ast.CallExpr); ok && call.Fun == u.expr {
		return call
	}
	return nil
}

// A useFinder walks one file.
type useFinder struct {
	file    *file
	sources sourceSet
	// imports has the imports of sources by name, and dotImports by path. A file
	// may import a package several times, under different names.
	imports, dotImports map[string]*ast.ImportSpec
}

// findUses fills in f.uses and f.declared.
func (f *file) findUses(sources sourceSet) {
	f.declared = map[string]int{}
	finder := useFinder{
		file: f, sources: sources,
		imports: map[string]*ast.ImportSpec{}, dotImports: map[string]*ast.ImportSpec{},
	}
	for _, spec := range f.syntax.Imports {
		switch name := f.importName(spec); {
		case sources.owning(importPath(spec)) == nil:
		case name == ".":
			finder.dotImports[importPath(spec)] = spec
		default:
			finder.imports[name] = spec
		}
	}
	ast.PreorderStack(f.syntax, nil, finder.visit)
}

// visit returns false for a use that covers all the nodes beneath it.
func (x useFinder) visit(n ast.Node, stack []ast.Node) bool {
	f := x.file
	add := func(u use) {
		u.expr = n.(ast.Expr)
		u.parent = last(stack)
		if u.form == apiValue {
			u.variable = f.variableGiven(u.expr, stack)
		}
		f.uses = append(f.uses, u)
	}
	switch n := n.(type) {
	case *ast.ImportSpec:
		return false
	case *ast.CallExpr:
		if u, ok := x.frozenConfig(n); ok {
			add(u)
			return u.origins[0].literal == nil
		}
	case *ast.SelectorExpr:
		if u, ok := x.selectedUse(n); ok {
			add(u)
			return u.importSpec == nil
		}
	case *ast.Ident:
		if f.declaresName(n) {
			f.declared[n.Name]++
		}
		if u, ok := x.memberUse(n); ok {
			add(u)
		}
	}
	return true
}

// memberUse returns the use for an expression that names a member of a source's package.
func (x useFinder) memberUse(expr ast.Expr) (use, bool) {
	spec, id := x.importOfMember(expr)
	if spec == nil {
		return use{}, false
	}
	source := x.sources.owning(importPath(spec))
	u := use{library: source.Library, name: source.SharedName(id.Name), ownName: id.Name, importSpec: spec}
	u.object = x.file.importedObject(spec, id.Name)
	_, u.isFunction = u.object.(*types.Func)

	subpackage, isBeneath := strings.CutPrefix(importPath(spec), source.Package+"/")
	preset := source.PresetNamed(id.Name)
	switch {
	case isBeneath:
		u.name = subpackage + "." + id.Name
		u.ownName = ""
	case preset != nil:
		u.form = apiValue
		u.name = apiType
		u.origins = []*origin{{source: source, config: preset.Config}}
	case u.isFunction:
		u.origins = []*origin{{source: source}}
	}
	return u, true
}

// importOfMember returns the import and the name in an expression such as json.Marshal, or nil.
func (x useFinder) importOfMember(expr ast.Expr) (*ast.ImportSpec, *ast.Ident) {
	switch expr := expr.(type) {
	case *ast.SelectorExpr:
		if qualifier, ok := expr.X.(*ast.Ident); ok && x.file.refersToImport(qualifier) {
			return x.imports[qualifier.Name], expr.Sel
		}
	case *ast.Ident:
		if obj := x.file.info.Uses[expr]; obj != nil && obj.Pkg() != nil && isPackageLevel(obj) {
			return x.dotImports[obj.Pkg().Path()], expr
		}
	}
	return nil, nil
}

// selectedUse returns the use for a member of a package, or a method of a stream or an API.
func (x useFinder) selectedUse(selector *ast.SelectorExpr) (use, bool) {
	if u, ok := x.memberUse(selector); ok {
		return u, true
	}
	obj := x.file.info.Uses[selector.Sel]
	source := x.sources.declaring(obj)
	if source == nil {
		return use{}, false
	}
	if method := x.sources.streamMethodName(obj); method != "" {
		return use{library: source.Library, form: streamMethod, name: method, object: obj}, true
	}
	if !x.sources.isAPIMethod(obj) {
		return use{}, false
	}
	return x.apiMethodUse(source, selector, obj), true
}

func (x useFinder) apiMethodUse(source *catalog.Source, selector *ast.SelectorExpr, method types.Object) use {
	u := use{library: source.Library, form: apiMethod, name: method.Name(), object: method, isFunction: true}
	if receiver, ok := x.memberUse(selector.X); ok && receiver.form == apiValue {
		u.form = packageMember
		u.importSpec = receiver.importSpec
		u.origins = receiver.origins
	}
	return u
}
