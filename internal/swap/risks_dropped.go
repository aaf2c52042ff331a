package swap

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/result"
)

// This file finds the code that still compiles after a switch, but has lost its effect.

// checkDropped reports what only the libraries of the swapped calls understand.
func (r *riskFinder) checkDropped(swapped []Site) {
	for _, source := range r.program.sources {
		isSwappedFrom := slices.ContainsFunc(swapped, func(s Site) bool { return s.From.Name == source.Library })
		if !isSwappedFrom || !r.leaves(source.Library) {
			continue
		}
		for _, f := range r.program.files {
			if !f.isTest() {
				r.checkDeclarations(f, source)
			}
		}
	}
}

func (r *riskFinder) checkDeclarations(f *file, source catalog.Source) {
	for n := range ast.Preorder(f.syntax) {
		id, _ := n.(*ast.Ident)
		switch obj := f.info.Defs[id].(type) {
		case *types.Func:
			if source.HasContextMarshalers && isContextMarshaler(obj) {
				r.add(result.OtherBehavior, id.Pos(), functionName(obj),
					"only %s calls this method with a context; the calls that are switched to %s ignore it",
					source.Library, r.title())
			}
		case *types.Var:
			callsStay := r.rewriter.selection.ForMerging && f.isInTypeDeclaration(id.Pos())
			if obj.IsField() && obj.Exported() && holdsUnportable(obj.Type(), source) && !callsStay {
				r.add(result.OtherBehavior, id.Pos(), obj.Name(),
					"only %s knows the type of this field; the calls that are switched to %s cannot encode or decode its value",
					source.Library, r.title())
			}
		}
	}
}

func isContextMarshaler(function *types.Func) bool {
	first := typeAt(function.Signature().Params(), 0)
	isMarshaler := isMethod(function) && (function.Name() == "MarshalJSON" || function.Name() == "UnmarshalJSON")
	return isMarshaler && first != nil && types.Unalias(first).String() == "context.Context"
}

// holdsUnportable reports whether t, or its element, is one of [catalog.Source.UnportableTypes].
func holdsUnportable(t types.Type, source catalog.Source) bool {
	return slices.ContainsFunc([]types.Type{t, elementType(t)}, func(held types.Type) bool {
		named, isNamed := types.Unalias(held).(*types.Named)
		if !isNamed || named.Obj().Pkg() == nil {
			return false
		}
		return named.Obj().Pkg().Path() == source.Package && slices.Contains(source.UnportableTypes, named.Obj().Name())
	})
}

// checkOmittedEscaping reports a Config that does not escape HTML now, and will after the switch.
// The probes cannot show that, since they compare with the nearest preset.
func (r *riskFinder) checkOmittedEscaping(u use) {
	if u.form != apiValue || !u.origins[0].isFrozen || !r.rewriter.isSwapped(u) {
		return
	}
	frozen := u.origins[0]
	mayEncode := frozen.encodes || !frozen.isCalled
	if mayEncode && r.rules.StartsEscapingHTML(frozen.settings) {
		r.add(result.OtherBehavior, u.expr.Pos(), u.label(),
			"it does not set EscapeHTML, so it escapes <, > and & only after the switch; "+
				"to keep its output, add EscapeHTML: false first")
	}
}

// checkOverriddenOptions reports each setting of a Config that contradicts one of the candidate's options.
// The user's own setting is carried over, so the calls through that Config differ from what was measured.
func (r *riskFinder) checkOverriddenOptions(u use) {
	if u.form != apiValue || !r.rewriter.isFree(u) {
		return
	}
	for _, option := range r.rules.ID.NamedOptions() {
		opposite := catalog.Setting{Name: option.Name, Value: strconv.FormatBool(option.Off)}
		if slices.Contains(u.origins[0].settings, opposite) {
			r.add(result.OtherBehavior, u.expr.Pos(), u.label(),
				"it sets %s, which is kept, so its calls do not get the option %s", opposite, option)
		}
	}
}
