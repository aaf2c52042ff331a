package swap

import (
	"go/ast"
	"slices"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// A replacement is a use together with the source that takes its place.
type replacement struct {
	use
	// template is Go source with $names, as in [catalog.RewriteRules].
	template string
	style    replacementStyle
	// helpers are declarations, by $name, that the template needs and the rules do not list.
	helpers map[string]string
	// siteIndex is the use's index in [Rewrite.Sites], if it is a function.
	siteIndex int
}

// A replacementStyle says where the template of a replacement goes.
type replacementStyle int

const (
	// replaceExpression puts the template in the place of the use.
	replaceExpression replacementStyle = iota
	// replaceAndConvert also converts the call's first argument to bytes.
	replaceAndConvert
	// methodToFunction turns x.Method(v) into template(x, v).
	methodToFunction
	// wrapReceiver turns x.Method into template(x).Method.
	wrapReceiver
	// editConfig replaces the type of a Config literal, and adapts its fields.
	editConfig
	// deleteVariable deletes the declaration that the use is the value of.
	deleteVariable
	// nameOldConfig keeps a call on the old library, although the variable that it goes through is switched.
	nameOldConfig
)

// applyRules returns what the rules put in the place of a use, or false if they leave its source as it is.
// It does not look at obstacles, or at the uses that the selection keeps.
func (r *rewriter) applyRules(u use) (replacement, bool) {
	replaced := replacement{use: u}
	switch {
	case !r.selects(u.library) || r.isSettled(u):
	case u.form == streamMethod:
		if r.rules.ReplacesMethod(u.name) {
			replaced.template = r.rules.Methods[u.name]
			replaced.style = methodToFunction
		}
	case u.form == apiValue:
		replaced = r.replaceAPIValue(u)
	case u.isFunction && (u.form == packageMember || r.bypasses(u.variable)):
		replaced = r.replaceFunction(u)
	case u.form == packageMember:
		replaced = r.replaceType(u)
	}
	return replaced, replaced.template != ""
}

func (r *rewriter) replaceFunction(u use) replacement {
	call := u.call()
	switch {
	case call == nil:
	case r.rules.Calls[u.name] != "":
		return replacement{use: u, template: r.rules.Calls[u.name]}
	case r.rules.BytesFunction(u.name) != "" && r.program.hasPlainArguments(call):
		return replacement{use: u, template: r.rules.BytesFunction(u.name), style: replaceAndConvert}
	}
	return replacement{use: u, template: r.rules.Names[u.name]}
}

// hasPlainArguments reports whether a call has arguments, and they are not the results of another call, as in f(g()).
func (p *Program) hasPlainArguments(call *ast.CallExpr) bool {
	return len(call.Args) > 0 && len(valueTypes(p.fileAt(call.Pos()).info.TypeOf(call.Args[0]))) == 1
}

// replaceType replaces a type. A stream is a pointer in most libraries, and an interface in sonic.
func (r *rewriter) replaceType(u use) replacement {
	template := r.replacementName(u)
	asInterface := r.rules.Names["*"+u.name]
	star, isPointer := u.parent.(*ast.StarExpr)
	isStreamInterface := u.isInterfaceType() && streamKind{name: u.name}.isStream()
	switch {
	case isStreamInterface && template != "":
		template = "*" + template
		if _, isSelectedFrom := u.parent.(*ast.SelectorExpr); isSelectedFrom || u.call() != nil {
			template = "(" + template + ")"
		}
	case isPointer && asInterface != "":
		u.expr = star // the star is replaced too
		template = asInterface
	}
	return replacement{use: u, template: template}
}

// replaceAPIValue replaces a preset or a frozen Config with a value that has the same methods and settings.
func (r *rewriter) replaceAPIValue(u use) replacement {
	old := u.origins[0]
	needed, _ := r.rules.CarryOver(old.source, old.settings)
	qualifier := "$" + r.rules.Library + "."
	switch {
	case r.rules.Preset != nil && len(needed) == 0:
		return replacement{use: u, template: r.rules.PresetValue}
	case r.rules.Preset != nil:
		return replacement{use: u, template: qualifier + "Config", style: editConfig}
	}
	name, declaration := r.rules.Codec(needed, r.apiMethods)
	template := "$" + name + "{}"
	if !hasDeclaredType(u.parent) {
		template = r.rules.Names[apiType] + "(" + template + ")"
	}
	return replacement{use: u, template: template, helpers: map[string]string{name: declaration}}
}

// hasDeclaredType reports whether a value directly beneath parent surely goes to a place with a type of its own.
func hasDeclaredType(parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.ValueSpec:
		return parent.Type != nil
	case *ast.KeyValueExpr, *ast.ReturnStmt:
		return true
	}
	return false
}

// refersTo reports whether the template has the given $name.
func (r replacement) refersTo(name string) bool {
	return slices.Contains(catalog.NamesIn(r.template), name)
}
