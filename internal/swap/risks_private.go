package swap

import (
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
)

// A private type is a library's own RawMessage or Number that has no marshaler. Only that
// library knows it, and the others take it for plain bytes or a plain string.

// isPrivateType reports whether a use names a private type.
func (p *Program) isPrivateType(u use) bool {
	_, isType := u.object.(*types.TypeName)
	return isType && p.isPrivate(u.object.Type(), u.library)
}

// isPrivate reports whether t is, or points to, a private type of the library.
func (p *Program) isPrivate(t types.Type, library string) bool {
	kind, isTraced := p.sources.kindOf(t)
	if !isTraced || kind.library != library || !kind.isData() {
		return false
	}
	marshaler, _, _ := types.LookupFieldOrMethod(t, true, nil, "MarshalJSON")
	return marshaler == nil
}

// checkForeignFields reports a swapped call that is given a dependency's struct with a private type in it.
func (r *riskFinder) checkForeignFields(f *file, u use) {
	if u.call() == nil || len(r.program.sources.named(u.library).OwnTypes) == 0 || !r.rewriter.isSwapped(u) {
		return
	}
	if field := r.program.foreignPrivateFieldIn(givenTypes(f, u), u.library); field != nil {
		r.add(result.OtherBehavior, u.expr.Pos(), u.label(),
			"the field %s is in a dependency, and has a type that only %s knows; %s writes it as a string",
			qualifiedName(field), u.library, r.title())
	}
}

// foreignPrivateFieldIn is like [Program.foreignPrivateField], for some types and all their parts.
func (p *Program) foreignPrivateFieldIn(given []types.Type, library string) *types.Var {
	for _, t := range reachable(given, partsOf) {
		if field := p.foreignPrivateField(t, library); field != nil {
			return field
		}
	}
	return nil
}

// foreignPrivateField returns a field of a dependency's struct that holds a private type, or nil.
func (p *Program) foreignPrivateField(t types.Type, library string) *types.Var {
	structType := structOf(t)
	if structType == nil {
		return nil
	}
	for field := range structType.Fields() {
		held := []types.Type{field.Type(), elementType(field.Type())}
		holdsPrivate := slices.ContainsFunc(held, func(t types.Type) bool { return p.isPrivate(t, library) })
		if holdsPrivate && field.Exported() && !p.declares(field) {
			return field
		}
	}
	return nil
}
