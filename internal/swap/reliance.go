package swap

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/reliance"
)

// Reliance returns the places where the user's own code relies on encoding/json, or on the
// same part of a library that has taken its place. Test files are not searched.
func (p *Program) Reliance() reliance.Places { return p.findReliance(nil) }

// RelianceAfter is like [Program.Reliance], but leaves out the code that a rewrite does not change.
func (p *Program) RelianceAfter(rules catalog.RewriteRules, selection Selection) reliance.Places {
	return p.findReliance(p.newRewriter(rules, selection))
}

// UnsearchedFiles names the user's files in which [Program.Reliance] may miss a call: those that import
// a JSON library and do not parse, or that build constraints leave out and that may use more than Marshal and Unmarshal.
func (p *Program) UnsearchedFiles() []string {
	otherCalls := []string{
		"NewDecoder", "NewEncoder", "MarshalIndent", "Indent", "Compact", "HTMLEscape", "Valid", "SyntaxError", "UnmarshalTypeError",
	}
	files := lists.Filter(p.files, func(f *file) bool { return f.isMalformed && p.scope.Own(f.pkg.Package) })
	for _, f := range p.unbuilt {
		if slices.ContainsFunc(otherCalls, func(name string) bool { return f.firstMention[name].IsValid() }) {
			files = append(files, f.file)
		}
	}
	files = lists.Filter(files, func(f *file) bool {
		importsSource := slices.ContainsFunc(p.sources, func(s catalog.Source) bool { return f.importOf(s.Package) != nil })
		return !f.isTest() && importsSource
	})
	return lists.Map(files, func(f *file) string { return p.scope.Name(f.path) })
}

// A relianceFinder searches for calls (reliance_calls.go), errors (reliance_errors.go) and tags.
type relianceFinder struct {
	program *Program
	// rewriter is set if only the calls that it swaps count.
	rewriter  *rewriter
	libraries JSONLibraries
	// isLibrary has the answers of [relianceFinder.isOfJSONLibrary] so far.
	isLibrary map[*types.Package]bool
	// indirect has what a call of a variable or of an interface's method may reach. The key is the position of their declaration.
	indirect map[token.Pos]callee
	// unaffected has the ends of the types and variables in checks that get no error from a swapped call.
	unaffected map[token.Pos]bool
	places     reliance.Places
}

func (p *Program) findReliance(rewriter *rewriter) reliance.Places {
	r := &relianceFinder{
		program: p, rewriter: rewriter, libraries: p.JSONLibraries(), isLibrary: map[*types.Package]bool{},
		indirect: map[token.Pos]callee{}, unaffected: map[token.Pos]bool{}, places: reliance.Places{},
	}
	files := lists.Filter(p.files, r.searches)
	if rewriter != nil && rewriter.selection.ForMerging {
		tracer := p.newErrorTracer(rewriter.isSwapped)
		r.searchErrorChecks(tracer)
		r.searchPublicErrors(tracer, files)
	}
	r.followInterfaces()
	for _, f := range files {
		r.followFunctionValues(f)
	}
	for _, f := range files {
		r.searchFile(f)
	}
	r.searchMarshalers(files)
	r.searchSettings(files)

	// A stream that is only handed on is surely used somewhere.
	if len(r.places["Decode"])+len(r.places["Token"]) == 0 {
		r.places["Decode"] = r.places["NewDecoder"]
	}
	if len(r.places["Encode"]) == 0 {
		r.places["Encode"] = r.places["NewEncoder"]
	}
	return r.places
}

// searches reports whether a file, which may be nil, is the user's own and is not a test.
func (r *relianceFinder) searches(f *file) bool {
	return f != nil && !f.isTest() && r.program.scope.Own(f.pkg.Package)
}

// add records a use at pos, where the user reads name.
func (r *relianceFinder) add(use reliance.Use, pos token.Pos, name string) {
	r.places[use] = append(r.places[use], r.program.site(pos, name).Site)
}

// A mention is a place where code refers to an object.
type mention struct {
	file *file
	obj  types.Object
	// expr is the name with what it is selected from, as in json.Valid or dec.More.
	expr ast.Expr
	// stack has the nodes above expr.
	stack []ast.Node
}

// mentionOf returns the mention for an identifier that refers to an object. stack has the nodes above it.
func mentionOf(f *file, id *ast.Ident, stack []ast.Node) mention {
	m := mention{file: f, obj: f.info.Uses[id], expr: id, stack: stack}
	selector, isSelected := m.parent().(*ast.SelectorExpr)
	if isSelected && selector.Sel == id {
		m.expr = selector
		m.stack = stack[:len(stack)-1]
	}
	return m
}

func (m mention) parent() ast.Node { return m.stack[len(m.stack)-1] }

