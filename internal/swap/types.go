package swap

import "go/types"

// Type checking goes on after errors, so an expression may have no type. The
// functions here that take a type accept nil.

// A container is a pointer, slice, array, map or channel type.
type container interface{ Elem() types.Type }

func underlying(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return t.Underlying()
}

// elementType returns the type of what t contains or points to, or nil.
func elementType(t types.Type) types.Type {
	if c, ok := underlying(t).(container); ok {
		return c.Elem()
	}
	return nil
}

// structOf returns the struct that t is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	if pointer, ok := underlying(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	structType, _ := underlying(t).(*types.Struct)
	return structType
}

func isPointer(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.Pointer)
	return ok
}

// typeAt returns the type of a tuple's variable, or nil if i is out of range.
func typeAt(tuple *types.Tuple, i int) types.Type {
	if i < 0 || i >= tuple.Len() {
		return nil
	}
	return tuple.At(i).Type()
}

// genericOrigin returns a field or method as it is declared, without type arguments.
func genericOrigin(obj types.Object) types.Object {
	switch obj := obj.(type) {
	case *types.Func:
		return obj.Origin()
	case *types.Var:
		return obj.Origin()
	}
	return obj
}

// receiverType returns nil unless obj is a method.
func receiverType(obj types.Object) types.Type {
	function, ok := obj.(*types.Func)
	if !ok || function.Signature().Recv() == nil {
		return nil
	}
	return function.Signature().Recv().Type()
}

func isMethod(obj types.Object) bool { return receiverType(obj) != nil }

func isPackageLevel(obj types.Object) bool { return obj.Parent() == obj.Pkg().Scope() }

// inEncodingJSON reports whether encoding/json declares obj, which may be nil.
func inEncodingJSON(obj types.Object) bool {
	return obj != nil && obj.Pkg() != nil && obj.Pkg().Path() == encodingJSON
}
