package swap

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/reliance"
)

// Reliance returns the places where the user's own code relies on encoding/json, or on the
// same part of a library that has taken its place. Test files are not searched.
func (p *Program) Reliance() reliance.Places {
	r := &relianceFinder{program: p, libraries: KnownJSONLibraries(), places: reliance.Places{}}
	search := p.NewReachSearch()
	marshalers := new(reachNode)
	for _, f := range p.files {
		if f.isTest() || !p.scope.Own(f.pkg.Package) {
			continue
		}
		r.searchFile(f)
		for _, decl := range f.syntax.Decls {
			if method, ok := decl.(*ast.FuncDecl); ok && method.Recv != nil && IsMarshaler(method.Name.Name) {
				search.visitObject(marshalers, f.info.Defs[method.Name])
			}
		}
	}
	for _, code := range marshalers.allCode() {
		r.searchSentinels(code)
	}

	// A stream that is only handed on is surely used through an interface.
	if len(r.places["Decode"])+len(r.places["Token"]) == 0 {
		r.places["Decode"] = r.places["NewDecoder"]
	}
	if len(r.places["Encode"]) == 0 {
		r.places["Encode"] = r.places["NewEncoder"]
	}
	return r.places
}

type relianceFinder struct {
	program   *Program
	libraries JSONLibraries
	places    reliance.Places
}

// add records a use at pos, where the user reads name.
func (r *relianceFinder) add(use reliance.Use, pos token.Pos, name string) {
	r.places[use] = append(r.places[use], r.program.site(pos, name).Site)
}

func (r *relianceFinder) isOfJSONLibrary(obj types.Object) bool {
	return inEncodingJSON(obj) || obj != nil && obj.Pkg() != nil && r.libraries.NameOf(obj.Pkg().Path()) != ""
}

func (r *relianceFinder) searchFile(f *file) {
	ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.Field:
			r.searchTag(f, n)
		case *ast.Ident:
			if obj := f.info.Uses[n]; r.isOfJSONLibrary(obj) {
				r.addJSONName(f, n, obj, stack)
			} else if obj != nil && obj.Pkg() != nil {
				r.addOtherError(n, obj)
			}
		}
		return true
	})
}

// addJSONName adds the uses for a name that a JSON library declares. stack has the nodes above it.
func (r *relianceFinder) addJSONName(f *file, id *ast.Ident, obj types.Object, stack []ast.Node) {
	var expr ast.Expr = id
	selector, isSelected := stack[len(stack)-1].(*ast.SelectorExpr)
	if isSelected && selector.Sel == id {
		expr = selector
		stack = stack[:len(stack)-1]
	}
	if field, ok := obj.(*types.Var); ok && field.IsField() {
		if owner := typeNameOf(f.info.TypeOf(selectorBase(expr))); owner != "" {
			r.add(reliance.ErrorField(owner, id.Name), id.Pos(), "json."+owner+"."+id.Name)
		}
		return
	}

	name := "json." + id.Name
	if isMethod(obj) {
		name = "json." + typeNameOf(receiverType(obj)) + "." + id.Name
	}
	u := use{expr: expr, parent: stack[len(stack)-1]}
	switch option := call.Option(id.Name); option {
	case call.SetEscapeHTML:
		if c := u.call(); c != nil && len(c.Args) == 1 && f.info.Types[c.Args[0]].Value == constant.MakeBool(true) {
			return // that is the default
		}
	case call.MarshalIndent, call.SetIndent, call.Indent:
		for _, layout := range layoutsOf(f.info, u.call()) {
			r.add(reliance.Indenting(option, layout), expr.Pos(), name)
		}
	default:
		if (id.Name == "Unmarshal" || id.Name == "Decode") && u.call() != nil && dropsResult(stack[len(stack)-2]) {
			r.add(reliance.IgnoredError, expr.Pos(), name)
		}
	}
	r.add(reliance.Use(id.Name), expr.Pos(), name)
}

