package swap

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/reliance"
)

// addErrorField adds the use of a field of one of a JSON library's errors, unless the code only sets it in a literal.
func (r *relianceFinder) addErrorField(m mention, field *types.Var) {
	selector, isSelected := m.expr.(*ast.SelectorExpr)
	if !isSelected {
		return
	}
	// The type that the field is selected from may only embed the error.
	scope := field.Pkg().Scope()
	for _, name := range scope.Names() {
		owner := structOf(scope.Lookup(name).Type())
		if owner != nil && strings.HasSuffix(name, "Error") && slices.Contains(slices.Collect(owner.Fields()), field) {
			r.add(reliance.ErrorField(name, field.Name()), selector.Sel.Pos(), r.label(field, name+"."+field.Name()))
		}
	}
}

// buildsValue reports whether a type is named in a literal that sets fields. An empty literal may be a target for errors.As.
func (m mention) buildsValue() bool {
	literal, ok := m.parent().(*ast.CompositeLit)
	return ok && len(literal.Elts) > 0
}

// addOtherError adds a check for the end of a stream, or the use of a type that a marshaler's error may have.
func (r *relianceFinder) addOtherError(m mention) {
	name := m.obj.Pkg().Name() + "." + m.obj.Name()
	if (name == wire.EOF || name == wire.UnexpectedEOF) && mayCheckDecoder(m) {
		r.add(reliance.Use(name), m.expr.Pos(), name)
	}
	if isErrorType(m.obj) {
		r.add(reliance.Use(name), m.expr.Pos(), name)
		r.add(reliance.Use("*"+name), m.expr.Pos(), name)
	}
}

// mayCheckDecoder reports whether a mention of a sentinel such as io.EOF compares it with an
// error that may be a Decoder's. Code that returns the sentinel does not, and neither does a loop that reads lines.
func mayCheckDecoder(m mention) bool {
	var compared ast.Expr
	switch parent := m.parent().(type) {
	case *ast.BinaryExpr:
		compared = parent.X
		if compared == m.expr {
			compared = parent.Y
		}
	case *ast.CaseClause:
		if statement, ok := m.stack[len(m.stack)-3].(*ast.SwitchStmt); ok {
			compared = statement.Tag
		}
	case *ast.CallExpr:
		name := m.file.calledName(parent)
		if name == "Errorf" || strings.HasPrefix(name, "Wrap") || len(parent.Args) == 0 {
			return false
		}
		compared = parent.Args[0]
	case *ast.ReturnStmt, *ast.AssignStmt:
		return false
	}
	variable := m.file.objectOf(compared)
	if variable == nil {
		return true
	}
	source := lastSourceOf(m, variable)
	return source == nil || !isPlainIO(source)
}

// lastSourceOf returns the function whose result a variable was last given before a mention,
// in the same declaration. It is nil if there is none.
func lastSourceOf(m mention, variable types.Object) *types.Func {
	var source *types.Func
	for n := range ast.Preorder(m.stack[1]) {
		assignment, ok := n.(*ast.AssignStmt)
		if !ok || assignment.End() > m.expr.Pos() || m.file.objectOf(last(assignment.Lhs)) != variable {
			continue
		}
		source = nil
		if c, isCall := last(assignment.Rhs).(*ast.CallExpr); isCall {
			source, _ = m.file.objectOf(c.Fun).(*types.Func)
		}
	}
	return source
}

// isPlainIO reports whether a function reads something other than JSON.
func isPlainIO(function *types.Func) bool {
	packages := []string{"io", "io/fs", "bufio", "bytes", "strings", "os", "net", "mime/multipart", "net/textproto"}
	if function.Pkg() == nil || inEncodingJSON(function) {
		return false
	}
	path := function.Pkg().Path()
	family, _, _ := strings.Cut(path, "/")
	isOtherFormat := slices.Contains([]string{"archive", "compress", "encoding"}, family) && !strings.Contains(path, "json")
	return function.Name() == "Read" || slices.Contains(packages, path) || isOtherFormat
}

func isErrorType(obj types.Object) bool {
	_, isType := obj.(*types.TypeName)
	return isType && isError(types.NewPointer(obj.Type()))
}

func isError(t types.Type) bool {
	// Asking for the method by name is much quicker than types.Implements, and nearly all types lack it.
	method, _, _ := types.LookupFieldOrMethod(t, false, nil, "Error")
	return isMethod(method)
}

// searchMarshalers adds the errors that the files' marshalers may return, also in the code that they call.
func (r *relianceFinder) searchMarshalers(files []*file) {
	search := r.program.NewReachSearch()
	marshalers, unmarshalers := new(reachNode), new(reachNode)
	for _, f := range files {
		for _, decl := range f.syntax.Decls {
			method, ok := decl.(*ast.FuncDecl)
			switch {
			case !ok || method.Recv == nil || !IsMarshaler(method.Name.Name):
			case strings.HasPrefix(method.Name.Name, "Unmarshal"):
				search.visitObject(unmarshalers, f.info.Defs[method.Name])
			default:
				search.visitObject(marshalers, f.info.Defs[method.Name])
			}
		}
	}
	for _, code := range marshalers.calledCode() {
		r.searchReturnedErrors(code, false)
	}
	for _, code := range unmarshalers.calledCode() {
		r.searchReturnedErrors(code, true)
	}
}

// searchReturnedErrors adds the sentinels that some code refers to, and the errors that it builds from a literal.
func (r *relianceFinder) searchReturnedErrors(code codeFragment, decodes bool) {
	for n := range ast.Preorder(code.node) {
		switch n := n.(type) {
		case *ast.Ident:
			variable, ok := code.file.info.Uses[n].(*types.Var)
			if ok && variable.Kind() == types.PackageVar && isError(variable.Type()) && variable.Pkg().Path() != "io" {
				r.add(reliance.MarshalerSentinel(decodes), n.Pos(), n.Name)
			}
		case *ast.CompositeLit:
			if obj := code.file.objectOf(n.Type); isErrorType(obj) {
				r.add(reliance.MarshalerErrorType(decodes), n.Pos(), types.ExprString(n.Type))
			}
		}
	}
}
