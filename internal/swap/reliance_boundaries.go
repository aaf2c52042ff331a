package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/reliance"
)

// This file finds where the errors of swapped calls meet code that is not swapped.

// searchErrorChecks adds the checks for a type of error that may be given another library's
// errors after the swap, and notes those that the swap does not affect.
func (r *relianceFinder) searchErrorChecks(tracer *errorTracer) {
	for _, group := range r.program.findTypeGroups() {
		sources := tracer.sourcesOf(group)
		mayGetSwapped := len(sources.swapped) > 0 || sources.isIncomplete
		isUnaffected := len(sources.staying) > 0 && !mayGetSwapped
		for _, end := range group.mentions {
			r.unaffected[end] = isUnaffected
		}
		for _, u := range group.uses {
			r.unaffected[u.expr.End()] = isUnaffected
			missesSwapped := r.rewriter.isKept(u.use) && mayGetSwapped
			missesStaying := r.rewriter.isSwapped(u.use) && len(sources.staying) > 0
			if r.searches(u.file) && (missesSwapped || missesStaying) {
				r.add(reliance.MixedCheck(u.name), u.expr.Pos(), u.label())
			}
			if r.searches(u.file) && r.rewriter.isSwapped(u.use) && !missesStaying && !sources.isIncomplete {
				r.add(reliance.SwitchedCheck(u.name), u.expr.Pos(), u.label())
			}
		}
	}
}

// searchPublicErrors adds the swapped calls whose errors of decoding other modules can get. A call belongs to the function
// that it is in if that is public, and else to the first that returns its error. Each function is listed once, at one of its calls.
func (r *relianceFinder) searchPublicErrors(tracer *errorTracer, files []*file) {
	var public []codeFragment
	for _, f := range files {
		for _, decl := range f.syntax.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && f.isPublic(function) {
				public = append(public, codeFragment{file: f, node: function})
			}
		}
	}
	search := tracer.newSearch(true)
	isSeen := map[token.Pos]bool{}
	isListed := map[*types.Func]bool{}
	for _, code := range public {
		known := len(search.swapped)
		search.visitAll(returnedErrors(code), true)
		for _, source := range search.swapped[known:] {
			if isSeen[source.pos] {
				continue
			}
			isSeen[source.pos] = true
			returning := code
			if i := slices.IndexFunc(public, func(c codeFragment) bool { return contains(c.node, source.pos) }); i >= 0 {
				returning = public[i]
			}
			function := returning.file.info.Defs[returning.node.(*ast.FuncDecl).Name].(*types.Func)
			if !isListed[function] {
				isListed[function] = true
				r.add(reliance.PublicError, source.pos, qualifiedName(function))
			}
		}
	}
}

// isPublic reports whether other modules can call a function or a method by its name.
func (f *file) isPublic(decl *ast.FuncDecl) bool {
	function, isChecked := f.info.Defs[decl.Name].(*types.Func)
	if !isChecked || f.pkg.Name == "main" {
		return false
	}
	// The methods of an unexported type count, since an exported one may embed it.
	return function.Exported() && !isInternal(function.Pkg().Path(), f.pkg.Module.Path)
}