// selectorBase returns x for x.y, and nil for any other expression.
func selectorBase(expr ast.Expr) ast.Expr {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		return selector.X
	}
	return nil
}

// typeNameOf returns the name of the type that t is or points to, or "".
func typeNameOf(t types.Type) string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Name()
	}
	return ""
}

// dropsResult reports whether the statement around a call throws its one result away.
func dropsResult(statement ast.Node) bool {
	switch statement := statement.(type) {
	case *ast.ExprStmt, *ast.DeferStmt, *ast.GoStmt:
		return true
	case *ast.AssignStmt:
		return len(statement.Lhs) == 1 && types.ExprString(statement.Lhs[0]) == "_"
	}
	return false
}

// layoutsOf returns the layouts that the last two arguments of a call, its prefix and its
// indent, may have. Unless both are constants, that is all of them. The call may be nil.
func layoutsOf(info *types.Info, c *ast.CallExpr) []call.Layout {
	if c == nil || len(c.Args) < 2 {
		return call.Layouts()
	}
	prefixValue := info.Types[c.Args[len(c.Args)-2]].Value
	indentValue := info.Types[c.Args[len(c.Args)-1]].Value
	if prefixValue == nil || indentValue == nil || prefixValue.Kind() != constant.String || indentValue.Kind() != constant.String {
		return call.Layouts()
	}
	prefix, indent := constant.StringVal(prefixValue), constant.StringVal(indentValue)
	var layouts []call.Layout
	if prefix+indent == "" {
		layouts = append(layouts, call.NoIndent)
	}
	if strings.Trim(indent, " ") != "" {
		layouts = append(layouts, call.Tabs)
	}
	if prefix != "" {
		layouts = append(layouts, call.BlankPrefix)
	}
	if strings.Trim(prefix+indent, " \t") != "" {
		layouts = append(layouts, call.Text)
	}
	return layouts
}

// addOtherError adds the use of io.ErrUnexpectedEOF, or of a type that a marshaler's error may have.
func (r *relianceFinder) addOtherError(id *ast.Ident, obj types.Object) {
	name := obj.Pkg().Name() + "." + obj.Name()
	if name == wire.UnexpectedEOF {
		r.add(wire.UnexpectedEOF, id.Pos(), name)
	}
	if _, isType := obj.(*types.TypeName); isType && isError(types.NewPointer(obj.Type())) {
		r.add(reliance.Use(name), id.Pos(), name)
		r.add(reliance.Use("*"+name), id.Pos(), name)
	}
}

func isError(t types.Type) bool {
	// Asking for the method by name is much quicker than types.Implements, and nearly all types lack it.
	method, _, _ := types.LookupFieldOrMethod(t, false, nil, "Error")
	return isMethod(method)
}

// searchSentinels adds the package-level errors that a marshaler's code refers to, and so may return.
func (r *relianceFinder) searchSentinels(code codeFragment) {
	for id, obj := range code.file.referencesIn(code.node) {
		variable, ok := obj.(*types.Var)
		if ok && variable.Kind() == types.PackageVar && isError(variable.Type()) && obj.Pkg().Path() != "io" {
			r.add(wire.Sentinel, id.Pos(), id.Name)
		}
	}
}

// searchTag adds the options in a field's json tag that libraries read differently.
func (r *relianceFinder) searchTag(f *file, field *ast.Field) {
	if field.Tag == nil {
		return
	}
	tag, _ := strconv.Unquote(field.Tag.Value)
	options := strings.Split(reflect.StructTag(tag).Get("json"), ",")[1:]
	basic, isBasic := underlying(f.info.TypeOf(field.Type)).(*types.Basic)
	switch {
	case slices.Contains(options, "omitzero"):
		r.add(reliance.OmitZeroTag, field.Tag.Pos(), "omitzero")
	case slices.Contains(options, "omitempty") && isBasic && basic.Info()&types.IsString == 0:
		r.add(reliance.OmitEmptyScalarTag, field.Tag.Pos(), "omitempty")
	}
}
