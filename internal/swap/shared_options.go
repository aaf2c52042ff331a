package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// A shared package for json/v2 has the API of encoding/json. So it is one more source: the
// user's calls of it are calls of json/v2 with its options, and its own code is read as a library's.

// SharedSource is the name of all such packages in [Selection.From].
const SharedSource = helperFileName

const (
	jsonV2Library   = "jsonv2"
	optionsVariable = catalog.OptionsHelper
)

// SharedOptions is how a package that an earlier patch has added configures json/v2.
type SharedOptions struct {
	// Dir is the package's directory.
	Dir string
	// ID is jsonv2 with the options. If Custom is set, the package has been edited, and ID has only those that can be read.
	ID     candidate.ID
	Custom bool
}

// ReadSharedOptions returns the options of each shared package for json/v2 in the module at a directory.
func ReadSharedOptions(moduleDir string) []SharedOptions {
	cache := &parseCache{program: &Program{fset: token.NewFileSet()}}
	var all []SharedOptions
	for _, earlier := range earlierSharedIn(moduleDir, cache) {
		if earlier.options != nil {
			all = append(all, *earlier.options)
		}
	}
	return all
}

// SharedOptionsAt returns the options of the shared package with an import path, or nil if it is no source.
func (p *Program) SharedOptionsAt(importPath string) *SharedOptions {
	if earlier := p.sharedSourceAt(importPath); earlier != nil {
		return earlier.options
	}
	return nil
}

func (p *Program) sharedSourceAt(importPath string) *earlierShared {
	for modulePath, all := range p.earlierShared {
		found := lists.Find(all, func(e earlierShared) bool { return e.options != nil && modulePath+"/"+e.dir == importPath })
		if found != nil {
			return found
		}
	}
	return nil
}

// sharedSourceOf returns the shared package that a use refers to, or nil.
func (p *Program) sharedSourceOf(u use) *earlierShared {
	if u.library != SharedSource || u.object == nil {
		return nil
	}
	return p.sharedSourceAt(u.object.Pkg().Path())
}

// declaredOptions are the options that a shared package with the API of json/v2 declares.
type declaredOptions struct {
	// library is jsonv2 with the options that could be read.
	library catalog.Candidate
	// isComplete is set if the package has not been edited in any way that gives the calls other options.
	isComplete bool
}

// readOptions goes by the syntax, since the package need not be part of the program.
func readOptions(files []*file) declaredOptions {
	library, _ := catalog.Parse(jsonV2Library) // the catalog has it
	reader := optionsReader{library: library}
	for _, f := range files {
		reader.isEdited = reader.isEdited || f.isMalformed
		ast.Inspect(f.syntax, reader.visit)
	}
	return declaredOptions{library: reader.library, isComplete: reader.isDeclared && !reader.isEdited}
}

// asSource returns how a package's files configure json/v2, or nil if they have another library.
func (d declaredOptions) asSource(files []*file) *SharedOptions {
	libraries := KnownJSONLibraries()
	isOfV2 := func(spec *ast.ImportSpec) bool { return libraries.NameOf(importPath(spec)) == jsonV2Library }
	if !slices.ContainsFunc(files, func(f *file) bool { return slices.ContainsFunc(f.syntax.Imports, isOfV2) }) {
		return nil
	}
	return &SharedOptions{
		Dir:    filepath.Dir(files[0].path),
		ID:     d.library.ID().WithOptions(d.library.ExtraOptions()),
		Custom: !d.isComplete,
	}
}

// An optionsReader reads the declaration of Options, and looks for code that gives the calls other options.
type optionsReader struct {
	// library has the options that have been read.
	library              catalog.Candidate
	isDeclared, isEdited bool
}

