package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// keepCallsWithPrivateTypes keeps the calls that may be given a private type which stays.
// Another library would write it as a string, and refuse the documents that it is read from.
func (k *keeper) keepCallsWithPrivateTypes() {
	staying := k.stayingPrivateTypes()
	for _, f := range k.program.files {
		for _, u := range f.uses {
			op := valueOperation(u)
			if op == "" || u.library == k.rewriter.rules.Library || len(k.program.sources.named(u.library).OwnTypes) == 0 {
				continue
			}
			given := givenTypes(f, u)
			if field := k.program.foreignPrivateFieldIn(given, u.library); field != nil {
				k.keep(u, keepReason{code: keptForForeignField, name: qualifiedName(field)})
				continue
			}
			met := lists.Find(staying, func(private fileUse) bool {
				return private.library == u.library && mayHold(given, op, private)
			})
			if met != nil {
				origin := k.program.siteOf(met.use)
				k.keep(u, keepReason{code: keptForPrivateType, name: met.label(), origin: &origin})
			}
		}
	}
}

// stayingPrivateTypes returns the uses of private types, outside tests, that are not swapped.
// A field of a type such as jsoniter.Any, which nothing can replace, counts too.
func (k *keeper) stayingPrivateTypes() []fileUse {
	var staying []fileUse
	for _, f := range k.program.files {
		for _, u := range f.uses {
			isUnportable := slices.Contains(k.program.sources.named(u.library).UnportableTypes, u.name) &&
				f.isInTypeDeclaration(u.expr.Pos())
			if !f.isTest() && (isUnportable || k.program.isPrivateType(u)) && !k.swaps(u) {
				staying = append(staying, fileUse{use: u, file: f})
			}
		}
	}
	return staying
}

// valueOperation returns what a function or a method does with a value that it is given, or "" if it takes none.
func valueOperation(u use) result.Op {
	switch {
	case u.name == "Decoder.Decode":
		return wire.Decode
	case u.name == "Encoder.Encode":
		return wire.Encode
	case strings.HasPrefix(u.name, "New"):
		return ""
	}
	return u.operation()
}

// givenTypes returns the types of a call's arguments. A function that is used as a value may be given anything.
func givenTypes(f *file, u use) []types.Type {
	call := u.call()
	if call == nil {
		return []types.Type{types.Universe.Lookup("any").Type()}
	}
	var given []types.Type
	for _, argument := range call.Args {
		given = append(given, valueTypes(f.info.TypeOf(argument))...)
	}
	return lists.Filter(given, func(t types.Type) bool { return t != nil })
}

// mayHold reports whether values of the given types may have a private type in them.
func mayHold(given []types.Type, op result.Op, private fileUse) bool {
	parts := reachable(given, partsOf)
	if slices.ContainsFunc(parts, func(t types.Type) bool { return t != nil && types.Identical(t, private.object.Type()) }) {
		return true
	}
	// Decoding fills an interface beneath its target with plain maps and slices.
	if op == wire.Decode {
		parts = given
	}
	return private.file.isInTypeDeclaration(private.expr.Pos()) && slices.ContainsFunc(parts, mayBeAnyType)
}

// mayBeAnyType reports whether t is an interface or a type parameter, or points to a type parameter.
func mayBeAnyType(t types.Type) bool {
	if isPointer(t) {
		_, isParameter := types.Unalias(elementType(t)).(*types.TypeParam)
		return isParameter
	}
	return t != nil && types.IsInterface(t)
}

// isInTypeDeclaration reports whether pos is in a declared type, whose values may go anywhere.
func (f *file) isInTypeDeclaration(pos token.Pos) bool {
	for n := range ast.Preorder(f.syntax) {
		if spec, ok := n.(*ast.TypeSpec); ok && contains(spec, pos) {
			return true
		}
	}
	return false
}