// call returns the call if the object is called here, and nil if it is not.
func (m mention) call() *ast.CallExpr { return use{expr: m.expr, parent: m.parent()}.call() }

func (r *relianceFinder) searchFile(f *file) {
	ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.Field:
			r.searchTag(f, n)
		case *ast.Ident:
			if obj := f.info.Uses[n]; obj != nil && obj.Pkg() != nil {
				r.addMention(mentionOf(f, n, stack))
			}
		}
		return true
	})
}

func (r *relianceFinder) addMention(m mention) {
	if called, ok := r.indirect[m.obj.Pos()]; ok {
		r.addIndirectCall(m, called)
		return
	}
	if !r.isOfJSONLibrary(m.obj) {
		r.addOtherError(m)
		return
	}
	if !r.counts(m.obj, m.expr) {
		return
	}
	switch obj := m.obj.(type) {
	case *types.Func:
		r.addFunction(m, r.calleeOf(obj, m.expr))
	case *types.Var:
		r.addErrorField(m, obj)
	case *types.TypeName:
		// The type Token must not pass for the method of that name.
		if obj.Name() != "Token" && !m.buildsValue() {
			r.add(reliance.Use(obj.Name()), m.expr.Pos(), r.label(obj, obj.Name()))
		}
	}
}

// isOfJSONLibrary reports whether encoding/json or another JSON library declares obj.
func (r *relianceFinder) isOfJSONLibrary(obj types.Object) bool {
	isLibrary, isKnown := r.isLibrary[obj.Pkg()]
	if !isKnown {
		isLibrary = inEncodingJSON(obj) || r.libraries.NameOf(obj.Pkg().Path()) != ""
		r.isLibrary[obj.Pkg()] = isLibrary
	}
	return isLibrary
}

// counts reports whether to record expr, which refers to an object of a JSON library.
func (r *relianceFinder) counts(obj types.Object, expr ast.Expr) bool {
	if r.rewriter == nil {
		return true
	}
	selector, isSelector := expr.(*ast.SelectorExpr)
	if r.unaffected[expr.End()] || isSelector && r.unaffected[selector.X.End()] {
		return false
	}
	source := r.program.sources.owning(obj.Pkg().Path())
	isSelected := source != nil && r.rewriter.selects(source.Library)
	return isSelected && r.rewriter.swapsAt(expr) && !r.rewriter.isKept(use{expr: expr})
}

// label returns how a name in the library of obj is shown, such as json.Valid or sonic.Valid.
func (r *relianceFinder) label(obj types.Object, name string) string {
	return displayName(cmp.Or(r.libraries.NameOf(obj.Pkg().Path()), standardLibrary), name)
}

// searchTag adds the options in a field's json tag that libraries read differently.
func (r *relianceFinder) searchTag(f *file, field *ast.Field) {
	if field.Tag == nil {
		return // no edit gives an option to a field without a tag
	}
	tag, _ := strconv.Unquote(r.tagAfter(field))
	options := strings.Split(reflect.StructTag(tag).Get("json"), ",")[1:]
	hasOmitZero := slices.Contains(options, "omitzero")
	hasOmitEmpty := slices.Contains(options, "omitempty")
	fieldType := f.info.TypeOf(field.Type)
	_, isStruct := underlying(fieldType).(*types.Struct)
	_, isArray := underlying(fieldType).(*types.Array)

	// With both options, either leaves the zero value out, unless it is one that omitempty keeps.
	if hasOmitZero && (!hasOmitEmpty || isStruct || isArray) {
		r.add(reliance.OmitZeroTag, field.Tag.Pos(), "omitzero")
	}
	if hasOmitEmpty && !hasOmitZero && isBasic(fieldType, types.IsBoolean|types.IsNumeric) {
		r.add(reliance.OmitEmptyScalarTag, field.Tag.Pos(), "omitempty")
	}
	if hasOmitEmpty && isPointer(fieldType) && hasLength(elementType(fieldType)) {
		r.add(reliance.OmitEmptyPointerTag, field.Tag.Pos(), "omitempty")
	}
}

// tagAfter returns the source of a field's tag, as the rewrite leaves it if there is one.
func (r *relianceFinder) tagAfter(field *ast.Field) string {
	if r.rewriter != nil {
		if literal, isEdited := r.rewriter.tags.literals[field]; isEdited {
			return literal
		}
	}
	return field.Tag.Value
}

func isBasic(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := underlying(t).(*types.Basic)
	return ok && basic.Info()&kinds != 0
}

// hasLength reports whether t is a string, a slice or a map.
func hasLength(t types.Type) bool {
	switch underlying(t).(type) {
	case *types.Slice, *types.Map:
		return true
	}
	return isBasic(t, types.IsString)
}