func (r *optionsReader) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.ValueSpec:
		if len(n.Names) == 1 && len(n.Values) == 1 && isOptionsVariable(n.Names[0]) {
			r.isDeclared = true
			r.read(r.unwrap(n.Values[0]))
		}
	case *ast.AssignStmt:
		r.isEdited = r.isEdited || slices.ContainsFunc(n.Lhs, isOptionsVariable)
	case *ast.FuncDecl:
		if slices.Contains([]string{"Marshal", "Unmarshal", "NewDecoder", "NewEncoder"}, n.Name.Name) {
			r.isEdited = r.isEdited || !passesOnlyOptions(n)
		}
	}
	return true
}

// unwrap returns the argument of a call of [catalog.NumberHelper], and adds the option
// that this stands for. It returns any other expression as it is.
func (r *optionsReader) unwrap(expr ast.Expr) ast.Expr {
	call, isCall := expr.(*ast.CallExpr)
	if !isCall || len(call.Args) != 1 || types.ExprString(call.Fun) != catalog.NumberHelper {
		return expr
	}
	r.library = r.library.With(candidate.Option{Name: catalog.NumberOption})
	return call.Args[0]
}

// read adds an option such as json.Deterministic(true), or those in a call of JoinOptions.
func (r *optionsReader) read(expr ast.Expr) {
	name, arguments := qualifiedCall(expr)
	if name == "JoinOptions" {
		for _, argument := range arguments {
			r.read(argument)
		}
		return
	}
	isKnown := slices.ContainsFunc(r.library.Options(), func(o catalog.Option) bool { return o.Name == name })
	value := strings.Join(lists.Map(arguments, types.ExprString), ",")
	if !isKnown || value != "true" && value != "false" {
		r.isEdited = true
		return
	}
	r.library = r.library.With(candidate.Option{Name: name, Off: value == "false"})
}

// passesOnlyOptions reports whether a function mentions Options, and passes just that wherever options are taken.
func passesOnlyOptions(function *ast.FuncDecl) bool {
	mentionsOptions := false
	for n := range ast.Preorder(function) {
		expr, _ := n.(ast.Expr)
		mentionsOptions = mentionsOptions || isOptionsVariable(expr)
		if hasOtherOptions(expr) {
			return false
		}
	}
	return mentionsOptions
}

// hasOtherOptions reports whether an expression passes on other options than a patch has written there.
func hasOtherOptions(expr ast.Expr) bool {
	if field, isField := expr.(*ast.KeyValueExpr); isField {
		return types.ExprString(field.Key) == "options" && !isOptionsVariable(field.Value)
	}
	name, arguments := qualifiedCall(expr)
	required, takesOptions := map[string]int{"Marshal": 1, "Unmarshal": 2, "NewDecoder": 1, "JoinOptions": 0}[name]
	if !takesOptions {
		return false
	}
	wanted := []string{optionsVariable}
	if name == "NewDecoder" {
		// That decoder only splits the stream into values, each of which is then unmarshaled with Options.
		wanted = append(wanted, "AllowDuplicateNames(true)", "AllowInvalidUTF8(true)")
	}
	return len(arguments) < required || !slices.Equal(lists.Map(arguments[required:], withoutQualifier), wanted)
}

// withoutQualifier returns the source of an expression, without the x of x.Name(arguments).
func withoutQualifier(expr ast.Expr) string {
	name, arguments := qualifiedCall(expr)
	if name == "" {
		return types.ExprString(expr)
	}
	return name + "(" + strings.Join(lists.Map(arguments, types.ExprString), ", ") + ")"
}

func isOptionsVariable(expr ast.Expr) bool {
	id, ok := expr.(*ast.Ident)
	return ok && id.Name == optionsVariable
}

// qualifiedCall takes apart an expression of the form x.Name(arguments). The name is empty for any other.
func qualifiedCall(expr ast.Expr) (name string, arguments []ast.Expr) {
	if call, isCall := expr.(*ast.CallExpr); isCall {
		if selector, isQualified := call.Fun.(*ast.SelectorExpr); isQualified {
			return selector.Sel.Name, call.Args
		}
	}
	return "", nil
}
