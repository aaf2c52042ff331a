package swap

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// usesToRename returns the uses that stay on an old library which the file imports as json, if they
// should give that name up. They should if more uses go to a drop-in package, since each of those
// then needs no change, and json goes on to mean the library that the file mainly uses.
func (r *rewriter) usesToRename(f *file, replacements []replacement, staying []use) []use {
	isNamedJSON := func(u use) bool {
		return u.importSpec != nil && f.importName(u.importSpec) == "json" && u.library != standardLibrary
	}
	staying = lists.Filter(staying, isNamedJSON)
	moving := lists.Filter(replacements, func(replaced replacement) bool {
		return isNamedJSON(replaced.use) && replaced.refersTo(r.rules.DropIn)
	})
	if len(moving) <= len(staying) || slices.ContainsFunc(staying, r.isKept) || moving[0].library == r.rules.Library {
		return nil
	}
	return staying
}

// requalify makes a use that stays refer to its package by the name of the library.
func (e *editor) requalify(u use) {
	for id, obj := range e.file.referencesIn(u.expr) {
		if _, isQualifier := obj.(*types.PkgName); isQualifier {
			e.replaceExpr(id, e.imports.nameFor(importPath(u.importSpec), u.library))
			return
		}
	}
}

// replacedImports returns the imports that the replacements use, and none of the other uses does.
func replacedImports(replacements []replacement, others []use) map[*ast.ImportSpec]bool {
	replaced := map[*ast.ImportSpec]bool{}
	for _, r := range replacements {
		replaced[r.importSpec] = true
	}
	for _, u := range others {
		delete(replaced, u.importSpec)
	}
	delete(replaced, nil)
	return replaced
}
